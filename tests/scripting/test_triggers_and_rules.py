import pytest

from tests.games import GAME, said, trace
from waypoints import RunError


@pytest.fixture
def scripted(level):
    return lambda text, **options: level("bell: {groups: things}", text, **options)


def bump(world, *amounts):
    for by in amounts:
        world.send("bump", by=by)
    return said(world)


def test_count_takes_every_nth_event_that_passes(scripted):
    world = scripted("triggers: {t: {on: bump, if: event.by > 0, count: 2, do: {say: '{event.by}'}}}")
    assert bump(world, 1, 0, 2, 3, 0, 4) == ["2", "4"]


def test_on_the_third_kill_once(scripted):
    world = scripted("triggers: {t: {on: bump, count: 3, once: true, do: {say: '{event.by}'}}}")
    assert bump(world, *range(1, 10)) == ["3"]


def test_runs_overlap_and_each_keeps_its_own_event(scripted):
    world = scripted(
        "triggers: {t: {on: bump, after: 10ms, do: [say: 'a{event.by}', wait: 20ms, say: 'b{event.by}']}}"
    )
    bump(world, 1)
    world.advance(5)
    bump(world, 2)
    world.advance(100)
    assert said(world) == ["a1", "a2", "b1", "b2"]


def test_disabling_keeps_the_count_and_the_runs_under_way(scripted):
    world = scripted("""
        triggers:
          t: {on: bump, count: 2, do: [wait: 1s, say: "{event.by}"]}
          off: {on: ping, do: {disable_trigger: t}}
          on: {on: pong, do: {enable_trigger: t}}
    """)
    bump(world, 1, 2, 3)
    world.send("ping")
    bump(world, 4, 5)
    world.send("pong")
    bump(world, 6)
    world.advance(1000)
    assert said(world) == ["2", "6"]


def test_run_trigger_fires_on_the_spot_past_if_and_count(scripted):
    world = scripted("""
        triggers:
          t: {if: false, count: 9, once: true, do: {say: inner}}
          caller: {on: ping, do: [say: before, run_trigger: t, run_trigger: t, say: after]}
    """)
    world.send("ping")
    assert said(world) == ["before", "inner", "after"]


def test_triggers_that_run_one_another_for_ever_are_named(scripted):
    world = scripted(
        "triggers: {a: {on: ping, do: [set: n += 1, run_trigger: b]}, b: {do: {run_trigger: a}}}"
    )
    with pytest.raises(RunError, match="never comes to rest: trigger/hall/b runs trigger/hall/a"):
        world.send("ping")
    assert world.evaluate("n") == 0


def test_a_chapters_trigger_stops_with_it(scripted):
    game = GAME.replace("start: hall/a", "chapters: {day: hall/a, night: hall/a}")
    text = """
        triggers:
          t: {on: bump, chapter: day, after: 1s, do: {say: late}}
          dusk: {on: ping, do: {chapter: night}}
    """
    world = scripted(text, game=game)
    bump(world, 1)
    world.send("ping")
    bump(world, 1)
    world.advance(5000)
    assert said(world) == []


def test_the_most_specific_rule_runs(scripted):
    world = scripted("""
        rules:
          any: {on: bump, do: {say: any}}
          big: {on: bump, if: event.by > 1, cooldown: 1s, do: {say: big}}
          huge: {on: bump, if: event.by > 1 and event.by > 5, once: true, do: {say: huge}}
          hint: {on: bump, if: event.by == 0, among: hints, do: {say: hint}}
    """)
    assert bump(world, 0, 9, 9, 9) == ["any", "hint", "huge", "big", "any"]
    world.advance(1000)
    world.send("bump", by=9)
    assert "rule/hall/any never heard it: it fits, but rule/hall/big goes first" in trace(world)
    assert said(world) == ["big"]


def test_a_rule_about_an_object_beats_one_about_its_group(scripted):
    world = scripted(
        "rules: {all: {on: things.clicked, do: {say: all}}, one: {on: bell.clicked, do: {say: one}}}"
    )
    for _ in range(8):
        world.click("bell")
    assert set(said(world)) == {"one"}


def test_ties_are_drawn_from_the_seed(scripted):
    def remarks(**options):
        return bump(
            scripted("rules: {x: {on: bump, do: {say: x}}, y: {on: bump, do: {say: y}}}", **options),
            *range(12),
        )

    assert remarks(seed=3) == remarks(seed=3) != remarks(seed=4)
    assert remarks(rolls=[1, 0, 1])[:3] == ["y", "x", "y"]


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("near('desk')", True),
        ("near('desk', 2)", False),
        ("near('cat', 'desk', 1)", True),
        ("near('cat', 'c', 1)", False),
        ("near('yard/well')", False),
        ("near('ghost')", False),
        ("behind('cat', 'desk')", True),
        ("behind('player', 'desk')", False),
        ("behind('desk')", False),
        ("above('lamp', 'desk')", True),
        ("above('cat', 'desk')", False),
    ],
)
def test_relative_conditions(level, condition, holds):
    objects = """
        desk: {at: [0, 3, 0.5], rotate: 180}
        cat: {at: [0, 4, 0.2], size: 0.4}
        lamp: {at: [0, 3, 2]}
        ghost: {exists_if: false}
    """
    assert level(objects, yard="objects: {well: }").evaluate(condition) is holds


def test_a_rule_that_is_still_counting_gives_way(scripted):
    world = scripted(
        "rules: {any: {on: bump, do: {say: a}}, third: {on: bump, if: true, count: 3, do: {say: b}}}"
    )
    assert bump(world, 1, 1, 1, 1) == ["a", "a", "b", "a"]
