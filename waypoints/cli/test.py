from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from waypoints.cli.common import FAILED, INVALID, GameArgument, TraceOption, TrustOption, load
from waypoints.playthroughs import PlaythroughFailed, load_playthroughs, run_playthrough
from waypoints.terminal.output import write, write_problems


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
    failed = 0
    with ExitStack() as stack:
        photographer = None
        if screenshots:
            # Imported late: Panda3D is slow to load, and most runs never need it.
            from waypoints.view.display import Display
            from waypoints.view.photographer import Photographer

            photographer = Photographer(stack.enter_context(Display.offscreen()), screenshots)
        for playthrough in playthroughs:
            try:
                run_playthrough(
                    loaded,
                    playthrough,
                    watch=write if trace else None,
                    photographer=photographer,
                    saves=saves,
                    through_saves=through_saves,
                )
                write(f"passed  {playthrough.path}", "green")
            except PlaythroughFailed as failure:
                failed += 1
                write(f"FAILED  {playthrough.path}", "red", bold=True)
                write_problems(failure.problems, err=False)
    write(f"{len(playthroughs) - failed} passed, {failed} failed", "red" if failed else "green", bold=True)
    raise typer.Exit(FAILED if failed else 0)
