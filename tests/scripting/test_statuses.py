"""`fully_open` and `fully_closed`."""

import json

import pytest

from tests.games import said
from waypoints import Budget, Question, Verdict, World, prove
from waypoints.saves import capture, resume
from waypoints.saves.document import parse_save


def status(world):
    return world.evaluate("gate.fully_open"), world.evaluate("gate.fully_closed")


@pytest.mark.parametrize("kind", ["door", "mover"])
def test_both_are_false_during_travel(level, kind):
    watcher = "machines: {m: {states: {s: {when: {gate.fully_open: t}}, t: {do: {say: Open.}}}}}"
    world = level(f"gate: {{kind: {kind}, takes: 1s}}", watcher)
    seen = [status(world)]
    for _ in range(2):
        world.click("gate")
        seen.append(status(world))
        world.advance(1000)
        seen.append(status(world))
    assert seen == [(False, True), (False, False), (True, False), (False, False), (False, True)]
    assert said(world) == ["Open."]


def test_they_follow_how_it_starts_and_a_travel_of_no_time(level):
    world = level("gate: {kind: door, is_open: true}")
    assert status(world) == (True, False)
    world.click("gate")
    assert status(world) == (False, True)


@pytest.mark.parametrize(("milliseconds", "expected"), [(500, (False, False)), (1000, (True, False))])
def test_they_are_right_in_a_save_that_lacks_them(level, milliseconds, expected):
    world = level("gate: {kind: door, takes: 1s}\nspare: {kind: door}")
    world.click("gate")
    world.advance(milliseconds)
    save = json.loads(capture(world).text())
    assert "starts" not in save["objects"]["hall/spare"]
    assert "plugins" not in save
    assert status(resume(World(world.game), parse_save(json.dumps(save)))) == expected


@pytest.mark.parametrize("action", ["end: won", "destroy: gate"])
def test_a_travel_that_is_cut_short_leaves_both_false(level, action):
    world = level("gate: {kind: door, takes: 1s}")
    world.click("gate")
    world.perform(action)
    assert status(world) == status(resume(World(world.game), capture(world))) == (False, False)


def test_an_objects_own_property_keeps_the_name(level):
    world = level("gate: {kind: door, properties: {fully_open: 7}}")
    world.click("gate")
    assert status(world) == (7, False)


def test_a_proof_follows_them(level):
    rule = "triggers: {t: {on: bell.clicked, if: CONDITION, do: {end: won}}}"
    for condition, verdict in (
        ("gate.fully_open", "PROVED"),
        ("gate.fully_open and gate.fully_closed", "REFUTED"),
    ):
        world = level("gate: {kind: door, takes: 1s}\nbell: {}", rule.replace("CONDITION", condition))
        assert prove(world.game, Question(), Budget(20)).verdict is Verdict[verdict]
