"""The checks that are too slow for every load, and that `waypoints check` adds: of files, text and sight."""

from fsm import Problems
from waypoints.features.game import Game
from waypoints.tools.check.files import check_files
from waypoints.tools.check.sight import check_sight
from waypoints.tools.check.text import check_text


def inspect_game(game: Game, problems: Problems) -> None:
    check_files(game, problems)
    if not problems.failed:
        check_text(game, problems)
        check_sight(game, problems)
