import pytest

from tests.games import GAME
from waypoints import Budget, Question, prove


@pytest.fixture
def proof(load):
    """The proof of a hall."""

    def make(hall, game=GAME, seconds=120, files=None, **question):
        return prove(load(hall, game, files), Question(**question), Budget(seconds))

    return make
