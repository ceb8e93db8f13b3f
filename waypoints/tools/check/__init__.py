"""The checks that are too slow for every load, and that `waypoints check` adds: of files, text and sight."""

from fsm import Problems
from waypoints.core.loading.translations import catalogues
from waypoints.features.built_in import load_game
from waypoints.features.game import Game
from waypoints.tools.check.files import check_files
from waypoints.tools.check.sight import check_sight
from waypoints.tools.check.text import check_text
from waypoints.tools.playthroughs.script import Playthrough, load_playthroughs


def inspect_game(game: Game, problems: Problems) -> None:
    check_files(game, problems)
    if not problems.failed:
        check_text(game, problems)
        check_sight(game, problems)


def check_everything(game: Game, problems: Problems) -> list[Playthrough]:
    """Checks a game and its translations, and returns its playthroughs. Raises LoadError on any error."""
    for warning in game.warnings:
        problems.warn(warning.place, warning.message)
    inspect_game(game, problems)
    for language in catalogues(game.folder) if not problems.failed else ():
        # Any plug-ins were trusted when the game was loaded.
        check_text(load_game(game.folder, trust=game.has_plugins, language=language), problems)
    return load_playthroughs(game, problems=problems)
