"""Loads the game again, on a thread of its own, whenever one of its files is saved."""

import threading
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue

import watchfiles

from fsm import LoadError, Problem, RunError, SourceLocation, fold
from waypoints.core.assets import FONTS, MODELS, PICTURES, SOUNDS, VIDEOS
from waypoints.features.game import Game
from waypoints.features.world import World

_SUFFIXES = (".yaml", ".yml", ".py", ".po", ".mo", ".bin", *FONTS, *PICTURES, *MODELS, *SOUNDS, *VIDEOS)


def is_part_of_the_game(folder: Path, file: str) -> bool:
    """Whether a change to this file matters. The hidden files and backups that editors leave do not."""
    parts = Path(file).parts[len(folder.parts) :]
    return fold(file).endswith(_SUFFIXES) and not any(part[0] in ".#~" for part in parts)


class Reloader:
    """Watches a game's folder. `load` is given the files that changed, and may raise LoadError."""

    def __init__(self, folder: Path, load: Callable[[set[Path]], Game]) -> None:
        self._folder = folder.resolve()
        self._load = load
        self._results: SimpleQueue[Game | LoadError] = SimpleQueue()
        self._stop, self._watching = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()
        self._watching.wait(2)

    def poll(self) -> Game | LoadError | None:
        return None if self._results.empty() else self._results.get()

    def close(self) -> None:
        self._stop.set()
        self._thread.join(2)

    def _matters(self, _: watchfiles.Change, file: str) -> bool:
        return is_part_of_the_game(self._folder, file) and fold(Path(file).parent.name) != "playthroughs"

    def _watch(self) -> None:
        unchecked: set[Path] = set()
        for changes in watchfiles.watch(
            self._folder,
            watch_filter=self._matters,
            debounce=400,
            stop_event=self._stop,
            rust_timeout=100,
            yield_on_timeout=True,
        ):
            self._watching.set()
            if not changes:
                continue
            unchecked |= {Path(file) for _, file in changes}
            try:
                World(game := self._load(unchecked)).start()  # A game that cannot start is broken too.
                self._results.put(game)
                unchecked = set()
            except RunError as error:
                self._fail(error.message, error.place)
            except LoadError as error:
                self._results.put(error)
            except Exception as error:  # A file may vanish as it is read. The next edit may mend that.
                self._fail(str(error))

    def _fail(self, message: str, place: SourceLocation | None = None) -> None:
        self._results.put(LoadError([Problem(place or SourceLocation(str(self._folder)), message)]))
