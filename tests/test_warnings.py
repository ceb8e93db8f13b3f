import pytest

from tests.games import PLACES, hall_with

BARE = "start: hall/a\n"
GATE = PLACES.replace("objects:\n", "objects:\n  gate: {kind: door, locked: true, joins: [a, b]}\n")


@pytest.mark.parametrize(
    ("hall", "game", "warning"),
    [
        (
            hall_with("m: {states: {s: , lost: {then: s}}}"),
            "",
            "hall.yaml:2:21: warning: Nothing leads to the state 'lost'",
        ),
        (
            PLACES + "  island: {links: {to: a, one_way: true}}",
            "",
            "hall.yaml:8:3: warning: Nothing leads to the waypoint 'hall/island'",
        ),
        (
            hall_with("m: {states: {s: {on: {ping: s}}}}"),
            "events: {ping: }",
            "game.yaml:2:10: warning: Nobody sends the event 'ping'",
        ),
        (
            hall_with("m: {states: {s: {do: {send: ping}}}}"),
            "events: {ping: }",
            "Nobody hears the event 'ping'",
        ),
        (
            hall_with("m: {states: {s: {on: {bell.clicked: s}}}}").replace("[bell, ", "["),
            "",
            "hall.yaml:2:25: warning: Nothing enables 'hall/bell'",
        ),
        (hall_with("m: {states: {s: {on: {arrive.end: s}}}}"), "", "never hears 'arrive.end'"),
        (hall_with("m: {states: {s: {then: [do: [say: Hi], to: s]}}}"), "", "This is never tried"),
        (hall_with("m: {states: {s: {then: [if: true, to: s]}}}"), "", "does not guard the transition below"),
        (PLACES.replace("at: [-2, 3, 0], ", ""), "", "'hall/b' is on the same spot as 'hall/a'"),
        (PLACES.replace("shape: box", "color: red", 1), "", "has a colour, but no 'shape'"),
        (PLACES + "triggers: {t: {do: {say: Hi}}}", "", "Nothing can make the trigger 'hall/t' fire"),
        (
            PLACES.replace("bell: {", "bell: {emits: heat, "),
            "stims: {heat: }",
            "Nothing responds to the stim 'heat'",
        ),
        (
            PLACES.replace("bell: {", "bell: {resists: heat, "),
            "stims: {heat: }",
            "Nothing emits the stim 'heat'",
        ),
        (PLACES, "endings: {won: }", "No 'end' action leads to the ending 'won'"),
        (
            PLACES.replace("bell: {shape: box", "bell: {use: stairs, size: 2"),
            "",
            "'size' does not change",
        ),
        (GATE, "", "hall.yaml:2:9: warning: Nothing unlocks the door 'hall/gate'"),
        (
            GATE.replace("bell: {", "bell: {outputs: {on: clicked, target: gate, input: open}, "),
            "",
            "unlocks",
        ),
        (PLACES, "items: {key: }", "Nothing gives the item 'key'"),
    ],
)
def test_what_can_never_happen(load, hall, game, warning):
    [found] = load(hall, BARE + game).warnings
    assert warning in str(found)


@pytest.mark.parametrize(
    ("written", "instead"),
    [
        ("bell: {", "bell: {outputs: {on: clicked, target: ga*, input: Unlock}, "),
        ("bell: {", "bell: {on: {self.clicked: {fire: {target: gate, input: unlock}}}, "),
        (", joins: [a, b]", ""),
        ("locked: true", "locked: true, is_open: true"),
    ],
)
def test_a_locked_door_that_can_open_or_leads_nowhere_draws_no_warning(load, written, instead):
    assert written in GATE
    assert load(GATE.replace(written, instead), BARE).warnings == ()


def test_a_waypoint_reached_by_an_action_draws_no_warning(load):
    machine = "m: {states: {s: {do: {random: [[teleport: x], [link: {from: y, to: x}]]}}}}"
    assert load(hall_with(machine) + "  x: {at: [1, 0, 0]}\n  y: {at: [2, 0, 0]}\n", BARE).warnings == ()


@pytest.mark.parametrize("name", ["scenes/yard.yaml.txt", "scenes/outside/yard.yaml", "playthrough/p.yaml"])
def test_a_file_that_looks_like_a_scene_but_is_not_read(load, name):
    [found] = load(PLACES, BARE, files={name: ""}).warnings
    assert "not read" in found.message
