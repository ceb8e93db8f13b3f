"""What `waypoints check` looks at beyond loading: slower checks, of files, letters and lines of sight."""

from fsm.source.problems import Problems
from waypoints.features.game import Game
from waypoints.tools.check.files import check_files, check_text
from waypoints.tools.check.sight import check_sight

__all__ = ["check_text", "inspect_game"]


def inspect_game(game: Game, problems: Problems) -> None:
    check_files(game, problems)
    if not problems.failed:
        check_text(game, problems)
        check_sight(game, problems)
