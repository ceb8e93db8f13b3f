from pathlib import Path
from typing import Annotated

import typer

from fsm.source.problems import Invalid
from fsm.source.scalars import to_milliseconds
from waypoints.cli.common import GameArgument, TraceOption, TrustOption, load
from waypoints.engine.world import World
from waypoints.terminal.output import write
from waypoints.terminal.play import TextGame


def _duration(text: str) -> int:
    try:
        return to_milliseconds(text)
    except Invalid as error:
        raise typer.BadParameter(error.message) from None


def play(
    game: GameArgument = Path("hotel"),
    text: Annotated[
        bool, typer.Option("--text", help="Play in the terminal, with numbered options.")
    ] = False,
    fade: Annotated[
        str, typer.Option(metavar="DURATION", help="How long the screen takes to go dark, and to come back.")
    ] = "250ms",
    seed: Annotated[int, typer.Option(help="Decides the 'random' actions.")] = 0,
    trace: TraceOption = False,
    trust: TrustOption = False,
) -> None:
    """Play a game in a window or in the terminal. With no GAME, play the hotel demo."""
    fade_seconds = _duration(fade) / 1000
    loaded = load(game, trust)

    def new_world(paced: bool) -> World:
        world = World(loaded, seed=seed, paced=paced)
        if trace:
            world.trace.watch(write)
        return world

    if not text:
        # Imported late: Panda3D is slow to load, and most commands never need it.
        from waypoints.view.desktop import Desktop
        from waypoints.view.display import Display, NoDisplay

        try:
            display = Display.window(loaded.title)
        except NoDisplay:
            write(
                "There is no display to open a window on, so the game is played here, as with --text.\n",
                "yellow",
            )
        else:
            with display:
                Desktop(
                    display, new_world(paced=True), fade_seconds, lambda error: write(error, "red", err=True)
                ).play()
            return
    TextGame(new_world(paced=False)).play()
