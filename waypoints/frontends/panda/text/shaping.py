"""Splits a paragraph into *runs*, each of one font, script and direction, and shapes them with HarfBuzz."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

import bidi
import uharfbuzz as hb
from fontTools import unicodedata as scripts
from icu4py.breakers import CharacterBreaker

from waypoints.frontends.panda.text.fonts import Font, FontList

_RIGHT_TO_LEFT_CLASSES = {"R", "AL", "AN", "RLE", "RLO", "RLI"}
_SHARED_SCRIPTS = ("Zyyy", "Zinh", "Zzzz")
"""Spaces, digits, punctuation and accents belong to the script around them."""


class Run(NamedTuple):
    start: int
    end: int
    font: Font
    script: str
    level: int
    """Its depth in Unicode's bidirectional algorithm. An odd level reads from right to left."""


class Glyph(NamedTuple):
    font: Font
    number: int
    x: float
    y: float
    advance: float
    letter: int
    """The index in the paragraph of the first letter that it stands for."""


def graphemes(text: str) -> Iterator[str]:
    """What a reader takes for single letters."""
    return iter(text if text.isascii() else CharacterBreaker(text, ""))


def is_right_to_left(paragraph: str) -> bool:
    return _has_right_to_left(paragraph) and bidi.get_base_level(paragraph) == 1


def runs_of(paragraph: str, fonts: FontList) -> list[Run]:
    levels, runs, at = _levels(paragraph), list[Run](), 0
    own_scripts = (script for script in map(scripts.script, paragraph) if script not in _SHARED_SCRIPTS)
    script = next(own_scripts, "Latn")
    for grapheme in graphemes(paragraph):
        if (own := scripts.script(grapheme[0])) not in _SHARED_SCRIPTS:
            script = own
        font = fonts.font_for(grapheme) or fonts.font_for(grapheme[0]) or fonts.fonts[-1]
        # Spaces and invisible marks stay in the run, which keeps the letters on either side joined or kerned.
        if runs and unicodedata.category(grapheme[0]) in ("Zs", "Cf") and runs[-1].font.can_draw(grapheme):
            font = runs[-1].font
        run = Run(at, at := at + len(grapheme), font, script, levels[at - len(grapheme)])
        if runs and runs[-1][2:] == run[2:]:
            runs[-1] = runs[-1]._replace(end=run.end)
        else:
            runs.append(run)
    return runs


def shaped(paragraph: str, run: Run, language: str, x: float = 0) -> list[Glyph]:
    """The run's glyphs from left to right, starting at `x`."""
    # A few letters on either side tell HarfBuzz how the run's ends are joined.
    first = max(run.start - 5, 0)
    buffer = hb.Buffer()
    buffer.add_codepoints(
        list(map(ord, paragraph[first : run.end + 5])), run.start - first, run.end - run.start
    )
    buffer.direction, buffer.script = "rtl" if run.level % 2 else "ltr", run.script
    buffer.language = language or "und"
    buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    hb.shape(run.font.harfbuzz, buffer)
    glyphs, em = [], run.font.em
    for info, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
        advance = place.x_advance / em
        glyphs.append(
            Glyph(
                run.font,
                info.codepoint,
                x + place.x_offset / em,
                place.y_offset / em,
                advance,
                first + info.cluster,
            )
        )
        x += advance
    return glyphs


def _has_right_to_left(paragraph: str) -> bool:
    return not paragraph.isascii() and not _RIGHT_TO_LEFT_CLASSES.isdisjoint(
        map(unicodedata.bidirectional, paragraph)
    )


def _levels(paragraph: str) -> list[int]:
    """Each letter's bidirectional level. The library gives these only in its debug text, by UTF-8 byte."""
    if not _has_right_to_left(paragraph):
        return [0] * len(paragraph)
    report = str(bidi.get_display(paragraph, debug=True))
    by_byte = re.findall(r"\d+", report.rpartition("levels: [")[2].partition("]")[0])
    is_first_byte = (byte & 0xC0 != 0x80 for byte in paragraph.encode())
    return [int(level) for level, is_first in zip(by_byte, is_first_byte, strict=True) if is_first]
