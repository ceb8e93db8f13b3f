"""Runs each page's examples from top to bottom, in an empty folder.

A block whose first line is `# FILE` is written there. A `console` block is run, and must print the lines it
shows. Any other Python block is run, and must print the `text` block after it.
"""

import re
import shlex
import subprocess

import pytest

from tests.games import ROOT, python, waypoints, write_game
from tests.media import STUDY, picture, tone
from waypoints import load_game

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_work(page, tmp_path, request):
    printed = None
    if page.name in ("art.md", "interface.md", "puzzles.md", "tours.md"):
        pictures = {"hall.jpg": "JPEG", "night.jpg": "JPEG", "pier.jpg": "JPEG", "plan.png": "PNG"}
        files = {
            f"art/{name}": picture([(0, 0, 0)] * 2, format=kind, scale=32) for name, kind in pictures.items()
        }
        files |= {
            f"sounds/{name}.wav": tone() for name in ("theme", "drips", "hum", "chase", "warning", "whale")
        }
        write_game(tmp_path, None, None, {"art/study.glb": STUDY, **files})
    for language, code in re.findall(
        r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL
    ):
        if named := re.match(r"# (\S+\.(yaml|py))\n", code):
            (tmp_path / named[1]).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / named[1]).write_text(code, "utf-8")
        elif language == "console":
            command, *lines = code.splitlines()
            result = waypoints(*shlex.split(command)[2:], cwd=tmp_path)
            assert "\n".join(lines) in result.stdout.replace("\\", "/")
            assert lines or result.returncode == 0, result.stdout
        elif language == "python" and "ShowBase" in code:
            # Panda3D and the drivers chatter on stderr.
            display = request.getfixturevalue("x_display")
            result = python("-c", code, cwd=tmp_path, stderr=subprocess.PIPE, DISPLAY=display)
            assert result.returncode == 0, result.stderr
            printed = result.stdout
        elif language == "python":
            printed = python("-c", code, cwd=tmp_path).stdout
        elif language == "text":
            assert printed == code
        else:
            # The browser's tests run the one in HTML.
            assert language == "sh" or (language, page.name) == ("html", "web.md"), (
                f"this example is not tested: {code}"
            )
    for game in tmp_path.rglob("game.yaml"):
        assert load_game(game, trust=True).warnings == ()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_the_reference_is_what_the_command_prints():
    """To renew it: waypoints reference > docs/reference.md"""
    assert waypoints("reference").stdout == (ROOT / "docs" / "reference.md").read_text("utf-8")


def test_the_reference_explains_everything_that_it_lists():
    rows = (ROOT / "docs" / "reference.md").read_text("utf-8").partition("## Kinds")
    assert [
        row for row in (rows[0] + rows[2].partition("## Components")[2]).splitlines() if row.endswith("|  |")
    ] == []
