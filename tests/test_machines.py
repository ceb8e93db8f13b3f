import pytest

from tests.games import GAME, PLACES, hall_with, said, trace
from waypoints import Refused, RunError


def test_a_transition_runs_exit_then_its_do_then_the_new_state(play):
    world = play(
        hall_with("""
        m:
          states:
            one:
              exit: {say: "exit in {state('m')}"}
              on: {ping: {do: {say: "do in {state('m')}"}, to: two}}
            two:
              do: {say: "entry in {state('m')}"}
              exit: {say: exit}
              on: {ping: two, pong: {do: {say: stay}}}
        """)
    )
    world.send("ping")
    assert said(world) == ["exit in one", "do in one", "entry in two"]
    world.send("ping")
    world.send("pong")
    assert said(world) == ["exit", "entry in two", "stay"]


def test_the_machines_own_on_is_tried_when_the_state_takes_nothing(play):
    world = play(
        hall_with("""
        m:
          on: {bump: {do: {say: fallback}}}
          states:
            s:
              on:
                bump:
                  - {if: event.by > 9, do: {say: huge}}
                  - {if: event.by > 1, do: {say: big}}
        """)
    )
    for by in (10, 2, 1):
        world.send("bump", by=by)
    assert said(world) == ["huge", "big", "fallback"]


def test_machines_hear_in_written_order(play):
    def machine(name):
        return f"{{{name}: {{states: {{s: {{on: {{ping: {{do: {{say: {name}}}}}}}}}}}}}}}"

    hall = f"""
        waypoints: {{z: {{machines: {machine("z")}}}, a: {{machines: {machine("a")}}}}}
        machines: {machine("hall")}
    """
    world = play(
        hall,
        f"{GAME}machines: {machine('game')}",
        Yard=f"machines: {machine('yard')}",
        attic=f"machines: {machine('attic')}",
    )
    world.send("ping")
    assert said(world) == ["game", "attic", "hall", "z", "a", "yard"]


def test_automatic_transitions_run_before_the_next_event_in_written_order(play):
    world = play(
        hall_with("""
        early: {states: {s: {when: {power: {do: {say: early when}, to: t}}}, t: }}
        late:
          on: {pong: {do: {say: pong}}}
          states:
            s: {on: {ping: t}}
            t:
              do: [send: pong, set: power = true]
              when: {power: {do: {say: late when}, to: u}}
              then: {do: {say: late then}}
            u:
        """)
    )
    world.send("ping")
    assert said(world) == ["early when", "late then", "late when", "pong"]


def test_a_when_follows_whatever_it_reads(play):
    world = play(
        hall_with("""
        watcher:
          states:
            s: {when: {"at('b') and has('key') and not bell.visible and state('m') == 't'": t}}
            t:
        m:
          on: {ping: {do: {give: key}}, pong: {do: {hide: bell}}}
          states: {s: {on: {bump: t}}, t: }
        """)
    )
    for step in (lambda: world.go("b"), lambda: world.send("ping"), lambda: world.send("pong")):
        step()
        assert world.machines["hall/watcher"].state == "s"
    world.send("bump", by=1)
    assert world.machines["hall/watcher"].state == "t"


def test_leaving_a_state_cancels_its_wait_and_its_after_but_not_a_delayed_send(play):
    world = play(
        hall_with("""
        m:
          on: {bump: {do: {say: "bump {event.by}"}}}
          states:
            s:
              do: [send: {event: bump(by=n), after: 2s}, set: n = 5, wait: 1s, say: waited]
              after: {1s: {do: {say: after}}}
              on: {ping: t}
            t:
        """)
    )
    world.advance(999)
    world.send("ping")
    world.advance(2000)
    assert said(world) == ["bump 0"]


def test_after_and_then_are_tried_once(play):
    world = play(
        hall_with(
            """
        m:
          on: {ping: {do: {set: power = true}}}
          states: {s: {after: {1s: {if: power, to: t}}, then: {if: power, to: t}}, t: }
        """
        )
    )
    world.advance(1000)
    world.send("ping")
    world.advance(5000)
    assert world.machines["hall/m"].state == "s"


def test_a_zero_delay_is_no_delay(play):
    steps = "[wait: 0s, send: {event: ping, after: 0ms}, say: one]"
    assert said(
        play(hall_with(f"m: {{states: {{s: {{do: {steps}, on: {{ping: {{do: {{say: two}}}}}}}}}}}}"))
    ) == ["one", "two"]


def test_choices_are_offered_in_reach_once_do_is_done_while_an_if_holds(play):
    hall = """
        waypoints:
          a:
            links: b
            machines:
              m:
                states:
                  s:
                    do: {say: {text: Well?, for: 1s}}
                    choices:
                      Who are you?: {do: {set: power = true}}
                      Goodbye, then: {if: power, to: t}
                  t:
          b:
    """
    world = play(hall)
    assert world.choices == []
    world.advance(1000)
    assert world.choices == ["Who are you?"]
    with pytest.raises(Refused, match=r"not on offer\. Choices now: 'Who are you\?'"):
        world.choose("Goodbye, then")
    world.choose("who are YOU?")
    assert world.choices == ["Who are you?", "Goodbye, then"]
    world.go("b")
    assert world.choices == []


def test_end_stops_everything_at_once(play):
    world = play(
        hall_with(
            """
        m:
          on: {ping: {do: [send: pong, teleport: b, end: lost, say: more]}, pong: {do: {say: pong}}}
          states: {s: {after: {1s: {do: {say: late}}}}}
        """
        )
    )
    world.send("ping")
    world.advance(5000)
    assert (world.ending.name, world.ending.win, world.here) == ("lost", False, "hall/a")
    assert said(world) == world.shown == world.interactables == world.choices == []
    with pytest.raises(Refused, match="the game has ended"):
        world.click("bell")


def test_random_follows_the_rolls_and_then_the_seed(play):
    def draws(**options):
        world = play(
            hall_with("m: {states: {s: {on: {ping: {do: {random: [[say: x], [say: y], [say: z]]}}}}}}"),
            **options,
        )
        for _ in range(12):
            world.send("ping")
        return "".join(said(world))

    assert draws(seed=1) == draws(seed=1) != draws(seed=2)
    assert set(draws(seed=1)) == set("xyz")
    assert draws(seed=1, rolls=[2, 0]) == "zx" + draws(seed=1)[2:]
    with pytest.raises(RunError, match="asks for branch 3"):
        draws(rolls=[3])


def test_the_trace_says_who_sent_took_refused_and_never_heard(play):
    world = play(
        hall_with("""
        sender: {states: {s: {on: {bell.clicked: {do: [send: bump(by=2), send: pong]}}}}}
        taker: {states: {s: {on: {bump: t}}, t: }}
        fussy: {states: {s: {on: {bump: {if: event.by > n + 5, to: s}}}}}
        deaf: {states: {s: , t: {on: {bump: s}}}}
        """)
    )
    world.records.clear()
    world.click("bell")
    assert trace(world) == [
        "[0 ms] click hall/bell",
        "hall/bell.clicked(object='hall/bell') from object/hall/bell",
        "machine/hall/sender took 'bell.clicked': stays in s",
        "bump(by=2) from machine/hall/sender",
        "machine/hall/taker took 'bump': s -> t",
        """machine/hall/fussy refused 'bump': "event.by > n + 5" is false (event.by is 2, n is 0)""",
        "machine/hall/deaf never heard it: it does not listen in s",
        "pong from machine/hall/sender: nobody listens",
    ]


@pytest.mark.parametrize(
    ("machines", "message"),
    [
        (
            "m: {on: {ping: {do: [give: key, set: n = 1 // n]}}, states: {s: }}",
            r"hall\.yaml:2:4\d: this divides by zero",
        ),
        (
            "m: {on: {ping: {do: [set: n += 1, send: ping]}}, states: {s: }}",
            r"hall\.yaml:2:.*machine/hall/m sends ping",
        ),
        (
            "m: {on: {ping: t}, states: {s: , t: {then: u}, u: {when: {true: t}}}}",
            "machine/hall/m takes 'when true' in u",
        ),
        (
            "m: {on: {ping: t}, states: {s: , t: {do: {teleport: b}, on: {move.end: t}}}}",
            "never come to rest: hall/b",
        ),
        (
            "m: {on: {ping: t}, states: {s: , t: {do: [set: n += 1, teleport: b], on: {move.end: t}}}}",
            "never come to rest",
        ),
        ("m: {on: {ping: t}, states: {s: , t: {choices: {Split: {if: 1 // n > 0}}}}}", "divides by zero"),
    ],
)
def test_an_error_names_its_cause_and_changes_nothing(play, machines, message):
    world = play(hall_with(machines))
    before = world.snapshot()
    with pytest.raises(RunError, match=message):
        world.send("ping")
    assert world.snapshot() == before
    assert [name for name, waypoint in world.waypoints.items() if waypoint.shown] == ["hall/b"]
    world.go("b")


def test_a_visible_if_that_fails_undoes_the_input(play):
    hall = PLACES.replace("lever: {", "lever: {visible_if: 1 // (1 - n) > 0, ")
    world = play(hall, GAME + "machines: {m: {states: {s: {on: {ping: {do: {set: n = 1}}}}}}}")
    with pytest.raises(RunError, match="divides by zero"):
        world.send("ping")
    assert world.interactables == ["hall/bell", "hall/lever"]


def test_python_can_listen_and_send(play):
    world = play(hall_with("m: {states: {s: {on: {pong: t}}, t: }}"))
    with world.subscribe("bell.clicked", lambda _: world.send("pong")):
        world.click("bell")
    assert world.machines["hall/m"].state == "t"
    assert "python took it" in trace(world)
    with pytest.raises(Refused, match="Did you mean 'pong'"):
        world.send("pnog")
    with pytest.raises(TypeError, match="must be int"):
        world.send("bump", by="far")
