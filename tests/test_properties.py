"""What holds in any game, under any input."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackboard import Undone, board
from tests.games import ROOT, python
from tests.random_games import attempt, random_inputs, write_random_game
from waypoints import Refused, RunError, Stage, World, load_game

SEEDS = st.integers(0, 10**6)
pytestmark = pytest.mark.usefixtures("short_cascades")


@pytest.fixture(scope="module")
def short_cascades():
    """Random games loop often, and finding that out at the real limit is slow."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(board, "DELIVERIES", 500)
        yield


@pytest.fixture(scope="module")
def new_game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("random")
    return lambda seed: load_game(write_random_game(folder, seed))


def watched(game, **options):
    world, records = World(game, **options), []
    world.trace.watch(records.append)
    return world, records


def assert_consistent(world):
    assert sorted(name for name, waypoint in world.waypoints.items() if waypoint.shown) == world.shown
    loaded = {world.registry[key] for key in world.registry.find("object/*", loaded=True)}
    assert loaded == {
        thing for thing in world.objects.values() if thing.exists and thing.scene in world.loaded
    }
    if world.move or not world.here:
        assert world.shown == world.interactables == world.choices == []
    else:
        here = world.waypoints[world.here]
        machines = (machine for machine in world.game.machines.values() if machine.home == world.here)
        locked = any(world.machines[m.name].state in m.locking_states for m in machines)
        assert world.shown == ([] if locked else here.links())


@given(SEEDS)
@settings(max_examples=60)
def test_spamming_a_paced_world_changes_nothing(new_game, seed):
    game = new_game(seed)
    (calm, calm_records), (spammed, records) = watched(game, seed=seed), watched(game, seed=seed, paced=True)
    for step in random_inputs(seed):
        attempt(calm, *step)
        attempt(spammed, *step)
        assert_consistent(spammed)
        while spammed.move:
            before = spammed.snapshot()
            for method, *arguments in random_inputs(seed, 4):
                assert attempt(spammed, method, *arguments) == (None if method == "advance" else Refused)
            assert spammed.snapshot() == before
            attempt(spammed, "proceed")
            assert_consistent(spammed)
        assert spammed.snapshot() == calm.snapshot()
    assert records == calm_records
    # Begin, Continue, End: each once and in order, unless an error undoes the move.
    letters = "".join(
        r.stage[0] if isinstance(r, Stage) else "!" for r in records if isinstance(r, Stage | Undone)
    )
    assert re.fullmatch(r"(bce|(bc?)?!)*", letters)


@given(SEEDS)
@settings(max_examples=60)
def test_an_error_or_a_refusal_changes_nothing(new_game, seed):
    world = World(new_game(seed))
    for method, *arguments in random_inputs(seed):
        timer = world.board.clock.next()
        if method == "advance" and timer:
            arguments[0] = timer.due - world.now
        alone = [found.due for found in world.board.clock.pending()].count(timer and timer.due) == 1
        before, outcome = world.snapshot(), attempt(world, method, *arguments)
        if outcome and method != "advance":
            assert world.snapshot() == before
        elif outcome is RunError and alone:
            del before[f"timer:{timer.name}"]
            assert world.snapshot() == {**before, "clock:now": timer.due}
        assert_consistent(world)


@given(SEEDS)
@settings(max_examples=30)
def test_the_store_is_the_whole_state(new_game, seed):
    game = new_game(seed)
    world, records = watched(game, seed=seed)
    for step in random_inputs(seed, 30):
        copy, copy_records = watched(game, seed=seed)
        copy.restore(world.snapshot())
        records.clear()
        copy_records.clear()
        assert attempt(copy, *step) == attempt(world, *step)
        assert copy.snapshot() == world.snapshot()
        assert [r for r in copy_records if not isinstance(r, Undone)] == [
            r for r in records if not isinstance(r, Undone)
        ]


def test_random_games_do_exercise_moves_and_errors(new_game):
    outcomes, stages = [], 0
    for seed in range(20):
        world, records = watched(new_game(seed))
        outcomes += [attempt(world, *step) for step in random_inputs(seed)]
        stages += sum(isinstance(record, Stage) for record in records)
    assert min(outcomes.count(kind) for kind in (None, Refused, RunError)) > 5
    assert stages > 500


def test_the_trace_is_the_same_under_any_hash_seed(tmp_path):
    traces = {
        python("-m", "tests.random_games", tmp_path, cwd=ROOT, PYTHONHASHSEED=seed).stdout for seed in "012"
    }
    assert len(traces) == 1
    assert len(traces.pop().splitlines()) > 2000
