"""`waypoints check`: loads a game, its translations and its playthroughs, and reports every problem."""

from pathlib import Path

from fsm import Problems
from waypoints.cli.common import GameArgument, TrustOption, load
from waypoints.core.loading.translations import catalogues
from waypoints.features.built_in import load_game
from waypoints.frontends.terminal.output import counted, write, write_problems
from waypoints.tools.check import inspect_game
from waypoints.tools.check.text import check_text
from waypoints.tools.playthroughs.script import load_playthroughs


def check(game: GameArgument = Path(), trust: TrustOption = False) -> None:
    """Find mistakes in a game, its art, translations and playthroughs, and warn of what can never happen."""
    loaded = load(game, trust)
    problems = Problems()
    for warning in loaded.warnings:
        problems.warn(warning.place, warning.message)
    inspect_game(loaded, problems)
    for language in catalogues(loaded.folder) if not problems.failed else ():
        # Its plug-ins, if it has any, were trusted a moment ago.
        check_text(load_game(loaded.folder, trust=True, language=language), problems)
    playthroughs = load_playthroughs(loaded, problems=problems)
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
