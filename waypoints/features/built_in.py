"""Lists the built-in features, and loads a game with them."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from blackboard.clock import NOW, SERIAL
from fsm import built_in_actions
from fsm.context import DRAWS
from fsm.types import VARIABLES
from waypoints.core.extensions import Extensions
from waypoints.core.loading.game_folder import find_game
from waypoints.core.loading.keys import GameSpec
from waypoints.core.loading.pipeline import load_with
from waypoints.core.loading.plugins import Trust
from waypoints.core.progress import PROGRESS_SLOTS
from waypoints.features import (
    chapters,
    characters,
    clicking,
    conversations,
    cutscenes,
    devices,
    endings,
    gaze,
    inventory,
    journal,
    machines,
    movement,
    objects,
    plans,
    positions,
    prefabs,
    presentation,
    puzzles,
    reporting,
    scenes,
    speech,
    stims,
    theme,
    triggers,
    wiring,
)
from waypoints.features.game import Game

# Each may import those before it, and use their loaders and services.
_FEATURES = (
    scenes,
    objects,
    movement,
    wiring,
    stims,
    triggers,
    machines,
    clicking,
    inventory,
    chapters,
    endings,
    reporting,
    devices,
    journal,
    puzzles,
    plans,
    theme,
    positions,
    prefabs,
    presentation,
    characters,
    gaze,
    speech,
    conversations,
    cutscenes,
)


# These names came after release 0.1.0. A plug-in may already use them, so its own entry wins.
_ACTIONS_THAT_YIELD = (
    "cancel",
    "complete",
    "cutscene",
    "learn",
    "music",
    "pause",
    "resume",
    "talk",
    "unlock_topic",
    "walk",
)
_FUNCTIONS_THAT_YIELD = "completed", "in_state", "knows", "looking_at", "topic_unlocked"


def built_in_extensions() -> Extensions:
    extensions = Extensions()
    extensions.keys["game"].append(GameSpec)
    extensions.slots.extend([NOW, SERIAL, DRAWS, VARIABLES, *PROGRESS_SLOTS])
    extensions.actions.include(built_in_actions.ACTIONS)
    extensions.functions.include(built_in_actions.FUNCTIONS)
    for feature in _FEATURES:
        feature.register(extensions)
    extensions.actions.replaceable.update(_ACTIONS_THAT_YIELD)
    extensions.functions.replaceable.update(_FUNCTIONS_THAT_YIELD)
    return extensions


def load_game(game: str | PathLike[str], *, trust: Trust = False, language: str | Sequence[str] = "") -> Game:
    """Load a folder, or a demo by its name. Raises LoadError, which lists every problem.

    A game's Python plug-ins run only if `trust` is true, or is a function that returns true for the game's
    folder. The text is in `language`, such as "de", if the game has that translation. If `language` is a
    list, the first one that the game has is taken.
    """
    languages = list(filter(None, [language] if isinstance(language, str) else language))
    return load_with(built_in_extensions(), Game, find_game(Path(game)), trust, languages)
