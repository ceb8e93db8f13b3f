"""A rename follows every reference, in the game and its playthroughs, and old saves still load."""

import pytest

from tests.games import GAME, PLACES, hall_with
from tests.studio.desk import hall
from waypoints import World, capture, load_game, resume
from waypoints.tools.studio.things import Thing
from waypoints.tools.studio.yaml_text.data import CannotEdit

NAMESAKES = """
objects:
  key: {shape: box}  # The key.
waypoints:
  a: {links: key, facing: key}
  key:
    at: [0, 2, 0]
    machines:
      take: {use: pickup, with: {object: key, do: {say: "A key: {has('key')}"}}}
      key: {states: {key: {when: {"at('key') and key.visible == false": done}}, done: }}
"""
STEPS = "steps: [go: key, click: key, expect: {items: key, states: {key: done}}]"


@pytest.mark.parametrize(
    ("thing", "replacements"),
    [
        (
            hall("objects", "key"),
            ["  key: {shape", "facing: key", "key.visible", "click: key", "object: key"],
        ),
        (hall("waypoints", "key"), ["links: key", "  key:\n", "at('key')", "go: key"]),
        (Thing("game.yaml", ("items", "key")), ["has('key')", "items: key", "items: {key"]),
        (hall("waypoints", "key", "machines", "key"), ["key: {states", "{key: done"]),
        (hall("waypoints", "key", "machines", "key", "states", "key"), ["{key: {when"]),
    ],
)
def test_only_the_thing_that_is_meant_is_renamed_among_namesakes(desk, thing, replacements):
    it = desk(NAMESAKES, files={"playthroughs/p.yaml": STEPS})
    it.rename(thing, "fob")
    expected = "".join(text.decode() for _, text in sorted(it.at_first.items()))
    for old in replacements:
        expected = expected.replace(old, old.replace("key", "fob"))
    found = "".join(text.decode().partition("renamed:")[0] for _, text in sorted(it.contents().items()))
    assert found.replace(", item: key", "").replace(", item: fob", "") == expected


def test_a_save_from_before_follows_two_namesakes_apart(desk):
    it = desk(NAMESAKES)
    (world := World(it.game).start()).go("key")
    world.click("key")
    it.rename(hall("objects", "key"), "fob")
    it.rename(hall("waypoints", "key"), "nook")
    it.rename(hall(), "lobby")
    assert it.text("game.yaml").endswith("renamed:\n  hall/key: [hall/fob, hall/nook]\n  hall: lobby\n")
    after = resume(World(load_game(it.folder)), capture(world))
    assert (after.here, after.evaluate("fob.visible")) == ("lobby/nook", False)


def test_the_game_that_is_playing_follows_it_too(desk):
    it = desk(hall_with("m: {states: {s: {on: {ping: t}}, t: }}"))
    it.command("send: ping")
    it.rename(hall("machines", "m", "states", "t"), "rung")
    assert (it.world.machines["hall/m"].state, it.studio.notice[1]) == ("rung", "")


def test_a_prefabs_own_text_is_followed(demo):
    it = demo("hotel")
    it.rename(Thing("game.yaml", ("variables", "typed")), "digits")
    assert "set: digits = digits % 1000 * 10 + $digit" in it.text("prefabs/key.yaml")
    assert '"{digits:04}"' in it.text("prefabs/keypad.yaml")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("gong", "Look for a pattern"), ("lever", "already another object"), ("a b", "cannot be a name")],
)
def test_one_that_would_change_what_something_means_is_refused(desk, name, cause):
    it = desk(PLACES + "triggers: {t: {on: ping, do: {hide: '*l*'}}}", GAME)
    with pytest.raises(CannotEdit, match=cause):
        it.rename(hall("objects", "bell"), name)
    assert it.contents() == it.at_first
