"""A save made before the game's files were edited."""

import pytest

from tests.games import GAME, PLACES, hall_with, said
from waypoints import SaveError, World, capture, read_save, resume, write_save

SPEECH = """
    m:
      states:
        idle: {on: {ping: talking}}
        talking:
          do: [set: n += 1, say: One, wait: 2s, say: Two, wait: 2s, set: n += 10, give: key]
          then: done
        done:
"""


@pytest.fixture
def reopen(load, tmp_path):
    def reopen(world, *args, **kwargs):
        write_save(tmp_path / "s.json", capture(world))
        loaded = World(load(*args, **kwargs))
        loaded.records = []
        loaded.trace.watch(loaded.records.append)
        return resume(loaded, read_save(tmp_path / "s.json"))

    return reopen


@pytest.fixture
def mid_speech(play):
    world = play(hall_with(SPEECH))
    world.send("ping")
    world.advance(3000)
    return world


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ("say: One", "say: Uno, say: Dos, tint: {object: bell, color: red}"),
        ("say: One, ", "random: [say: A, say: B], "),
        ("wait: 2s", "wait: 9s"),
        ("wait: 2s, ", ""),
        ("n += 1,", "N+=1,"),
        ("        idle:", "        extra:\n        idle:"),
    ],
)
def test_a_waiting_list_carries_on_once_from_where_it_was(mid_speech, reopen, old, new):
    world = reopen(mid_speech, hall_with(SPEECH.replace(old, new)))
    world.advance(999)
    assert (world.evaluate("n"), world.items) == (1, [])
    world.advance(1)
    assert (world.evaluate("n"), world.items, world.machines["hall/m"].state) == (11, ["key"], "done")
    assert said(world) == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("n += 10", "n += 20", "'hall/m' was waiting in a list of actions that has changed"),
        ("say: One", "give: coin", "'hall/m' was waiting in a list of actions that has changed"),
        ("talking", "speaking", "'hall/m' no longer has the state 'talking'"),
    ],
)
def test_what_cannot_be_honoured_is_refused_with_the_cause(mid_speech, reopen, old, new, cause):
    with pytest.raises(SaveError, match=cause):
        reopen(mid_speech, hall_with(SPEECH.replace(old, new)))


def test_a_waypoint_that_is_gone_or_a_variable_of_another_type_is_refused(play, reopen):
    world = play(hall_with("m: {states: {s: {do: {set: n = 3}}}}"))
    world.go("b")
    with pytest.raises(SaveError, match="no longer has the waypoint 'hall/b'"):
        reopen(world, "waypoints: {a: }")
    with pytest.raises(SaveError, match="'n' is now text, and the save has 3"):
        reopen(world, PLACES, GAME.replace("n: 0", "n: none"))
    assert reopen(world, PLACES, GAME.replace("n: 0", "n: {start: 0.0, max: 2.5}")).evaluate("n") == 2.5


def test_another_games_save_is_refused(play, reopen):
    with pytest.raises(SaveError, match="belongs to another game, 'one'"):
        reopen(play(PLACES, GAME + "id: one"), PLACES, GAME + "id: two")


def test_what_is_new_appears_starts_and_is_rechecked(mid_speech, reopen):
    machines = SPEECH.replace("then: done", "then: done\n          when: {fresh == 7: done}")
    machines += "    other: {states: {s: {do: {say: Hello}}}}"
    hall = (
        hall_with(machines)
        .replace("links: [b]", "links: [b, c]")
        .replace("  c:", "  d: {at: [9, 9, 0]}\n  c:")
    )
    hall = hall.replace(
        "objects:",
        "objects:\n  gate: {kind: door, is_open: true, joins: [a, d]}\n  rug: {shape: box}\n"
        "  clock: {kind: timer, every: 1s, running: true, on: {self.ticked: {say: Tick}}}",
    )
    world = reopen(mid_speech, hall, GAME.replace("n: 0", "n: 0, fresh: 7"))
    world.advance(1000)
    assert (world.shown, world.objects["hall/rug"].exists) == (["hall/b", "hall/c", "hall/d"], True)
    assert (world.machines["hall/m"].state, said(world)) == ("done", ["Hello", "Tick"])


def test_a_door_that_now_starts_open_makes_its_link(play, reopen):
    hall = PLACES.replace("objects:", "objects:\n  gate: {kind: door, joins: [a, c]}")
    assert reopen(play(hall), hall.replace("kind: door", "kind: door, is_open: true")).shown == [
        "hall/b",
        "hall/c",
    ]


def test_a_then_that_was_added_lets_a_stuck_player_on(play, reopen):
    world = play(hall_with("m: {states: {s: {do: {give: coin}}, t: {do: {give: key}}}}"))
    edited = hall_with("m: {states: {s: {do: {give: coin}, then: t}, t: {do: {give: key}}}}")
    assert reopen(world, edited).items == ["coin", "key"]


BUSY = """
    objects:
      chest: {shape: box, parts: {lid: {kind: door, takes: 2s}}}
      knob: {kind: button, outputs: {on: pressed, target: tally, input: add, value: 1, times: 1}}
      tally: {kind: counter}
      vase: {shape: box}
    waypoints:
      a: {links: b, enables: knob}
      b: {at: [0, 3, 0]}
      c: {at: [0, 6, 0]}
    machines:
      m:
        states:
          busy:
            do:
              - give: key
              - destroy: vase
              - link: {from: a, to: c, facing: knob}
              - fire: {target: chest_lid, input: open}
              - send: {event: bump(by=5), after: 3s}
              - hud: "Count {n}"
              - set: n = 2
              - wait: 4s
              - set: n += 100
            on: {bump: {do: {set: n += event.by}}}
"""


def test_renamed_carries_every_kind_of_name_over(play, reopen):
    world = play(BUSY)
    world.click("knob")
    words = {"chest": "trunk", "knob": "stud", "tally": "sum", "vase": "urn", "busy": "active"}
    words |= {"key": "pass", "bump": "nudge"}
    hall, game = BUSY, GAME.replace("hall/", "foyer/")
    for old, new in words.items():
        hall, game = hall.replace(old, new), game.replace(old, new)
    hall = hall.replace("  m:", "  story:")
    game += f"renamed: {words | {'hall': 'lobby', 'lobby': 'foyer', 'm': 'story'}}"
    world = reopen(world, None, game, files={"scenes/hall.yaml": "waypoints: {z: }"}, foyer=hall)
    world.click("stud")
    world.advance(4000)
    assert (world.here, world.shown, world.items) == ("foyer/a", ["foyer/b", "foyer/c"], ["pass"])
    assert world.evaluate("n == 107 and sum.value == 1 and trunk_lid.is_open and not urn.exists")


def test_what_was_deleted_is_dropped(play, reopen):
    world = reopen(play(BUSY), "waypoints: {a: }", "start: hall/a")
    world.advance(10_000)
    assert (world.here, world.shown, world.items, world.hud) == ("hall/a", [], [], [])


def test_reordering_changes_nothing(play, reopen):
    world, lines = play(BUSY), BUSY.splitlines()
    world.click("knob")
    lines[2:6], lines[7:10] = lines[2:6][::-1], lines[7:10][::-1]
    assert reopen(world, "\n".join(lines)).snapshot() == world.snapshot()


def test_a_live_line_whose_text_was_edited_stays_until_it_is_next_set(play, reopen):
    assert reopen(play(BUSY), BUSY.replace("Count", "Total")).hud == ["Count 2"]


@pytest.mark.parametrize(
    ("after", "heard"),
    [
        ("2s: {do: {say: A}}, 8s: {do: {say: B}}", {8: "B"}),
        ("4s: {do: {say: A}}, 5s: {do: {say: B}}", {5: "B"}),
        ("1s: {do: {say: A}}, 5s: {do: {say: New}}, 6s: {do: {say: B}}", {5: "New", 6: "B"}),
        ("1s: {do: {say: A}}", {}),
    ],
)
def test_an_edited_after_counts_from_when_its_state_began(play, reopen, after, heard):
    world = play(hall_with("m: {states: {s: {after: {1s: {do: {say: A}}, 6s: {do: {say: B}}}}}}"))
    world.advance(3000)
    world, found = reopen(world, hall_with(f"m: {{states: {{s: {{after: {{{after}}}}}}}}}")), {}
    for second in range(4, 10):
        world.advance(1000)
        found |= dict.fromkeys([second] * len(lines := said(world)), "".join(lines))
    assert found == heard


@pytest.mark.parametrize(
    "after",
    ["4s: {do: {say: A}}, 3s: t", "12s: {do: {say: A}}, 8s: t", "4s: t", "8s: {to: t, do: {give: key}}"],
)
def test_an_after_is_known_by_what_it_does(play, reopen, after):
    world = play(hall_with("m: {states: {s: {after: {4s: {do: {say: A}}, 8s: t}}, t: }}"))
    world.advance(5000)
    world = reopen(world, hall_with(f"m: {{states: {{s: {{after: {{{after}}}}}, t: }}}}"))
    world.advance(3000)
    assert (world.machines["hall/m"].state, said(world)) == ("t", [])


@pytest.mark.parametrize(
    ("gate", "shown"), [("kind: door, joins: [a, d]", "bd"), ("kind: mover, by: [0, 0, 1]", "b"), ("", "b")]
)
def test_an_open_door_holds_the_link_that_it_joins_now(play, reopen, gate, shown):
    hall = (
        PLACES.replace("objects:", "objects:\n  gate: {kind: door, joins: [a, c]}") + "  d: {at: [9, 9, 0]}"
    )
    world = play(hall)
    world.perform("fire: {target: gate, input: open}")
    world.advance(5000)
    assert world.shown == ["hall/b", "hall/c"]
    assert reopen(world, hall.replace("kind: door, joins: [a, c]", gate)).shown == [
        f"hall/{it}" for it in shown
    ]


def test_what_followed_a_deleted_wait_is_still_said(play, reopen):
    hall = hall_with("m: {states: {s: {do: [say: Hum, wait: 3s, say: Ding, set: n = 1]}}}")
    world = reopen(play(hall), hall.replace("wait: 3s, ", ""))
    world.advance(3000)
    assert said(world) == ["Ding"]


def test_a_counter_is_brought_within_its_new_bounds(play, reopen):
    hall = PLACES.replace("objects:", "objects:\n  tally: {kind: counter, max: 3}")
    world = play(hall)
    world.perform("fire: {target: tally, input: add, value: 2}")
    assert reopen(world, hall.replace("max: 3", "max: 1")).evaluate("tally.value") == 1


def test_a_state_may_be_renamed_with_its_machine(mid_speech, reopen):
    game = GAME + "renamed: {hall/m.talking: hall/m.speaking}"
    assert (
        reopen(mid_speech, hall_with(SPEECH.replace("talking", "speaking")), game).evaluate("state('m')")
        == "speaking"
    )


def test_a_triggers_overlapping_runs_keep_their_data(play, reopen):
    hall = PLACES + "triggers: {t: {on: bump, after: 1s, do: [wait: 1s, set: n += event.by]}}"
    world = play(hall)
    world.send("bump", by=1)
    world.advance(1500)
    world.send("bump", by=10)
    world = reopen(world, hall.replace("[wait", "[say: Hi, wait"))
    world.advance(2000)
    assert (world.evaluate("n"), said(world)) == (11, ["Hi"])


def test_a_pool_is_not_drawn_again_and_the_dice_carry_on(play, reopen):
    hall = """
        objects: {p: {pool: gems}, q: {pool: gems}, r: {pool: gems}}
        waypoints: {a: }
        triggers: {t: {on: ping, do: {random: [say: A, say: B, say: C, say: D]}}}
    """
    game = GAME + "pools: {gems: 1}"
    world = play(hall, game, seed=5)
    loaded = reopen(world, hall.replace("{p:", "{o: {pool: gems}, p:"), game)
    for each in (world, loaded) * 8:
        each.send("ping")
    assert said(loaded) == said(world)
    assert [[name for name, it in each.objects.items() if it.exists] for each in (world, loaded)] == [
        [name for name, it in world.objects.items() if it.exists]
    ] * 2


def test_a_rename_to_nothing_is_warned_of(load):
    warnings = load(PLACES, GAME + "renamed: {gong: bel}").warnings
    assert "Nothing is called 'bel' now. Did you mean 'bell'?" in [found.message for found in warnings]
