"""`waypoints check`: loads a game, its translations and its playthroughs, and reports every problem."""

from pathlib import Path

from fsm import Problems
from waypoints.cli.common import GameArgument, TrustOption, load
from waypoints.frontends.terminal.output import counted, write, write_problems
from waypoints.tools.check import check_everything


def check(game: GameArgument = Path(), trust: TrustOption = False) -> None:
    """Find mistakes in a game, its art, translations and playthroughs, and warn of what can never happen."""
    loaded = load(game, trust)
    playthroughs = check_everything(loaded, problems := Problems())
    write_problems(problems, err=False)
    counts = {
        "scene": len(loaded.scenes),
        "waypoint": len(loaded.waypoints),
        "machine": len(loaded.machines),
        "playthrough": len(playthroughs),
        "warning": len(problems),
    }
    summary = ", ".join(counted(count, noun) for noun, count in counts.items())
    write(f"{loaded.title} is valid: {summary}.", "green")
