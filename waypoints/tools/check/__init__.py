"""The checks that are too slow for every load, and that `waypoints check` adds: of files, text and sight."""

from fsm import Problems
from waypoints.features.game import Game
from waypoints.tools.check.files import check_files, check_text
from waypoints.tools.check.sight import check_sight


def inspect_game(game: Game, problems: Problems) -> None:
    check_files(game, problems)
    if not problems.failed:
        check_text(game, problems)
        check_sight(game, problems)
