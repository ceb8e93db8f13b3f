"""From a folder to a checked `Game`: read the files, declare every name, then resolve every reference."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path

from fsm.source.problems import Problems
from waypoints.core.loading.game_folder import find_game
from waypoints.core.loading.plugins import Trust
from waypoints.game.definitions import Game
from waypoints.loading.building import build_game
from waypoints.loading.drafts import read_draft
from waypoints.loading.lint import warn_of_the_impossible


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Loading makes millions of objects that last. Searching them for garbage would take 40% of its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_collector_paused()
def load_game(game: str | PathLike[str], *, trust: Trust = False, language: str = "") -> Game:
    """Load a folder, or a demo by its name. Raises LoadError, which lists every problem.

    A game's Python plug-ins run only if `trust` is true, or is a function that says so for its folder.
    Its text is in `language`, such as "de", if it has that translation.
    """
    problems = Problems()
    draft = read_draft(find_game(Path(game)), trust, language, problems)
    loaded = build_game(draft, problems)
    problems.raise_errors()
    warn_of_the_impossible(loaded, draft, problems)
    return replace(loaded, warnings=tuple(problems))
