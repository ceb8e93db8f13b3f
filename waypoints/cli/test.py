import time
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from blackboard import Record
from waypoints.cli.common import FAILED, INVALID, GameArgument, TraceOption, TrustOption, load
from waypoints.playthroughs import PlaythroughFailed, load_playthroughs, run_playthrough
from waypoints.playthroughs.coverage import KINDS, Coverage
from waypoints.playthroughs.junit import Outcome, write_junit
from waypoints.terminal.output import counted, write, write_problems


def test(
    game: GameArgument = Path(),
    files: Annotated[list[Path] | None, typer.Argument(help="Playthroughs to run, instead of all.")] = None,
    trace: TraceOption = False,
    screenshots: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write DIR/NAME.png for each 'screenshot' step.")
    ] = None,
    saves: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep the files of 'save' and 'load' steps in DIR.")
    ] = None,
    through_saves: Annotated[
        bool, typer.Option("--through-saves", help="Save and load after every step; nothing may differ.")
    ] = False,
    coverage: Annotated[bool, typer.Option("--coverage", help="List what no playthrough reached.")] = False,
    junit: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the results as JUnit XML.")
    ] = None,
    trust: TrustOption = False,
) -> None:
    """Run a game's playthroughs, without a window."""
    loaded = load(game, trust)
    playthroughs = load_playthroughs(loaded, files or ())
    if not playthroughs:
        write(
            f"There is nothing to test: {loaded.folder / 'playthroughs'} has no .yaml files.", "red", err=True
        )
        raise typer.Exit(INVALID)
    outcomes, reached = [], Coverage(loaded) if coverage else None

    def watch(record: Record) -> None:
        if trace:
            write(record)
        if reached:
            reached(record)

    with ExitStack() as stack:
        photographer = None
        if screenshots:
            # Imported late: Panda3D is slow to load, and most runs never need it.
            from waypoints.view.display import Display
            from waypoints.view.photographer import Photographer

            photographer = Photographer(stack.enter_context(Display.offscreen()), screenshots)
        for playthrough in playthroughs:
            began, cause = time.perf_counter(), ""
            try:
                run_playthrough(
                    loaded,
                    playthrough,
                    watch=watch,
                    photographer=photographer,
                    saves=saves,
                    through_saves=through_saves,
                )
                write(f"passed  {playthrough.path}", "green")
            except PlaythroughFailed as failure:
                cause = str(failure)
                write(f"FAILED  {playthrough.path}", "red", bold=True)
                write_problems(failure.problems, err=False)
            outcomes.append(Outcome(playthrough.path, time.perf_counter() - began, cause))
    if reached:
        _report(reached)
    if junit:
        write_junit(junit, loaded.title, outcomes)
    failed = sum(bool(outcome.failure) for outcome in outcomes)
    write(f"{len(playthroughs) - failed} passed, {failed} failed", "red" if failed else "green", bold=True)
    raise typer.Exit(FAILED if failed else 0)


def _report(coverage: Coverage) -> None:
    for missed in coverage.missed():
        write(missed, "yellow")
    tallies = ((kind, *coverage.tally(kind)) for kind in KINDS)
    write(f"Reached {', '.join(f'{reached} of {counted(all, kind)}' for kind, reached, all in tallies)}.")
