"""Verdicts that hang on time."""

import pytest

from tests.prover.halls import game, grid, hall, on_bell, verdict, why

TIMED_DOOR = """
    door: {kind: door, takes: 600ms, outputs: {on: fully_opened, target: self, input: close, after: 4s}}
    button: {kind: button, outputs: {on: pressed, target: door, input: open, TIMES}}
"""


def timed_door(times=""):
    return hall(objects=TIMED_DOOR.replace("TIMES", times), enables="button", way_out="door.is_open")


RACE = """
    one: {states: {s: {on: {bell.clicked: t}}, t: {after: {FIRST: {do: {give: key}}}}}}
    two: {states: {s: {on: {bell.clicked: t}}, t: {after: {SECOND: CHECK}}}}
"""


def race(first, second):
    """The key must come before it is looked for."""
    check = "{if: has('key'), do: {set: power = true}}"
    return hall(
        RACE.replace("FIRST", first).replace("SECOND", second).replace("CHECK", check), way_out="power"
    )


def test_waiting_for_something_holds_at_any_speed(proof):
    lift = "m: {states: {s: {on: {bell.clicked: t}}, t: {do: [wait: 90s, set: power = true]}}}"
    found = proof(hall(lift, way_out="power"), unhurried=True)
    assert verdict(found) == "proved"
    assert "wait 90 s" in found.walkthroughs["won"].summary()


def test_a_timed_door_holds_for_a_fast_player_and_is_named(proof):
    found = proof(timed_door())
    assert verdict(found) == "proved, fast"
    assert "act before the 4 s delay of 'close' from hall/door runs out" in why(found)
    assert len(found.timers_to_beat) == 1


def test_unhurried_refutes_it(proof):
    found = proof(timed_door(), unhurried=True)
    assert verdict(found) == "refuted"
    assert "only a player who hurries can finish" in why(found)
    assert "the 4 s delay of 'close'" in why(found)


def test_a_door_that_times_out_for_good(proof):
    found = proof(timed_door("times: 1"))
    assert found.stuck.summary() == ["click hall/button", "wait 4.6 s"]
    assert "until the delay of 'close' from hall/door runs out, no ending can be reached" in why(found)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("999ms", "1s", "proved"),
        ("1s", "1s", "proved"),
        ("1001ms", "1s", "refuted"),
        ("59 min", "60 min", "proved"),
    ],
)
def test_real_durations_decide_a_race_and_a_tie_goes_to_the_timer_set_first(proof, first, second, expected):
    assert verdict(proof(race(first, second), unhurried=True)) == expected


def test_a_trap_that_needs_one_millisecond_of_a_long_wait_is_found(proof):
    machines = """
        clock: {states: {early: {after: {10s: late}}, late: }}
        fuse:
          states:
            cold: {on: {bell.clicked: lit}}
            lit: {after: {3s: {if: "state('clock') == 'early'", to: close}}}
            close: {after: {1ms: {if: "state('clock') == 'late'", to: jammed}}}
            jammed:
    """
    found = proof(hall(machines, way_out="state('fuse') != 'jammed' and state('clock') == 'late'"))
    assert found.stuck.summary() == ["wait 6.999 s", "click hall/bell"]


COUNTDOWN = "bomb: {states: {ticking: {after: {60 min: {do: {end: lost}}}}}}\n"
SLOW_LOCK = "m: {states: {s: {on: {bell.clicked: t}}, t: {do: [wait: 3s, set: power = true]}}}"


def test_a_countdown_to_a_losing_ending_strands_nobody_but_can_make_a_game_unwinnable(proof):
    text = hall(COUNTDOWN + SLOW_LOCK, way_out="power")
    assert verdict(proof(text)) == "proved, fast"
    assert verdict(proof(text, winnable=True)) == "refuted"
    found = proof(text, winnable=True, pace=0)
    assert found.stuck.summary() == ["wait 3597 s"]
    assert "with 3 s left of the 'after: 3600 s' of machine hall/bomb, no winning" in why(found)
    assert verdict(proof(text, winnable=True, without=("hall/bomb",))) == "proved"


def test_a_countdown_that_ticks_each_second(proof):
    ticking = """
        bomb:
          states:
            ticking: {after: {1s: {do: {set: left -= 1}, to: ticking}}, when: {left == 0: over}}
            over: {do: {end: lost}}
    """
    assert verdict(proof(hall(ticking), game("left: 900"))) == "proved, fast"


def test_ambient_loops_and_a_repeatable_delay_do_not_defeat_it(proof):
    loop = "loop_N: {states: {a: {do: {fire: {target: lamp_N, input: toggle}}, after: {1N7ms: a}}}}"
    machines = "\n".join(loop.replace("N", str(n)) for n in range(12))
    objects = "\n".join(f"lamp_{n}: {{kind: light}}" for n in range(12))
    objects += "\nbutton: {kind: button, outputs: {on: pressed, target: gate, input: toggle, after: 2s}}"
    objects += "\ngate: {kind: door, takes: 300ms}"
    found = proof(hall(machines, objects, enables="button", way_out="gate.is_open"))
    assert verdict(found) == "proved"


def test_remarks_at_every_waypoint_of_a_loopy_map_do_not_either(proof):
    actions = "[say: {text: Look., for: 2s}, set: n += 1, random: [[], [say: Again.]]]"
    remark = f"{{starts: on_arrival, states: {{s: {{do: {actions}}}}}}}"
    way_out = "exit: {states: {s: {choices: {Leave: {do: {end: won}}}}}}"
    text = grid(8, lambda x, y: way_out if x == y == 7 else f"r{x}_{y}: {remark}")
    found = proof(text, game("n: 0"))
    assert (verdict(found), found.states) == ("proved", 65)
    assert found.walkthroughs["won"].world.ending.name == "won"


def test_timers_that_carry_the_player_round_for_ever(proof):
    ride = """
        ride:
          states:
            here: {locks_movement: true, do: {teleport: a}, after: {1s: there}}
            there: {locks_movement: true, do: {teleport: b}, after: {1s: here}}
        stop: {states: {s: {choices: {Get off: {do: {end: won}}}}}}
    """
    assert verdict(proof(hall(ride), unhurried=True)) == "proved"


def two_delays(second, answer):
    sends = f"send: {{event: ping, after: 2ms}}, send: {{event: bump(by=1), after: {second}}}"
    on = f"bell.clicked: {{do: [{sends}]}}, ping: {{do: {{set: power = true}}}}, bump: {answer}"
    return hall(f"gate: {{states: {{s: {{on: {{{on}}}}}}}}}", way_out="not has('coin')")


def test_overlapping_delays_are_proved_if_only_the_first_must_be_timed(proof):
    assert verdict(proof(two_delays("2s", "{if: not power, do: {give: coin}}"))) == "proved"


def test_they_are_undecided_and_named_if_every_one_must(proof):
    found = proof(two_delays("2ms", "[{if: not power, do: {give: coin}}, {do: {set: power = false}}]"))
    assert verdict(found) == "undecided"
    assert "runs of the 2 ms delay of 'ping' from hall/gate can overlap" in why(found)


def test_running_out_of_time_is_undecided(proof):
    found = proof(hall(on_bell("give: key")), seconds=0)
    assert verdict(found) == "undecided"
    assert "--time" in why(found)


AGAIN = "send: {event: ping, after: 1s}"


def echoing(answer, more=""):
    on = f"bell.clicked: {{do: {{{AGAIN}}}}}, ping: {{do: [{answer}]}}"
    return hall(f"echo: {{states: {{s: {{on: {{{on}}}}}}}}}\n{more}")


@pytest.mark.parametrize(
    "answer",
    [
        AGAIN,
        f"random: [[{AGAIN}], [send: {{event: ping, after: 2s}}]]",
        f"if: {{condition: n < 3, do: [set: n += 1, {AGAIN}, {AGAIN}]}}",
    ],
)
def test_a_delay_may_send_itself_again(proof, answer):
    assert verdict(proof(echoing(answer))) == "proved"


def test_but_one_that_doubles_runs_into_the_limit_on_timers(proof):
    found = proof(echoing(f"{AGAIN}, {AGAIN}"))
    assert verdict(found) == "refuted"
    assert "delayed events are waiting" in why(found)


def test_and_one_that_may_get_there_slowly_is_not_proved(proof):
    found = proof(echoing(AGAIN, f"drip: {{states: {{s: {{after: {{5s: {{do: {{{AGAIN}}}, to: s}}}}}}}}}}"))
    assert verdict(found) == "undecided"
    assert "may multiply by themselves" in why(found)


def test_a_delay_that_soon_stops_sending_itself_cannot_pile_up_however_long_it_is_fed(proof):
    drip = f"drip: {{states: {{s: {{after: {{5s: {{do: [set: n = 0, {AGAIN}], to: s}}}}}}}}}}"
    answer = f"if: {{condition: n < 3, do: [set: n += 1, {AGAIN}]}}"
    assert verdict(proof(echoing(answer, drip))) == "proved"
