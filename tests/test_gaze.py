"""Gaze in the engine, in playthroughs, saves and proofs, and in the terminal."""

import json

import pytest

from tests.games import GAME, said, trace, waypoints, write_game
from tests.media import STUDY, triangle
from waypoints import (
    Budget,
    LoadError,
    Question,
    Refused,
    Verdict,
    World,
    load_playthroughs,
    prove,
    run_playthrough,
)
from waypoints.presenter.messages import Device
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings
from waypoints.prover.hints import Hints
from waypoints.saves.recording import Recorder

TOLD = "on: {self.looked_at: {say: at NAME}, self.looked_away: {say: away NAME}}"
WALL = "{shape: box, at: [0, 2, 1.5], size: [3, 0.1, 3]}"
WON = "start: hall/a\nendings: {won: }\n"


def hall(objects="", more="", portrait=""):
    return f"""
objects:
  portrait: {{shape: box, at: [0, 4, 1.6], size: [1, 0.1, 1], {TOLD.replace("NAME", "portrait")}, {portrait}}}
  clock: {{shape: box, at: [-4, 0, 1.6], {TOLD.replace("NAME", "clock")}, groups: old}}
  candle: {{shape: box, at: [0.8, 4, 1.6], size: 0.1}}
  bell: {{shape: box, at: [0, -4, 1.6]}}
  {objects}
waypoints:
  a: {{links: b, enables: [clock, candle, bell]}}
  b: {{at: [6, 4, 0]}}
{more}
"""


def test_one_thing_is_looked_at_at_a_time(play):
    world = play(hall())
    world.look("portrait")
    assert world.evaluate("looking_at('portrait') and not looking_at('clock')")
    world.look("clock")
    world.look_away()
    assert said(world) == ["at portrait", "away portrait", "at clock", "away clock"]
    assert world.looking_at == ""


def test_a_refused_look_says_why(play):
    world = play(hall(f"wall: {WALL}"))
    with pytest.raises(Refused, match=r"at hall/portrait: hall/wall is in the way. In sight now: hall/clock"):
        world.look("portrait")
    with pytest.raises(Refused, match="no rule hears or tests whether it is looked at"):
        world.look("bell")
    with pytest.raises(Refused, match=r"the player is not looking at it\. Looked at now: none"):
        world.look_away("clock")
    world.look("clock")
    with pytest.raises(Refused, match="looking at it already"):
        world.look("clock")


def test_a_click_or_a_use_is_a_look_at_its_target(play):
    world = play(hall(more="triggers: {t: {on: clock.clicked, if: looking_at('clock'), do: {say: tick}}}"))
    world.look("portrait")
    world.click("candle")
    assert said(world) == ["at portrait"]  # The portrait is still in view.
    world.click("clock")
    assert said(world) == ["away portrait", "at clock", "tick"]
    world.click("bell")
    world.perform("give: key")
    world.use("key", "clock")
    assert said(world) == ["away clock", "at clock"]


@pytest.mark.parametrize(
    "action",
    [
        "hide: portrait",
        "destroy: portrait",
        "teleport: a",
        "show: wall",
        "place: {object: portrait, at: [0, 9, 1.6]}",
    ],
)
def test_a_look_ends_by_itself(play, action):
    walls = f"wall: {WALL[:-1]}, visible: false}}\n  back: {{shape: box, at: [0, 6, 2], size: [9, 0.1, 9]}}"
    world = play(hall(walls))
    world.look("portrait")
    world.perform(action)
    assert (said(world), world.looking_at) == (["at portrait", "away portrait"], "")


def test_a_look_ends_when_its_scene_is_unloaded(play):
    world = play(hall(), yard="objects: {moon: {at: [0, 0, 9], on: {self.looked_away: {say: Gone.}}}}")
    assert "yard/moon" not in world.in_sight
    world.perform("load: yard")
    world.look("yard/moon")
    world.perform("unload: yard")
    assert said(world) == ["Gone."]


@pytest.mark.parametrize(
    ("keys", "before", "after"),
    [
        ("kind: door", False, True),
        ("kind: mover, by: [0, 0, 5]", False, True),
        ("kind: mover, by: [0, 0.5, 0]", False, False),
        ("kind: door, material: glass", True, True),
    ],
)
def test_doors_and_movers_hide_things_only_while_they_are_in_the_way(play, keys, before, after):
    world = play(hall(f"wall: {WALL[:-1]}, {keys}}}"))
    assert ("hall/portrait" in world.in_sight) == before
    world.perform("fire: {target: wall, input: open}")
    assert ("hall/portrait" in world.in_sight) == after


@pytest.mark.parametrize(("x", "is_seen"), [(0, False), (2.6, True)])
def test_a_model_hides_what_is_behind_its_triangles_and_not_its_box(play, x, is_seen):
    screen = f"screen: {{model: screen.gltf, at: [{x}, 2, -2], size: 3}}"
    world = play(hall(screen), files={"screen.gltf": triangle()})
    assert ("hall/portrait" in world.in_sight) == is_seen


def test_the_walls_of_a_scene_from_blender_block_the_view(play):
    things = {"inside": [0, 1, 2], "outside": [0, 40, 1.5]}
    heard = {name: {"at": at, "size": 0.2, "on": {"self.looked_at": []}} for name, at in things.items()}
    scene = {"model": "study.glb", "objects": heard, "waypoints": {"a": {"at": [0, 0, 0]}}}
    assert play(json.dumps(scene), files={"study.glb": STUDY}).in_sight == ["hall/inside"]


def test_a_group_can_be_heard(play):
    rule = "triggers: {t: {on: ghosts.looked_at, do: {fire: {target: event.object, input: hide}}}}"
    world = play(hall("ghost: {at: [3, 0, 1], groups: ghosts}", rule))
    world.look("ghost")
    assert (world.objects["hall/ghost"].is_visible, world.looking_at) == (False, "")


def test_an_object_keeps_its_own_output_of_that_name(play):
    own = "announces: {looked_at: int}, on: {self.clicked: {announce: {output: looked_at, value: 3}}}"
    world = play(f"""
        objects: {{bell: {{{own}}}}}
        waypoints: {{a: {{enables: bell}}}}
        triggers: {{t: {{on: bell.looked_at, do: {{say: "{{event.value}}"}}}}}}
    """)
    world.click("bell")
    assert (said(world), world.in_sight) == (["3"], [])


def test_a_game_without_gaze_knows_nothing_of_it(play):
    world = play()
    world.click("bell")
    assert {verb for verb, _ in world.candidate_inputs()} == {"go", "click"}
    assert not any("looked" in line or "gaze" in line for line in [*trace(world), *world.snapshot()])
    assert "gaze" not in Presenter(World(world.game), Settings(), Device()).start().changes()


def test_a_misspelt_object_is_reported(load):
    with pytest.raises(LoadError, match="Did you mean 'portrait'"):
        load(hall(more="triggers: {t: {on: ping, if: looking_at('portrat'), do: []}}"))


def test_looks_are_recorded_replayed_and_saved(load, folder):
    game = load(hall())
    recorder = Recorder(world := World(game))
    world.start().look("portrait")
    world.look_away()
    world.look("clock")
    text = recorder.text(game)
    assert "- look: portrait\n" in text
    assert "- look_away: portrait\n" in text
    write_game(folder, None, None, {"playthroughs/p.yaml": text})
    assert run_playthrough(game, *load_playthroughs(game), through_saves=True).looking_at == "hall/clock"


WIN_BY_LOOKING = "triggers: {t: {on: portrait.looked_away, do: {end: won}}}"


def test_a_proof_and_a_hint_use_the_looks_that_are_possible(load):
    game = load(hall(f"wall: {WALL}", WIN_BY_LOOKING), WON)
    proof = prove(game, Question(), Budget(20))
    assert proof.verdict is Verdict.PROVED
    assert [played.verb for played in proof.walkthroughs["won"].inputs][:2] == ["go", "look"]
    assert Hints(game).ask(World(game).start().snapshot(), Budget(20)).text == "Look at Portrait, at B"


def test_no_proof_looks_through_a_wall_and_check_warns(load, folder):
    game = load(hall("crate: {shape: box, at: [0, 4, 1.6], size: 2}", WIN_BY_LOOKING), WON)
    assert prove(game, Question(), Budget(20)).verdict is Verdict.REFUTED
    warning = "'hall/portrait' cannot be seen from any waypoint, so it is never looked at."
    assert warning in waypoints("check", folder).stdout


def test_a_proof_finds_the_look_that_ruins_the_game(load):
    rules = """triggers:
  curse: {on: clock.looked_at, if: "at('b')", do: {destroy: bell}}
  win: {on: bell.clicked, do: {end: won}}"""
    proof = prove(load(hall(more=rules), WON), Question(), Budget(20))
    assert (proof.verdict, "look: clock" in proof.stuck.steps()) == (Verdict.REFUTED, True)


def test_the_monkey_and_the_map_know_of_looks(folder):
    write_game(folder, hall(more=WIN_BY_LOOKING), WON)
    assert "won" in waypoints("test", folder, "--monkey", "--steps", "100").stdout
    assert waypoints("map", folder, folder / "map.html").returncode == 0
    assert "portrait.looked_away" in (folder / "map.html").read_text("utf-8")


def test_a_look_is_no_button_and_is_ignored_in_a_menu(load):
    presenter = Presenter(World(load(hall())), Settings(), Device()).start()
    changes = presenter.changes()
    assert changes["panels"]["choices"] == []
    assert (changes["gaze"]["at"], changes["gaze"]["in_sight"]) == ("", ["hall/portrait", "hall/clock"])
    for message in (["gaze", "hall/portrait"], ["escape"], ["gaze", ""]):
        presenter.receive(message)
    assert presenter.changes()["gaze"]["at"] == "hall/portrait"


def test_the_terminal_waits_through_a_speech_but_offers_looks_in_a_silence(folder):
    speech = "[say: {text: One., for: 2s}, say: {text: Look!, for: 2s}, wait: 5s, end: lost]"
    scene = f"""
        objects: {{portrait: {{at: [0, 4, 1.6]}}}}
        waypoints: {{a: }}
        machines: {{m: {{states: {{s: {{do: {speech}}}}}}}}}
        {WIN_BY_LOOKING}
    """
    output = waypoints("play", write_game(folder, scene, GAME), "--text", input="1\n1\n").stdout
    order = ["One.", "Look!", "1. Look at Portrait", "2. Wait", "1. Look away from Portrait", "The end"]
    assert sorted(order, key=output.index) == order
