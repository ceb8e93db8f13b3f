"""Copies the files of a game that play reads, and works out ahead what its hints need."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from fsm import Problems
from waypoints.core.confinement import LEADS_OUTSIDE, leads_outside
from waypoints.core.loading.game_folder import game_files, yaml_files
from waypoints.core.loading.translations import catalogues
from waypoints.core.precomputed import Recording
from waypoints.features.game import Game
from waypoints.prover.budget import Budget
from waypoints.prover.hint_map import HINT_MAP
from waypoints.prover.queries import make_hint_map
from waypoints.prover.searching import NotFound

_SECONDS_FOR_HINTS = 180


def copy_game(game: Game, folder: Path) -> None:
    """The author's notes, source art and playthroughs are left out."""
    own = [*game_files(game.folder), *catalogues(game.folder).values()]
    for subfolder in ("scenes", "machines", "prefabs"):
        own += yaml_files(game.folder, subfolder, Problems()).values()
    for source in (*own, *game.assets.as_named):
        if leads_outside(game.folder, source):
            raise OSError(None, LEADS_OUTSIDE, str(source))
        copy = folder / os.path.relpath(source, game.folder)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)


def hint_answers(game: Game, warn: Callable[[str], object]) -> bytes:
    """Precomputed answers that hold the game's hint map, if it has hints and one can be made."""
    answers = Recording({game.folder.resolve(): "/game"})
    try:
        if game.gives_hints:
            answers.add(HINT_MAP, make_hint_map(game, Budget(_SECONDS_FOR_HINTS)))
    except NotFound as cause:
        warn(f"Hints could not be worked out ahead, because {cause}. In a browser, there will be none.")
    return answers.dumps()
