from pathlib import Path

from fsm.source.problems import Problems
from waypoints.cli.common import GameArgument, TrustOption, load
from waypoints.playthroughs import load_playthroughs
from waypoints.terminal.output import counted, write, write_problems


def check(game: GameArgument = Path(), trust: TrustOption = False) -> None:
    """Find mistakes in a game and its playthroughs, and warn about what can never happen."""
    loaded = load(game, trust)
    write_problems(loaded.warnings, err=False)
    problems = Problems()
    playthroughs = load_playthroughs(loaded, problems=problems)
    write_problems(problems, err=False)
    counts = {
        "scene": len(loaded.scenes),
        "waypoint": len(loaded.waypoints),
        "machine": len(loaded.machines),
        "playthrough": len(playthroughs),
        "warning": len(loaded.warnings) + len(problems),
    }
    write(
        f"{loaded.title} is valid: {', '.join(counted(count, noun) for noun, count in counts.items())}.",
        "green",
    )
