"""The studio's blackboard, debugger and prover."""

import asyncio

import pytest

from tests.games import PLACES, hall_with, waypoints
from tests.studio.desk import hall
from waypoints.tools.studio.yaml_text.data import CannotEdit

CLOCKWORK = hall_with(
    "m: {states: {s: {after: {2s: {do: {send: bump(by=3)}, to: t}}}, t: {on: {ping: {if: power, to: s}}}}}"
)
ONE_WAY = (
    PLACES.replace("links: [c]", "links: {to: c, one_way: true}")
    + "triggers: {t: {on: bell.clicked, do: {end: won}}}"
)


def tick_until(it, holds):
    while not holds():
        it.studio.playing.exchange([["tick", 0.05, True], *[["faded"]] * bool(it.studio.playing.world.move)])


def test_a_timer_is_changed_and_the_trace_leads_to_the_lines(desk):
    it = desk(CLOCKWORK)
    [(_, timer, left, _)] = it.live(0, board="")["board"]["timers"]
    it.set_timer(timer, 500)
    assert (left, it.command("step"), it.command("send: ping")) == (2000, "Stepped to 500 ms.", "Done.")
    live = it.live(0, "hall/m", "object", "hall/bell", "")
    assert (live["active"], live["board"]["sent"]["bump"], live["status"][0]) == (
        ["t"],
        "bump(by=3)",
        "The object hall/bell is clickable.",
    )
    text = it.text("scenes/hall.yaml").splitlines()[1]
    pointed = [
        text[line["place"]["column"] - 1 :][:5]
        for line in live["trace"]
        if "took" in line["text"] or "refused" in line["text"]
    ]
    assert pointed == ["{do: ", "ping:"]


def test_events_and_wiring_name_those_who_take_part(desk):
    it = desk(
        CLOCKWORK.replace(
            "bell: {", "bell: {kind: button, outputs: {on: pressed, target: lever, input: hide}, "
        )
    )
    events = {found["name"]: found for found in it.events()}
    assert (events["bump"]["fields"], events["bump"]["senders"][0]["who"], events["pong"]["listeners"]) == (
        {"by": "a whole number"},
        "machine/hall/m",
        [],
    )
    assert [(found["who"], found["does"]) for found in it.users("hall/lever")] == [
        ("waypoint/hall/a", "names it"),
        ("object/hall/bell", "gives it 'hide'"),
    ]
    assert it.scene("hall")["wires"] == [("hall/bell", "hall/lever")]
    inputs = (
        set(it.complete(hall("objects", "bell"), "input", {"target": targets}))
        for targets in (["self"], ["self", "lever"])
    )
    assert next(inputs) - next(inputs) == {"press", "lock", "unlock"}


def test_a_recording_leaves_out_what_was_rewound_and_refuses_what_no_player_could_do(desk, folder):
    it = desk(ONE_WAY)
    for verb, name in (("go", "b"), ("go", "c")):
        getattr(it.world, verb)(name)
        it.command("at('a')")
        it.studio.playing.exchange([])
    it.command("rewind")
    it.move(hall("waypoints", "b"), (1, 1, 0))
    it.world.go("a")
    it.world.click("bell")
    assert "go: c" not in it.text(it.record("mine"))
    assert "1 passed" in waypoints("test", folder).stdout
    it.restart()
    it.command("give: key")
    with pytest.raises(CannotEdit, match="changed by hand"):
        it.record("other")


def test_a_soft_lock_is_found_and_replayed_and_a_proof_goes_out_of_date(desk):
    it = desk(ONE_WAY)
    it.prove("ending")
    it.studio.proof.result.result(60)
    assert it.live(0)["proof"]["plays"][0] == {"ending": "", "steps": ["go hall/b", "go hall/c"]}
    it.replay("")
    tick_until(it, lambda: it.live(0)["paused"])
    assert it.world.here == "hall/c"
    it.link("hall/c", "hall/a")
    assert it.live(0)["proof"]["isOutdated"]
    with pytest.raises(CannotEdit, match="Prove it again"):
        it.replay("")


def test_a_proof_is_stopped(demo):
    it = demo("low_water")
    it.prove("ending")
    it.prove("stop")
    it.studio.proof.result.exception(60)
    assert it.live(0)["proof"]["headline"] == "Stopped."


def test_play_starts_from_any_waypoint_with_what_a_player_would_have(desk):
    gate = "machines: {take: {use: pickup, with: {object: bell, item: key, do: {link: {from: a, to: d}}}}}\n"
    it = desk(gate + PLACES + "  d:\n  e:\n")
    asyncio.run(it.play_from("hall/d"))
    assert (it.world.here, it.world.items) == ("hall/d", ["key"])
    assert asyncio.run(it.play_from("hall/e")).startswith("No play reaches it")
    assert (it.world.here, it.world.items) == ("hall/e", [])
