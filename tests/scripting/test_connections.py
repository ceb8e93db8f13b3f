import pytest

from tests.games import GAME, said
from tests.scripting.helpers import on_ping, outputs
from waypoints import RunError

TALLY = "\ntally: {kind: counter}"


def button(*connections):
    return f"switch: {{kind: button, outputs: [{', '.join(f'{{on: pressed, {c}}}' for c in connections)}]}}"


@pytest.mark.parametrize("target", ["lamps", "lamp_*", "hall/lamp_?", "[lamp_a, lamps]"])
def test_one_button_reaches_many_targets_once_each(level, target):
    lamps = "\nlamp_a: {kind: light, groups: lamps, parts: {bulb: }}\nlamp_b: {kind: light, groups: lamps}"
    world = level(
        button(f"target: {target if '[' in target else repr(target)}, input: toggle")
        + lamps
        + "\nother: {kind: light}"
    )
    world.click("switch")
    assert world.evaluate("not lamp_a.lit and not lamp_b.lit and other.lit")


def test_an_event_goes_to_machines_then_triggers_then_connections_then_rules(level):
    world = level(
        """
        switch:
          kind: button
          sends: ping
          on: {self.clicked: {say: object}, ping: {say: sends}, self.pressed: {say: input}}
        """,
        """
        rules: {r: {on: switch.clicked, do: {say: rule}}}
        triggers: {t: {on: switch.clicked, do: {say: trigger}}}
        machines: {m: {states: {s: {on: {switch.clicked: {do: {say: machine}}}}}}}
        """,
    )
    world.click("switch")
    assert said(world) == ["machine", "trigger", "object", "rule", "sends", "input"]


def test_times_is_spent_only_when_the_connection_fires(level):
    world = level(
        button("target: tally, input: add, times: 2, if: power") + TALLY, on_ping("set: power = true")
    )
    world.click("switch")
    world.send("ping")
    for _ in range(3):
        world.click("switch")
    assert outputs(world, "tally") == ["changed 1", "changed 2"]


def test_delays_overlap_and_carry_the_value_from_when_they_fired(level):
    world = level(
        button("target: tally, input: set, value: n + 1, after: 100ms") + TALLY, on_ping("set: n += 5")
    )
    world.click("switch")
    world.advance(40)
    world.send("ping")
    world.click("switch")
    world.advance(60)
    assert outputs(world, "tally") == ["changed 1"]
    world.advance(40)
    assert outputs(world, "tally") == ["changed 6"]


def test_a_delayed_input_arrives_though_its_sender_destroyed_itself(level):
    world = level(button("target: tally, input: add, after: 1s", "target: self, input: destroy") + TALLY)
    world.click("switch")
    assert not world.objects["hall/switch"].exists
    world.advance(1000)
    assert world.evaluate("tally.value") == 1


def test_cancel_pending_drops_only_the_objects_own_delayed_sends(level):
    switch = button("target: tally, input: add, after: 1s", "target: self, input: cancel_pending")
    world = level(switch + TALLY, on_ping("fire: {target: [tally], input: add, value: 10, after: 1s}"))
    world.send("ping")
    world.click("switch")
    world.advance(5000)
    assert world.evaluate("tally.value") == 10


def test_a_values_type_is_followed_through_relays(level):
    world = level("""
        last: {kind: relay, on: {self.triggered: {say: "{event.value + '!'}"}}}
        middle: {kind: relay, outputs: {on: triggered, target: last, input: trigger, value: event.value}}
        first: {kind: relay, outputs: {on: triggered, target: middle, input: trigger, value: event.value}}
        bell: {outputs: {on: used(key), target: first, input: trigger, value: word}}
        giver: {on: {self.clicked: {give: [key, coin]}}}
    """)
    world.click("giver")
    world.use("coin", "bell")
    world.use("key", "bell")
    assert said(world) == ["hello!"]


def test_a_values_type_is_followed_through_any_number_of_relays(level):
    passes_on = "kind: relay, outputs: {{on: triggered, target: r{}, input: trigger, value: event.value}}"
    chain = [f"r{number}: {{{passes_on.format(number - 1)}}}" for number in range(1, 41)]
    last = """r0: {kind: relay, on: {self.triggered: {say: "{event.value + '!'}"}}}"""
    bell = "bell: {outputs: {on: clicked, target: r40, input: trigger, value: word}}"
    world = level("\n".join([last, *chain, bell]))
    world.click("bell")
    assert said(world) == ["hello!"]


def test_a_zero_delay_loop_is_named_and_changes_nothing(level):
    world = level(
        button("target: tally, input: add", "target: tick, input: trigger")
        + TALLY
        + "\ntick: {kind: relay, outputs: {on: triggered, target: tock, input: trigger}}"
        + "\ntock: {kind: relay, outputs: {on: triggered, target: tick, input: trigger}}"
    )
    before = world.snapshot()
    with pytest.raises(RunError, match=r"hall\.yaml:\d+:\d+: this never comes to rest") as caught:
        world.click("switch")
    assert "object/hall/tick sends input.trigger to object/hall/tock" in str(caught.value)
    assert "object/hall/tock sends input.trigger to object/hall/tick" in str(caught.value)
    assert world.snapshot() == before


def test_a_chapters_objects_start_afresh(level):
    game = GAME.replace("start: hall/a", "chapters: {day: hall/a}")
    world = level(
        """
        clock: {kind: timer, every: 100ms, running: true, chapter: day,
                outputs: {on: ticked, target: tally, input: add, times: 1}}
        tally: {kind: counter}
        """,
        on_ping("chapter: day"),
        game=game,
    )
    world.advance(350)
    world.send("ping")
    world.advance(99)
    assert world.evaluate("tally.value") == 1
    world.advance(1)
    assert world.evaluate("tally.value") == 2
