"""A file as people really save or type it gives the same game as a clean one."""

import json
import re
import shutil
import unicodedata

import pytest
import yaml

from tests.games import ROOT, said, waypoints, write_game
from tests.media import triangle
from waypoints import load_game, load_playthroughs, run_playthrough

AWKWARD = [
    "on",
    "no",
    "state",
    "trigger",
    "door_open",
    "101",
    "010",
    "null",
    "true",
    "Дверь",
    "Straße",
    "द्वार",
    "use",
]


def hotel_trace(folder):
    game, records = load_game(folder), []
    for playthrough in load_playthroughs(game):
        run_playthrough(game, playthrough, watch=records.append)
    return [str(record) for record in records]


def as_json(text):
    data = yaml.safe_load(re.sub(r"\b(on|off)(?=[:}])", r"'\1'", text))
    return json.dumps(data, indent="\t")


@pytest.mark.parametrize(
    "resave",
    [
        pytest.param(lambda text: "\ufeff" + text, id="byte order mark"),
        pytest.param(lambda text: text.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(lambda text: text.replace("\n", "\r"), id="CR"),
        pytest.param(lambda text: text.replace("\n", "  \n").rstrip(), id="trailing spaces, no last newline"),
        pytest.param(lambda text: f"%YAML 1.1\n---\n{text}...\n", id="document markers"),
        pytest.param(lambda text: text.replace("\n", " # note\n"), id="comments"),
        pytest.param(
            lambda text: text.replace("at:", "At:").replace("do:", "DO:").replace("- go:", "- Go:"),
            id="capitals",
        ),
        pytest.param(as_json, id="JSON"),
    ],
)
def test_the_hotel_saved_another_way(folder, resave):
    shutil.copytree(ROOT / "scenes" / "hotel", folder)
    for path in list(folder.rglob("*.yaml")):
        path.with_name(f"{path.stem.title()}.YML").write_bytes(resave(path.read_text("utf-8")).encode())
        path.with_name(f"._{path.name}").write_bytes(b"\x00\x05left by macOS")
        path.unlink()
    assert hotel_trace(folder) == hotel_trace("hotel")


def game_named(name):
    """Everything that can have a name has this one."""
    scene = f"""
        objects:
          {name}:
            sends: {name}
        waypoints:
          {name}:
            links: other
            machines:
              {name}:
                enables: [{name}]
                states:
                  first:
                    on:
                      {name}.clicked: {name}
                  {name}:
                    on:
                      {name}:
                        if: state('{name}') == '{name}' and at('{name}') and object('{name}').visible
                        do:
                          - give: [{name}]
                          - say: {name}
                      {name}.used({name}):
                        do:
                          - end: {name}
          other:
    """.replace("sends: null", "sends: 'null'").replace("clicked: null", "clicked: 'null'")
    game = f"start: {name}/{name}\nitems: {{{name}: }}\nevents: {{{name}: }}\nendings: {{{name}: }}"
    steps = f"""
        - click: {name}
        - use: {{item: {name}, on: {name}}}
        - expect: {{said: [{name}], ending: {name}}}
    """
    return {
        "game.yaml": game,
        "scenes/hall.yaml": None,
        f"scenes/{name}.yaml": scene,
        "playthroughs/p.yaml": steps,
    }


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_name_is_just_a_name(folder, name):
    game = load_game(write_game(folder, files=game_named(name)))
    [playthrough] = load_playthroughs(game)
    assert run_playthrough(game, playthrough).ending.name == name.casefold()
    assert game.warnings == ()


def test_names_match_in_any_case_and_form_and_prose_is_kept(play):
    decomposed = unicodedata.normalize("NFD", "CAFÉ")
    hall = f"""
        objects: {{café: }}
        waypoints: {{a: {{enables: {decomposed}}}}}
        machines:
          m:
            states: {{s: }}
            on: {{Café.Clicked: {{do: [say: {decomposed}, say: 1:30, say: no]}}}}
    """
    world = play(hall)
    world.click(decomposed)
    assert said(world) == [decomposed, "1:30", "no"]


def test_a_non_utf8_locale(folder):
    write_game(folder, files=game_named("Дверь"))
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": ""}
    tested = waypoints("test", folder, "--trace", **locale)
    assert (tested.returncode, tested.stdout.splitlines()[-1]) == (0, "1 passed, 0 failed")
    assert "The end" in waypoints("play", folder, "--text", input="2\n3\n", **locale).stdout


def test_an_asset_path_may_use_backslashes_and_either_form_of_an_accent(load):
    files = {unicodedata.normalize("NFD", "art/café.gltf"): triangle()}
    game = load("objects:\n  cup:\n    model: art\\café.gltf\nwaypoints: {a: }", files=files)
    assert game.objects["hall/cup"].body.model.path.is_file()
