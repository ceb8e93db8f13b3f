"""A feature that is declared in one file, outside the package, works in every tool with no other change."""

import pytest

from tests.games import waypoints, write_game
from waypoints import Refused, World, capture, load_game, prove, resume

ECHOES = """
from waypoints import Arguments, Model, Slot, Verb, WaypointName

USES_ONLY_THE_STORE = True
ECHO = Slot("echo", bool, keyed_by=("waypoint",))


class AddEcho(Arguments):
    shorthand = "at"
    at: WaypointName


def add_echo(run, arguments):
    ECHO.set(run.store, arguments.at, to=True)


class Shout(Verb):
    words = "Shout into the dark"

    def why_not(self):
        return "" if ECHO.get(self.world.store, self.world.here) else "there is no echo here"

    def make(self):
        ECHO.set(self.world.store, self.world.here, to=None)
        self.world.send("heard")


def register(extensions):
    extensions.slots.append(ECHO)
    extensions.events["heard"] = {}
    extensions.actions.add("add_echo", AddEcho, "Give a waypoint an echo.")(add_echo)
    extensions.inputs.add("shout", Model, "Use up the echo here.")(Shout)
"""
GAME = "start: hall/a\nplugins: echoes.py\nendings: {rescued: }\nhints: true\n"
CAVE = """
objects: {bell: {shape: box, at: [0, 3, 1.6]}}
waypoints:
  a: {links: [b], enables: [bell]}
  b: {at: [-2, 3, 0]}
machines:
  cave: {states: {s: {on: {bell.clicked: {do: {add_echo: b}}, heard: {do: {end: rescued}}}}}}
"""


@pytest.fixture
def cave(folder):
    def write(hall=CAVE, game=GAME, **playthroughs):
        files = {f"playthroughs/{name}.yaml": text for name, text in playthroughs.items()}
        return write_game(folder, hall, game, {"echoes.py": ECHOES, **files})

    return write


def in_the_terminal(folder, *keys, options=()):
    keys = "".join(f"{key}\n" for key in keys)
    return waypoints("play", folder, "--text", "--trust", *options, input=keys).stdout


def test_it_is_checked(cave):
    assert "0 warnings" in waypoints("check", cave(), "--trust").stdout
    assert "hall.yaml:6:58" in waypoints("check", cave(CAVE.replace("echo: b", "echo: z")), "--trust").stdout
    assert "Did you mean 'shout'?" in waypoints("check", cave(typo="- shuot:"), "--trust").stdout


def test_it_is_in_the_reference(cave):
    reference = waypoints("reference", cave(), "--trust").stdout
    assert ("Give a waypoint an echo." in reference, "Use up the echo here." in reference) == (True, True)


def test_it_is_scripted(cave):
    steps = "[refuse: {shout: }, click: bell, go: b, shout: , expect: {ending: rescued}]"
    assert "1 passed" in waypoints("test", cave(win=steps), "--trust", "--through-saves").stdout


def test_it_is_played_in_the_terminal_and_recorded(cave):
    recording = (folder := cave()) / "playthroughs" / "recorded.yaml"
    printed = in_the_terminal(folder, 2, 1, 1, options=["--record", recording])
    assert (printed.count("Shout into the dark"), "The end" in printed) == (1, True)
    assert "- shout" in recording.read_text("utf-8")
    assert "1 passed" in waypoints("test", folder, "--trust").stdout


def test_it_is_saved_and_follows_a_rename(cave):
    world = World(load_game(cave(), trust=True)).start()
    world.click("bell")
    renamed = CAVE.replace("[b]", "[pit]").replace("  b:", "  pit:").replace("echo: b", "echo: pit")
    edited = load_game(cave(renamed, GAME + "renamed: {hall/b: hall/pit}"), trust=True)
    loaded = resume(World(edited), capture(world))
    with pytest.raises(Refused, match="no echo here"):
        loaded.make("shout")
    loaded.go("pit")
    loaded.make("shout")
    assert loaded.ending.name == "rescued"


def test_it_is_hinted(cave):
    assert "Shout into the dark" in in_the_terminal(cave(), 2, 1, "h").split("> ")[3].splitlines()[0]


def test_it_is_proved_and_refuted(cave):
    assert prove(load_game(cave(), trust=True)).verdict == "proved"
    # The bell rings only once, and a shout is wasted unless somebody listens.
    wasteful = (
        CAVE.partition("machines:")[0]
        + """machines:
  bell: {states: {s: {on: {bell.clicked: {do: {add_echo: b}, to: rung}}}, rung: }}
  cave: {states: {s: {choices: {Listen: listening}}, listening: {on: {heard: {do: {end: rescued}}}}}}
"""
    )
    found = prove(load_game(cave(wasteful), trust=True))
    assert (found.verdict, found.stuck.summary()[-1]) == ("refuted", "shout")
