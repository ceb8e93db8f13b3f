"""What `waypoints check` looks at beyond loading: slower checks, of files, letters and lines of sight."""

from fsm.source.problems import Problems
from waypoints.checks.files import check_files, check_text
from waypoints.checks.sight import check_sight
from waypoints.game.definitions import Game

__all__ = ["check_text", "inspect_game"]


def inspect_game(game: Game, problems: Problems) -> None:
    check_files(game, problems)
    if not problems.failed:
        check_text(game, problems)
        check_sight(game, problems)
