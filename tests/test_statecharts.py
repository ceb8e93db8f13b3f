"""Nested states, regions, history and final states."""

import pytest

from tests.games import hall_with, python, said, write_game
from waypoints import LoadError, World
from waypoints.saves import SaveError, capture, resume

HOUSE = """
m:
  states:
    day:
      do: {say: +day}
      exit: {say: -day}
      on: {ping: {do: {say: outer}, to: asleep}}
      states:
        morning:
          do: {say: +morning}
          exit: {say: -morning}
          on: {ping: {if: power, do: {say: inner}, to: noon}}
        noon: {do: {say: +noon}, exit: {say: -noon}}
    night:
      do: {say: +night}
      states:
        awake: {do: {say: +awake}}
        asleep: {do: {say: +asleep}}
"""


def active(world, machine="hall/m"):
    return world.machines[machine].configuration.split()


def test_exits_run_from_the_inside_out_and_entries_from_the_outside_in(play):
    world = play(hall_with(HOUSE))
    assert said(world) == ["+day", "+morning"]
    world.send("ping")
    assert said(world) == ["-morning", "-day", "outer", "+night", "+asleep"]
    assert world.evaluate("state('m') == 'asleep' and in_state('m', 'night') and not in_state('m', 'day')")


def test_a_state_does_not_get_an_event_that_one_inside_it_took(play):
    world = play(hall_with(HOUSE))
    world.perform("set: power = true")
    said(world)
    world.send("ping")
    assert said(world) == ["-morning", "inner", "+noon"]


def test_every_region_gets_the_event_and_their_guards_see_the_same_values(play):
    world = play(
        hall_with("""
        m:
          states:
            both:
              on: {ping: over}
              regions:
                left: {states: {l1: {on: {ping: {if: n == 0, do: {set: n += 1}, to: l2}}}, l2: }}
                right: {start: r1, states: {r2: , r1: {on: {ping: {if: n == 0, to: r2}}}}}
            over:
        """)
    )
    world.send("ping")
    assert (active(world), world.evaluate("state('m')")) == (["both", "left", "l2", "right", "r2"], "both")
    world.send("ping")
    assert active(world) == ["over"]


REGIONS = """
m:
  regions:
    left:
      on: {bump: l1}
      states:
        l1: {on: {ping: l2}}
        l2: {on: {pong: r2}}
    right:
      exit: {say: -right}
      states: {r1: {on: {pong: {do: {say: too late}}}}, r2: }
"""


def test_a_transition_of_a_region_leaves_the_other_regions_alone(play):
    world = play(hall_with(REGIONS))
    world.send("ping")
    world.send("bump", by=1)
    assert (active(world), said(world)) == (["left", "l1", "right", "r1"], [])


def test_a_transition_into_another_region_enters_all_of_them_again(play):
    world = play(hall_with(REGIONS))
    world.send("ping")
    world.send("pong")
    assert (active(world), said(world)) == (["left", "l1", "right", "r2"], ["-right"])


def test_what_a_state_offers_and_awaits_holds_while_anything_inside_it_is_active(play):
    world = play(
        hall_with("""
        m:
          states:
            held:
              locks_movement: true
              choices: {Outer: {do: {say: outer}}}
              after: {3s: free}
              when: {power: free}
              states:
                one: {after: {2s: two}, choices: {Inner: two}}
                two: {after: {2s: one}}
            free:
        """)
    )
    assert (world.shown, world.choices) == ([], ["Inner", "Outer"])
    world.advance(2999)
    assert (active(world), world.shown, world.choices) == (["held", "two"], [], ["Outer"])
    world.advance(1)
    assert (active(world), world.shown, world.board.clock.pending()) == (["free"], ["hall/b"], [])


def test_each_region_takes_a_when_that_holds(play):
    world = play(
        hall_with("""
        m:
          regions:
            left: {states: {l1: {when: {power: l2}}, l2: }}
            right: {states: {r1: {when: {power: r2}}, r2: }}
        """)
    )
    world.perform("set: power = true")
    assert active(world) == ["left", "l2", "right", "r2"]


def radio(history):
    return hall_with(f"""
        m:
          states:
            silent: {{on: {{ping: {{to: playing, history: {history}}}}}}}
            playing:
              on: {{ping: silent}}
              states:
                news: {{on: {{pong: song}}}}
                song: {{states: {{verse: {{on: {{pong: chorus}}}}, chorus: {{after: {{5s: verse}}}}}}}}
        """)


@pytest.mark.parametrize(("history", "innermost"), [("shallow", "verse"), ("deep", "chorus")])
def test_history_goes_back_to_where_a_state_was_left_even_after_a_load(play, history, innermost):
    world = play(radio(history))
    world.send("ping")
    assert active(world) == ["playing", "news"]
    for event in ("pong", "pong", "ping"):
        world.send(event)
    world = resume(World(world.game), capture(world))
    world.send("ping")
    assert active(world) == ["playing", "song", innermost]


def test_done_waits_for_the_final_state_of_every_region_to_finish(play):
    world = play(
        hall_with("""
        m:
          states:
            work:
              done: rest
              regions:
                left: {states: {l1: {on: {ping: l2}}, l2: {final: true}}}
                right: {states: {r1: {on: {pong: r2}}, r2: {final: true, do: {wait: 1s}}}}
            rest: {done: {do: {say: rested}}, states: {at_once: {final: true}}}
        """)
    )
    world.send("pong")
    world.send("ping")
    world.advance(999)
    assert active(world)[0] == "work"
    world = resume(World(world.game), capture(world))
    world.advance(1)
    assert active(world) == ["rest", "at_once"]


@pytest.mark.parametrize("key", ["ping, bell.clicked", "[ping, bell.clicked]", "ping or bell.clicked"])
def test_one_transition_takes_several_events(play, key):
    world = play(hall_with(f"m:\n  states:\n    s:\n      on:\n        {key}: {{do: {{set: n += 1}}}}"))
    world.send("ping")
    world.click("bell")
    assert world.evaluate("n") == 2


def test_a_nested_states_timer_is_saved_and_survives_being_wrapped(play, load):
    world = play(radio("deep"))
    for event in ("ping", "pong", "pong"):
        world.send(event)
    world.advance(4000)
    save = capture(world)
    wrapped = (
        "m: {states: {powered: {states: {silent: , playing: {states: {news: , song: {states: {%s}}}}}}}}"
    )
    world = resume(World(load(hall_with(wrapped % "verse: , chorus: {after: {5s: verse}}"))), save)
    assert active(world) == ["powered", "playing", "song", "chorus"]
    world.advance(1000)
    assert active(world)[-1] == "verse"
    with pytest.raises(SaveError, match="can no longer be in playing and song and chorus at once"):
        resume(World(load(hall_with("m: {states: {playing: , song: , chorus: }}"))), save)


def test_a_wait_inside_a_branch_holds_the_whole_list_and_is_saved(play):
    world = play(
        hall_with("""
        m:
          states:
            idle: {on: {ping: talk}}
            talk:
              do:
                - {say: {text: Skipped, for: 5s}, if: power}
                - if: not power
                  do: [say: {text: First, for: 1s}, set: n += 1]
                  else: {say: Never}
                - random: [[wait: 1s, set: n += 10]]
                - set: n += 100
        """)
    )
    world.send("ping")
    assert said(world) == ["First"]
    counts = []
    for _ in range(2):
        world = resume(World(world.game), capture(world))
        world.advance(1000)
        counts.append(world.evaluate("n"))
    assert counts == [1, 111]


def test_random_draws_its_branches_by_their_weights(play):
    draw = "{random: [{weight: 9, do: {set: n += 1}}, [], {weight: 0.001, set: n += 1000}]}"
    world = play(hall_with(f"m: {{states: {{s: {{on: {{ping: {{do: {draw}}}}}}}}}}}"))
    for _ in range(300):
        world.send("ping")
    assert 255 < world.evaluate("n") < 285


@pytest.mark.parametrize(
    ("states", "message"),
    [
        ("{a: {states: {a: }}}", "This machine has another 'a', on line 2."),
        ("{a: {states: {b: }, regions: {c: {states: {d: }}}}}", "has both 'states' and 'regions'"),
        ("{a: {regions: {b: }}}", "The region 'b' needs 'states' of its own."),
        ("{a: {start: c, states: {b: }}, c: }", "'start' must be one of the 'states' just beside it."),
        ("{a: {final: true, states: {b: }}}", "A 'final' state can have no states inside it."),
        ("{a: {on: {ping: {to: a, history: deep}}}}", "'history' needs a 'to' that has 'states'"),
        ("""{a: {states: {b: {when: {"state('m') == 'a'": a}}}}}""", "Write in_state('m', 'a')."),
        ("""{a: {when: {"in_state('m', 'z')": a}}}""", "There is no state of 'hall/m' called 'z'."),
        ("{a: {on: {'ping, pnog': a}}}", "There is no event called 'pnog'. Did you mean 'pong'?"),
        ("{a: {on: {'bump, ping': {if: event.by > 0}}}}", "This event has no field 'by'."),
        ("{a: {do: {random: [{weight: 0, do: []}]}}}", "0"),
    ],
)
def test_a_mistake_in_a_chart_is_explained(load, states, message):
    with pytest.raises(LoadError) as caught:
        load(hall_with(f"m: {{states: {states}}}"))
    assert [message in problem.message for problem in caught.value.problems if not problem.is_warning] == [
        True
    ]


def test_a_done_that_is_never_tried_and_a_state_that_is_never_entered_are_warned_of(load):
    game = load(hall_with("m: {states: {a: {done: a, states: {b: , c: {states: {d: }}}}}}"))
    messages = [problem.message for problem in game.warnings]
    assert "This 'done' is never tried. It needs a state with 'final: true' among its 'states'." in messages
    assert [text for text in messages if "Nothing leads" in text] == [
        "Nothing leads to the state 'c' of machine 'hall/m'."
    ]


def test_nested_states_load_after_a_state_was_built_from_python(folder):
    """Pydantic then reuses that model's validator, which calls ours twice."""
    program = "from waypoints.features.machines.keys import GameStateSpec as State; State()\n"
    program += "import sys, waypoints; print(*waypoints.load_game(sys.argv[1]).machines)"
    assert python("-c", program, write_game(folder, hall_with(HOUSE))).stdout == "hall/m\n"
