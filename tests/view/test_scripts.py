"""Text in other scripts, held against Pango, and fonts that fall back."""

import json
import shutil
import subprocess
from itertools import accumulate
from pathlib import Path

import numpy as np
import pytest

from tests.games import GAME, hall_with, waypoints, write_game
from waypoints.core.assets import Asset
from waypoints.frontends.panda.text.fonts import FontList
from waypoints.frontends.panda.text.layout import lay_out

EM, PANGO_UNITS = 100, 1024
ARABIC, JAPANESE = "Noto Sans Arabic", "Noto Sans CJK JP"
LINES = {
    "Arabic": (
        ARABIC,
        "ar",
        "فتح الحارس الباب رقم 304 في الساعة العاشرة، ولم يجد أحدًا في الغرفة، لا في الليل ولا في النهار.",
    ),
    "Arabic with English": (
        "DejaVu Sans",
        "ar",
        "نزل في (Hotel Meridian) سنة 1927، في الغرفة [304] ثم رحل إلى New York.",
    ),
    "English with Hebrew": ("DejaVu Sans", "he", "She wrote שָׁלוֹם עולם (12 פעמים) on the door, and left."),
    "Hindi": (
        "Noto Sans Devanagari",
        "hi",
        "किताब की पहली पंक्ति में लिखा था: क्षमा कीजिए, द्वार बंद है। श्री शर्मा कृपया प्रतीक्षा करें।",
    ),
    "Japanese": (
        JAPANESE,
        "ja",
        "「扉は閉まっている。」と彼女は言った、そして鍵を机の上に置いた、それから窓の外を見た。直す骨。",
    ),
    "Thai": ("Noto Sans Thai", "th", "ภาษาไทยไม่มีการเว้นวรรคระหว่างคำดังนั้นการตัดบรรทัดจึงต้องใช้พจนานุกรม"),
}


@pytest.fixture
def font_file(unavailable):
    def find(family):
        found = shutil.which("fc-list") and run(
            "fc-list", "-f", "%{file}\n", f"{family}:weight=80:slant=0:width=100"
        )
        if not (found and shutil.which("pango-view")):
            unavailable(
                f"this test needs Pango and {family}; on Debian, install"
                f" pango1.0-tools and the fonts-noto packages"
            )
        return Path(min(found.splitlines()))

    return find


def run(*command):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True).stdout


def pangos_lines(family, language, text, width, folder):
    """For each line: its glyphs that have ink, from left to right, each with its place in ems."""
    (folder / "text.txt").write_text(text, "utf-8")
    options = (
        f"-q --dpi=72 --pixels --hinting=none --hint-metrics=off"
        f" --subpixel-positions --wrap=word --language={language}"
    )
    more = f"--font={family} {EM}", f"--width={round(width * EM)}", f"--serialize-to={folder / 'layout.json'}"
    run("pango-view", *options.split(), *more, "-o", folder / "out.png", folder / "text.txt")
    for line in json.loads((folder / "layout.json").read_text("utf-8"))["output"]["lines"]:
        glyphs = [glyph for found in line["runs"] for glyph in found["glyphs"]]
        lefts = accumulate((glyph["width"] for glyph in glyphs), initial=0)
        unit = EM * PANGO_UNITS
        yield [
            (it["glyph"], (left + it.get("x-offset", 0)) / unit, -it.get("y-offset", 0) / unit)
            for it, left in zip(glyphs, lefts, strict=False)
        ]


@pytest.mark.parametrize("width", [9.3, 13.4, 200])
@pytest.mark.parametrize("name", LINES)
def test_glyphs_places_and_breaks_are_those_of_pango(font_file, tmp_path, name, width):
    family, language, text = LINES[name]
    fonts = FontList([Asset(font_file(family), None)], language)

    def inked(glyphs):
        kept = np.array([glyph for glyph in glyphs if fonts.fonts[0].ink_of(glyph[0]) != (0, 0)])
        return kept - (0, kept[0, 1], 0)

    ours = [inked((it.number, it.x, it.y) for it in line.glyphs) for line in lay_out(text, fonts, width)]
    theirs = [inked(line) for line in pangos_lines(family, language, text, width, tmp_path)]
    assert [line[:, 0].tolist() for line in ours] == [line[:, 0].tolist() for line in theirs]
    assert np.concatenate(ours) == pytest.approx(np.concatenate(theirs), abs=0.01)


def test_no_line_of_japanese_starts_with_a_comma(font_file):
    fonts = FontList([Asset(font_file(JAPANESE), None)])
    starts = {line.text[0] for width in range(4, 30) for line in lay_out(LINES["Japanese"][2], fonts, width)}
    assert starts.isdisjoint("、。」")


def saying(text):
    return hall_with(f"m: {{states: {{s: {{do: {{say: {json.dumps(text, ensure_ascii=False)}}}}}}}}}")


def test_letters_that_a_font_lacks_come_from_the_next_and_then_from_the_built_in_one(show, font_file):
    files = {
        "a.ttf": font_file("Noto Sans Hebrew").read_bytes(),
        "b.ttf": font_file("Noto Sans Thai").read_bytes(),
    }
    plain = show(saying("Menu")).pixels()
    screen = show(saying("Menu"), GAME + "font: [a.ttf, b.ttf]", files)
    assert screen.pixels() == plain
    fonts = screen.view.graph.art.typesetter.fonts
    [line] = lay_out("שก!", fonts)
    assert {(fonts.fonts.index(glyph.font), glyph.number != 0) for glyph in line.glyphs} == {
        (0, True),
        (1, True),
        (2, True),
    }


def test_an_emoji_has_its_own_colours(show, font_file):
    screen = show(
        saying("🍏 12"), GAME + "font: e.ttf", {"e.ttf": font_file("Noto Color Emoji").read_bytes()}
    )
    red, green, blue = np.asarray(screen.display.picture(), int)[-60:].T
    assert ((green > red + 30) & (green > blue + 60)).sum() > 50


def test_invisible_characters_are_invisible(show):
    assert (
        show(
            saying("Mi\u200bd\xadni\u2060g\u200eh\ufefft\ufe0f\u202c \x01bell\x7f").replace("\x7f", "\\x7f")
        ).pixels()
        == show(saying("Midnight bell")).pixels()
    )


def test_a_soft_hyphen_shows_where_it_breaks_a_word():
    assert [line.text for line in lay_out("Donau\xaddampf\xadschiff", FontList(), 7)] == [
        "Donau\xaddampf-",
        "schiff",
    ]


def test_check_reports_letters_that_no_font_has_even_in_a_variable(folder, font_file):
    hall = hall_with("m: {states: {s: {do: [set: word = '雪', say: 'Hello\u200b {word}']}}}")
    game = GAME.replace("hello", "ب")
    printed = waypoints("check", write_game(folder, hall, game)).stdout
    assert [line.partition("warning: ")[2][:15] for line in printed.splitlines() if "font" in line] == [
        "No font has 'ب'",
        "No font has '雪'",
    ]
    write_game(
        folder,
        hall,
        game + "font: [a.ttf, b.ttc]",
        {"a.ttf": font_file(ARABIC).read_bytes(), "b.ttc": font_file(JAPANESE).read_bytes()},
    )
    assert "font" not in waypoints("check", folder).stdout
