"""A pytest plug-in that collects playthrough files as tests, and provides the `play_game` fixture."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import Any

import pytest

from fsm import LoadError, fold
from waypoints.core.loading.game_folder import entries, game_files
from waypoints.core.printable_text import printable
from waypoints.features.built_in import load_game
from waypoints.features.game import Game
from waypoints.features.world import World
from waypoints.tools.playthroughs.running import PlaythroughFailed, run_playthrough
from waypoints.tools.playthroughs.script import load_playthroughs

_GAMES = pytest.StashKey[Callable[[Path], Game]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("waypoints")
    group.addoption("--trust-games", action="store_true", help="Run the Python plug-ins of games.")
    group.addoption("--through-saves", action="store_true", help="Save and load after each playthrough step.")


def pytest_configure(config: pytest.Config) -> None:
    load: Callable[[Path], Game] = cache(partial(load_game, trust=config.getoption("trust_games")))
    config.stash[_GAMES] = load


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    folder = file_path.parent
    is_playthrough = fold(folder.name) == "playthroughs" and fold(file_path.suffix) in (".yaml", ".yml")
    if is_playthrough and game_files(folder.parent) and file_path in entries(folder):
        return PlaythroughFile.from_parent(parent, path=file_path)
    return None


class PlaythroughFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield PlaythroughTest.from_parent(self, name=self.path.stem)


class PlaythroughTest(pytest.Item):
    def runtest(self) -> None:
        game = self.config.stash[_GAMES](self.path.parent.parent)
        for playthrough in load_playthroughs(game, [self.path]):
            run_playthrough(game, playthrough, through_saves=self.config.getoption("through_saves"))

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, LoadError | PlaythroughFailed):
            return printable(str(excinfo.value))
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"playthrough {self.name}"


@pytest.fixture
def play_game(request: pytest.FixtureRequest) -> Callable[..., World]:
    """Gives a started world of a demo, or of a game whose path starts at the test's own folder."""

    def play(game: str | PathLike[str] = ".", **options: Any) -> World:
        beside = request.path.parent / game
        load = request.config.stash[_GAMES]
        return World(load(beside if beside.exists() else Path(game)), **options).start()

    return play
