"""`waypoints test`: runs a game's playthroughs, or the random monkey, and reports the results."""

import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from blackboard import Record
from waypoints.cli.common import FAILED, INVALID, GameArgument, TraceOption, TrustOption, load, write_error
from waypoints.cli.playthrough_files import check_out_folder, write_playthrough
from waypoints.core.output_files import Output
from waypoints.features.coverage import KINDS, Coverage
from waypoints.features.game import Game
from waypoints.frontends.terminal.output import counted, write, write_problems
from waypoints.tools.playthroughs.junit import SIGNATURE, Outcome, junit_report
from waypoints.tools.playthroughs.monkey import MAX_STEPS_PER_PLAY, Monkey, MonkeyReport
from waypoints.tools.playthroughs.running import PlaythroughFailed, run_playthrough
from waypoints.tools.playthroughs.script import load_playthroughs

_MONKEY_STEPS = 10_000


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
    monkey: Annotated[
        bool, typer.Option("--monkey", help="Play at random instead, and look for failures.")
    ] = False,
    steps: Annotated[int, typer.Option(min=1, help="How many the monkey takes.")] = _MONKEY_STEPS,
    seed: Annotated[int, typer.Option(help="Which monkey.")] = 0,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write what the monkey finds as DIR/monkey.yaml.")
    ] = None,
    trust: TrustOption = False,
) -> None:
    """Run a game's playthroughs, without a window."""
    if monkey and (files or screenshots or saves or through_saves or junit):
        raise typer.BadParameter("--monkey goes only with --steps, --seed, --out, --coverage and --trace.")
    if not monkey and (out or seed or steps != _MONKEY_STEPS):
        raise typer.BadParameter("--steps, --seed and --out go with --monkey.")
    loaded = load(game, trust)
    reached = Coverage(loaded) if coverage else None

    def watch(record: Record) -> None:
        if trace:
            write(record)
        if reached:
            reached(record)

    if monkey:
        if out:
            check_out_folder(loaded, out)
        found = Monkey(loaded, seed, watch).play(steps)
        if reached:
            _report_coverage(reached)
        _report_monkey(loaded, found, out)
    playthroughs = load_playthroughs(loaded, files or ())
    if not playthroughs:
        write_error(f"There is nothing to test: {loaded.folder / 'playthroughs'} has no .yaml files.")
        raise typer.Exit(INVALID)
    outcomes, report = [], junit and Output(loaded, junit, SIGNATURE)
    with ExitStack() as stack:
        photographer = None
        if screenshots:
            # Imported late: Panda3D is slow to load, and most runs never need it.
            from waypoints.frontends.panda.display import Display
            from waypoints.frontends.panda.films.screenshots import Photographer

            photographer = Photographer(stack.enter_context(Display.offscreen()), screenshots)
        run = partial(run_playthrough, loaded, watch=watch, photographer=photographer, saves=saves)
        for playthrough in playthroughs:
            began, cause = time.perf_counter(), ""
            try:
                run(playthrough, through_saves=through_saves)
                write(f"passed  {playthrough.path}", "green")
            except PlaythroughFailed as failure:
                cause = str(failure)
                write(f"FAILED  {playthrough.path}", "red", bold=True)
                write_problems(failure.problems, err=False)
            outcomes.append(Outcome(playthrough.path, time.perf_counter() - began, cause))
    if reached:
        _report_coverage(reached)
    if report:
        report.write(junit_report(loaded.title, outcomes))
    failed = sum(bool(outcome.failure) for outcome in outcomes)
    write(f"{len(playthroughs) - failed} passed, {failed} failed", "red" if failed else "green", bold=True)
    raise typer.Exit(FAILED if failed else 0)


def _report_monkey(game: Game, report: MonkeyReport, out: Path | None) -> NoReturn:
    endings = ", ".join(f"'{name}' {counted(times, 'time')}" for name, times in report.endings.items())
    write(f"In {counted(report.plays, 'play')}, the monkey reached {endings or 'no ending'}.")
    if report.unfinished:
        plays = f"{counted(report.unfinished, 'play')} after {MAX_STEPS_PER_PLAY:,} steps"
        write(f"It gave up {plays}. It may have been stuck, or only lost.", "yellow")
    if not report.problem:
        write("It met no failure and no dead end. That is a sample, and not a proof.", "green", bold=True)
        raise typer.Exit
    write(report.problem, "red")
    if out:
        header = "# Written by 'waypoints test --monkey', which replaces it unless you delete this line.\n"
        write_playthrough(game, out / "monkey.yaml", header, report.playthrough)
    else:
        write("To get the way there as a playthrough, add --out DIR.")
    raise typer.Exit(FAILED)


def _report_coverage(coverage: Coverage) -> None:
    for missed in coverage.missed():
        write(missed, "yellow")
    tallies = ((kind, *coverage.tally(kind)) for kind in KINDS)
    shares = (f"{reached} of {counted(total, kind)}" for kind, reached, total in tallies if total)
    write(f"Reached {', '.join(shares)}.")
