"""`waypoints film`: records a playthrough as an animation."""

from pathlib import Path
from typing import Annotated

import typer

from waypoints.cli.common import GameArgument, TrustOption, load
from waypoints.core.output_files import Output
from waypoints.frontends.terminal.output import write
from waypoints.tools.playthroughs.script import load_playthroughs


def film(
    game: GameArgument,
    playthrough: Annotated[Path, typer.Argument(help="By path or by name.")],
    file: Annotated[Path, typer.Argument(help="The .webp or .gif file to write.")],
    width: Annotated[int, typer.Option(min=160, max=1920, help="In pixels.")] = 800,
    trust: TrustOption = False,
) -> None:
    """Record a playthrough as an animation, without a window."""
    if file.suffix.lower() not in (".webp", ".gif"):
        raise typer.BadParameter("The file's name must end in .webp or .gif.")
    loaded = load(game, trust)
    output = Output(loaded, file)
    [written] = load_playthroughs(loaded, [playthrough])
    # Imported late: Panda3D is slow to load, and most commands never need it.
    from waypoints.frontends.panda.display import Display
    from waypoints.frontends.panda.films.film import record
    from waypoints.tools.playthroughs.replaying import scripted_play_of

    scripted, failure = scripted_play_of(loaded, written)
    if failure:
        raise failure
    with Display.offscreen((width, width * 9 // 16)) as display:
        seconds = record(display, scripted, output)
    write(f"Wrote {file}: {seconds:.0f} seconds.", "green")
