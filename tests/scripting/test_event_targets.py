"""Connections and `fire` with a target that comes from the event."""

import pytest

from tests.games import trace
from tests.scripting.helpers import existing
from waypoints import LoadError, World
from waypoints.saves import capture, resume
from waypoints.saves.document import parse_save

BUTTONS = """
left: {kind: button, groups: buttons, outputs: {on: pressed, target: gate, input: toggle}}
right: {kind: button, groups: buttons, outputs: {on: pressed, target: gate, input: toggle}}
"""


def locked(world):
    return [name for name in ("left", "right") if world.evaluate(f"{name}.locked")]


def test_the_events_object(level):
    rule = "triggers: {t: {on: buttons.pressed, do: {fire: {target: event.object, input: lock}}}}"
    world = level(BUTTONS + "gate: {kind: door}", rule)
    world.click("right")
    assert locked(world) == ["right"]
    assert not any("cause" in line for line in trace(world))


@pytest.mark.parametrize(
    ("connection", "trigger"),
    [
        ("outputs: {on: fully_opened, target: event.cause, input: lock, after: 1s}", ""),
        ("", "triggers: {t: {on: gate.opened, do: [wait: 2s, fire: {target: event.cause, input: lock}]}}"),
    ],
)
def test_the_cause_outlasts_travel_waits_and_saves(level, connection, trigger):
    world = level(BUTTONS + f"gate: {{kind: door, takes: 1s, {connection}}}", trigger)
    world.click("left")
    for _ in range(2):
        world = resume(World(world.game), parse_save(capture(world).text()))
        world.advance(1000)
    assert locked(world) == ["left"]


def test_what_an_object_listens_to_is_the_cause_of_its_answer(level):
    world = level("""
        left: {kind: button}
        right: {kind: button}
        gate:
          kind: door
          listens: {left.pressed: {input: open, after: 1s}}
          outputs: {on: opened, target: event.cause, input: lock}
    """)
    world.click("left")
    world = resume(World(world.game), parse_save(capture(world).text()))
    world.advance(1000)
    assert locked(world) == ["left"]


def test_nothing_is_fired_if_the_player_was_the_cause_or_the_cause_lacks_the_input(level):
    gate = "gate: {kind: door, outputs: [{on: opened, target: event.cause, input: lock}]}\n"
    world = level(BUTTONS + gate + "rope: {outputs: {on: clicked, target: gate, input: open}}")
    for name in ("gate", "gate", "rope"):
        world.click(name)
    lines = " ".join(trace(world))
    assert ("it is not an object" in lines, "it has no input 'lock'" in lines, locked(world)) == (
        True,
        True,
        [],
    )


@pytest.mark.parametrize("field", ["cause", "source"])
def test_a_stims_source(level, field):
    world = level(f"""
        torch: {{on: {{self.clicked: {{emit: {{stim: heat, to: ice}}}}}}}}
        ice: {{responds: {{heat: {{fire: {{target: event.{field}, input: destroy}}}}}}}}
    """)
    world.click("torch")
    assert existing(world) == ["ice"]


def test_own_inputs_own_outputs_and_sent_events_have_causes(level):
    world = level("""
        one: {outputs: {on: clicked, target: trap, input: spring}}
        two: {sends: ping}
        trap:
          announces: {sprung: }
          inputs: {spring: {announce: sprung}}
          outputs: {on: sprung, target: event.cause, input: destroy}
          on: {ping: {fire: {target: event.cause, input: destroy}}}
    """)
    world.click("one")
    world.click("two")
    assert existing(world) == ["trap"]


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("{s: {do: {fire: {target: event.cause, input: lock}}}}", "only in what answers an event"),
        ("{s: {on: {ping: {do: {fire: {target: event.object, input: lock}}}}}}", "not an object that this"),
        ("{s: {on: {gate.opened: {do: {fire: {target: event.caus, input: lock}}}}}}", "'event.cause'?"),
        (
            "{s: {on: {left.pressed: {do: {fire: {target: event.object, input: open}}}}}}",
            "No object that 'event.object' can be here has the input 'open'.",
        ),
        ("{s: {on: {gate.opened: {do: {fire: {target: event.cause, input: lok}}}}}}", "Did you mean 'lock'?"),
        (
            "{s: {on: {gate.opened: {do: {fire: {target: event.cause, input: lock, value: 1}}}}}}",
            "takes no value",
        ),
    ],
)
def test_a_wrong_target_is_explained(level, rule, message):
    with pytest.raises(LoadError, match=r"hall\.yaml:\d+:\d+") as error:
        level(BUTTONS + "gate: {kind: door}", f"machines: {{m: {{states: {rule}}}}}")
    assert message in str(error.value)
