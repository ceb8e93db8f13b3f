import json
import os
import re
import shutil
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from tests.games import DEMOS, GAME, hall_with, waypoints, write_game

AWKWARD = """<script>alert("x")</script> {it's} \\N &amp; </svg> ]"""
HALL = hall_with(f"""
    m:
      states:
        s: {{choices: {{{json.dumps(AWKWARD)}: {{if: "n < 3", to: t, do: {{send: ping}}}}}}}}
        t: {{on: {{ping: s, bell.clicked: {{do: {{link: {{from: a, to: c}}}}}}}}}}
""").replace("a: {", f"a: {{label: {json.dumps(AWKWARD)}, ")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.elements.append({"tag": tag, **dict(attributes)})

    def handle_data(self, data):
        self.texts.append(data)

    def all(self, attribute):
        return {element[attribute] for element in self.elements if attribute in element}


@pytest.fixture
def draw(folder, tmp_path):
    def draw(name):
        write_game(folder, HALL, GAME + f"title: {json.dumps(AWKWARD)}")
        assert waypoints("map", folder, tmp_path / name).returncode == 0
        return tmp_path / name

    return draw


@pytest.fixture
def run(unavailable):
    def run(program, *arguments):
        if not shutil.which(program):
            unavailable(f"this test needs {program}; on Debian, install chromium and graphviz")
        return subprocess.run(
            [program, *arguments], capture_output=True, encoding="utf-8", timeout=120, check=True
        ).stdout

    return run


def test_in_a_browser_an_authors_text_stays_text(draw, run, tmp_path):
    options = ["--headless", "--disable-gpu", "--disable-background-networking", "--disable-component-update"]
    options += [
        "--no-first-run",
        "--disable-sync",
        "--disable-quic",
        f"--user-data-dir={tmp_path / 'profile'}",
    ]
    options += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    page = Page(run("chromium", *options, "--dump-dom", draw("map.html").as_uri()))
    assert page.texts.count(AWKWARD) == 4  # The title, the heading, the label and the choice.
    assert ("script" in page.all("tag"), page.all("src")) == (False, set())
    assert {"n < 3", "scenes/hall.yaml:4", "object hall/bell"} <= set(page.texts)
    assert {"#event/ping", "#machine/hall/m", "#waypoint/hall/c"} <= page.all("href")
    assert "line later" in page.all("class")


@pytest.mark.parametrize("demo", DEMOS)
def test_every_link_stays_on_the_page_and_no_path_leaks(demo, tmp_path):
    assert waypoints("map", demo, cwd=tmp_path).returncode == 0
    page = Page((tmp_path / "map.html").read_text("utf-8"))
    assert page.all("href") <= {f"#{name}" for name in page.all("id")}
    assert not [text for text in page.texts if ".yaml:" in text and text.count("/") > 1]


def test_graphviz_draws_the_text_as_written(draw, run):
    page = Page(run("dot", "-Tsvg", draw("map.dot")))
    assert {AWKWARD, f"{AWKWARD} if n < 3"} <= set(page.texts)


def test_mermaid_gets_only_letters_and_codes(draw):
    labels = re.findall(r'"(.*?)"', draw("map.mmd").read_text("utf-8"))
    assert all(re.fullmatch(r"([\w ]|#\d+;)+", label) for label in labels)
    assert AWKWARD in [re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label) for label in labels]


def test_a_plan_names_its_boxes_and_shows_the_ways_to_other_scenes(folder, tmp_path):
    write_game(folder, yard="waypoints: {well: {at: [9, 0, 0], links: hall/a}}")
    assert waypoints("map", folder, tmp_path / "map.html").returncode == 0
    plan = ElementTree.fromstring(re.findall("<svg.*?</svg>", (tmp_path / "map.html").read_text("utf-8"))[1])
    assert {title.text for title in plan.iter("title")} == {"bell", "lever"}
    across = {text.text: float(text.get("x")) for text in plan.iter("text")}
    assert across["yard/well"] > across["a"]
