"""A way out must be one that a person can take. Trouble may be got into at any speed."""

from itertools import pairwise

import pytest

from tests.games import waypoints, write_game
from tests.prover.halls import game, hall, on_bell, verdict, why
from tests.prover.test_timers import COUNTDOWN


def fuse(length):
    """The way to win takes three inputs."""
    return hall(COUNTDOWN.replace("60 min", length))


def door(open_for, name="door"):
    opening = f"on: pressed, target: {name}, input: open"
    closing = f"on: pressed, target: {name}, input: close, after: {open_for}"
    return f"{name}: {{kind: door}}\nfor_{name}: {{kind: button, outputs: [{{{opening}}}, {{{closing}}}]}}\n"


def short_door(open_for, machines=""):
    """From the button, the way to win takes three more inputs."""
    return hall(machines, door(open_for), enables="for_door", way_out="door.is_open")


@pytest.mark.parametrize(
    ("text", "pace", "expected"),
    [
        (fuse("30ms"), 250, "refuted"),
        (fuse("30ms"), 0, "proved, fast"),
        (fuse("500ms"), 250, "refuted"),
        (fuse("501ms"), 250, "proved, fast"),
        (short_door("5ms"), 250, "refuted"),
        (short_door("5ms"), 0, "proved, fast"),
        (short_door("750ms"), 250, "refuted"),
        (short_door("751ms"), 250, "proved, fast"),
        (short_door("751ms"), 251, "refuted"),
        (short_door("750ms", COUNTDOWN), 250, "refuted"),
        (short_door("751ms", COUNTDOWN), 250, "proved, fast"),
    ],
    ids=lambda value: "" if "\n" in str(value) else value,
)
def test_the_way_to_win_keeps_to_the_pace(proof, text, pace, expected):
    found = proof(text, pace=pace)
    assert verdict(found) == expected
    assert ("'after: " if "door" not in text else "delay of 'close'") in why(found)
    assert (f"with {pace} ms between inputs" in why(found)) == (expected == "refuted")
    for replay in filter(None, [found.walkthroughs.get("won")]):
        assert all(later.time - first.time >= pace for first, later in pairwise(replay.inputs))


@pytest.mark.parametrize("machines", ["", COUNTDOWN], ids=["alone", "with a countdown"])
def test_a_way_back_that_is_too_fast_is_a_soft_lock(proof, machines):
    text = hall(
        machines + on_bell("set: power = true"),
        door("100ms"),
        enables="for_door",
        way_out="not power or door.is_open",
    )
    found = proof(text)
    assert found.stuck.summary() == ["click hall/bell"]
    assert "with 250 ms between inputs" in why(found)
    assert "the 100 ms delay of 'close'" in why(found)
    assert verdict(proof(text, pace=0)) == "proved, fast"


def test_trouble_may_be_got_into_at_any_speed(proof):
    jam = "m: {states: {s: {on: {bell.clicked: t}}, t: {after: {5ms: s}, on: {bell.clicked: jam}}, jam: }}"
    found = proof(hall(jam, way_out="state('m') != 'jam'"))
    assert found.stuck.summary() == ["click hall/bell", "click hall/bell"]


def test_many_timed_doors_do_not_defeat_it(proof):
    doors = "".join(door(f"{2 + n}s", f"d{n}") for n in range(16))
    through = ", ".join(
        f"s{n}: {{on: {{lever.clicked: {{if: d{n}.is_open, to: s{n + 1}}}}}}}" for n in range(16)
    )
    text = hall(
        f"m: {{states: {{{through}, s16: }}}}", doors, enables="'for_*'", way_out="state('m') == 's16'"
    )
    assert verdict(proof(text)) == "proved, fast"


@pytest.mark.parametrize(("open_for", "expected"), [("1501ms", "proved, fast"), ("1500ms", "refuted")])
def test_a_wait_inside_a_deadline_counts(proof, open_for, expected):
    machines = f"""
        gate: {{states: {{shut: {{on: {{bell.clicked: open}}}}, open: {{after: {{{open_for}: shut}}}}}}}}
        lift:
          states:
            down: {{on: {{lever.clicked: {{if: "state('gate') == 'open'", to: rising}}}}}}
            rising: {{after: {{1250ms: up}}, when: {{"state('gate') == 'shut'": down}}}}
            up:
    """
    assert verdict(proof(hall(machines, way_out="state('lift') == 'up'"))) == expected


@pytest.mark.parametrize(
    "ticker", ["", "m: {states: {s: {after: {1s: {do: {set: power = not power}, to: s}}}}}"]
)
def test_a_game_with_a_countdown_cannot_be_won_at_any_speed(proof, ticker):
    text = hall(COUNTDOWN + ticker, way_out="power or not power")
    assert verdict(proof(text)) == "proved, fast"
    found = proof(text, unhurried=True)
    assert verdict(found) == "refuted"
    assert "A slow player cannot win" in why(found)
    assert "the 'after: 3600 s' of machine hall/bomb" in why(found)


def test_a_timed_danger_that_can_be_avoided_needs_no_haste(proof):
    dive = "m: {states: {s: {choices: {In: t}}, t: {choices: {Out: s}, after: {9s: {do: {end: lost}}}}}}"
    assert verdict(proof(hall(dive), unhurried=True)) == "proved"


def test_giving_up_does_not_excuse_a_way_back_that_needs_haste(proof):
    machines = on_bell("set: power = true") + "\nq: {states: {s: {choices: {Give up: {do: {end: lost}}}}}}"
    text = hall(machines, door("4s"), enables="for_door", way_out="not power or door.is_open")
    assert (verdict(proof(text)), verdict(proof(text, unhurried=True))) == ("proved, fast", "refuted")


def test_the_command_takes_a_pace(folder):
    write_game(folder, fuse("30ms"), game())
    assert [
        waypoints("prove", folder, *more).returncode for more in ([], ["--pace", "14ms"], ["--pace", "x"])
    ] == [1, 0, 2]
