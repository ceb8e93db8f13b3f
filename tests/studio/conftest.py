import shutil

import pytest

from tests.games import ROOT, write_game
from tests.studio.desk import Desk


@pytest.fixture
def open_folder(tmp_path):
    opened = []

    def open_it(folder):
        opened.append(Desk(folder, tmp_path / f"site {len(opened)}"))
        return opened[-1]

    yield open_it
    for desk in opened:
        desk.studio.close()


@pytest.fixture
def desk(folder, open_folder):
    """Opens a game that is written as for `write_game`."""
    return lambda *args, **kwargs: open_folder(write_game(folder, *args, **kwargs))


@pytest.fixture
def demo(folder, open_folder):
    return lambda name: open_folder(shutil.copytree(ROOT / "scenes" / name, folder))
