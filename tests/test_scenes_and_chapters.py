import pytest

from tests.games import GAME, PLACES, hall_with, said
from waypoints import RunError

CHAPTERS = GAME.replace("start: hall/a", "chapters: {day: hall/a, night: hall/bed}")
HOUSE = """
objects:
  ghost: {chapter: night}
waypoints:
  a: {links: bed}
  b:
  bed:
    chapter: night
    machines:
      dream:
        states:
          s:
            do: {say: "dream starts in {chapter()}, ghost {ghost.visible}"}
            exit: {say: dream stops}
            on:
              arrive.continue: {do: [say: dream hears continue, hide: ghost]}
machines:
  work:
    chapter: day
    states:
      s:
        do: [give: key, set: n = 5, link: {from: a, to: b}, wait: 1s, say: too late]
        exit: {say: "work stops, in bed {at('bed')}"}
  story:
    states: {s: {on: {ping: {do: {chapter: night}}, pong: {do: {teleport: bed}}}}}
"""


def test_loaded_scenes_are_the_players_its_neighbours_and_the_held(play):
    machine = """
        m:
          on: {ping: {do: {load: roof}}, pong: {do: {unload: [roof, hall]}}}
          states: {s: {enables: roof/vane}}
    """
    world = play("with: yard\n" + hall_with(machine), yard="with: roof", roof="objects: {vane: }")
    assert world.loaded == ["hall", "yard"]
    assert "roof/vane" not in world.interactables
    world.send("ping")
    assert "roof/vane" in world.interactables
    world.send("pong")
    assert world.loaded == ["hall", "yard"]


def test_logic_is_live_in_a_scene_that_is_not_loaded(play):
    world = play(yard="machines: {m: {states: {s: {on: {hall/bell.clicked: t}}, t: }}}")
    world.click("bell")
    assert world.machines["yard/m"].state == "t"


def test_the_registry_follows_scenes_and_chapters(play):
    world, log = play(HOUSE, CHAPTERS + "machines: {top: {states: {s: }}}", yard=PLACES), []
    assert world.registry["Object/Yard/Bell"] is world.objects["yard/bell"]
    assert world.registry.find("object/*") == [
        "object/hall/night/ghost",
        "object/yard/bell",
        "object/yard/lever",
    ]
    assert world.registry.find("machine/*", loaded=True) == [
        "machine/top",
        "machine/hall/day/work",
        "machine/hall/story",
    ]
    world.registry.watch("machine/*", lambda *change: log.append(change))
    world.send("ping")
    assert log == [("machine/hall/day/work", False), ("machine/hall/night/dream", True)]


def test_a_chapter_changes_in_the_dark(play):
    world = play(HOUSE, CHAPTERS)
    assert (world.shown, world.evaluate("state('dream')")) == (["hall/b"], "")
    world.send("ping")
    world.advance(5000)
    assert said(world) == [
        "work stops, in bed true",
        "dream starts in night, ghost true",
        "dream hears continue",
    ]
    assert (world.here, world.items, world.evaluate("state('work') == ''")) == ("hall/bed", ["key"], True)


def test_naming_the_current_chapter_restarts_it(play):
    world = play(HOUSE, CHAPTERS)
    world.send("ping")
    said(world)
    world.send("ping")
    assert said(world) == ["dream stops", "dream starts in night, ghost true", "dream hears continue"]


@pytest.mark.parametrize(
    ("reset", "left"),
    [
        ("[]", (["key"], 5, ["hall/b", "hall/bed"], True)),
        ("[items, links]", ([], 5, ["hall/bed"], True)),
        ("[variables, visited]", (["key"], 0, ["hall/b", "hall/bed"], False)),
    ],
)
def test_a_chapter_resets_only_what_it_lists(play, reset, left):
    world = play(HOUSE, CHAPTERS.replace("night: hall/bed", f"night: {{start: hall/bed, reset: {reset}}}"))
    world.send("ping")
    assert (
        world.items,
        world.evaluate("n"),
        world.waypoints["hall/a"].links(),
        world.evaluate("visited('a')"),
    ) == left
    assert world.evaluate("visited('bed')")


def test_a_teleport_into_another_chapter_is_an_error(play):
    with pytest.raises(RunError, match=r"hall\.yaml:\d+:\d+: hall/bed exists only in chapter 'night'"):
        play(HOUSE, CHAPTERS).send("pong")
