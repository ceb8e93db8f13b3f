"""A save of a random story game, at any moment of a random play, loads as exactly that world."""

import random

import pytest

from tests.prover.timed_games import FIRST_STORY, write_timed_game
from waypoints import RunError, World, capture, load_game, resume
from waypoints.saves.document import parse_save


@pytest.mark.parametrize("first", [FIRST_STORY, FIRST_STORY + 20])
def test_every_step_goes_through_a_save_unchanged(tmp_path, first):
    compared = 0
    for seed in range(first, first + 20):
        game, rng = load_game(write_timed_game(tmp_path / str(seed), seed)), random.Random(seed)
        try:
            world = World(game, seed=seed).start()
            for _ in range(40):
                if (inputs := world.possible_inputs()) and rng.random() < 0.6:
                    verb, arguments = rng.choice(inputs)
                    world.make(verb, *arguments)
                else:
                    world.advance(1)
                if world.ending:
                    break
                before, world = world.snapshot(), resume(World(game), parse_save(capture(world).text()))
                assert world.snapshot() == before, seed
                compared += 1
        except RunError:
            continue  # Some of these games have a mistake on purpose.
    assert compared > 200
