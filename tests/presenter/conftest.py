import pytest

from tests.presenter.player import Player


@pytest.fixture
def player(load, tmp_path):
    return lambda *args, **kwargs: Player(load(*args, **kwargs), tmp_path / "saves")
