import locale
import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from fsm.source.problems import Invalid, suggest
from fsm.source.scalars import to_milliseconds
from waypoints.cli.common import GameArgument, TraceOption, TrustOption, load
from waypoints.engine.world import World
from waypoints.loading.translations import catalogue_for, catalogues
from waypoints.saves.slots import Slots
from waypoints.terminal.output import write
from waypoints.terminal.play import TextGame


def _seconds(text: str) -> float:
    try:
        return to_milliseconds(text) / 1000
    except Invalid as error:
        raise typer.BadParameter(error.message) from None


def _users_language() -> str:
    with suppress(ValueError):
        return os.environ.get("LANGUAGE", "").partition(":")[0] or locale.getlocale()[0] or ""
    return ""


def play(
    game: GameArgument = Path("hotel"),
    text: Annotated[
        bool, typer.Option("--text", help="Play in the terminal, with numbered options.")
    ] = False,
    fade: Annotated[str, typer.Option(metavar="DURATION", help="How long the screen takes to go dark.")] = "",
    language: Annotated[str, typer.Option(help="One of the game's translations, such as de.")] = "",
    seed: Annotated[int, typer.Option(help="Decides the 'random' actions.")] = 0,
    saves: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep saves here, and not in your data folder.")
    ] = None,
    trace: TraceOption = False,
    trust: TrustOption = False,
) -> None:
    """Play a game in a window or in the terminal. With no GAME, play the hotel demo."""
    fade_seconds = _seconds(fade) if fade else None
    loaded = load(game, trust, language or _users_language())
    if language and not catalogue_for(loaded.folder, language):
        write(
            f"There is no '{language}' translation.{suggest(language, catalogues(loaded.folder))}",
            "yellow",
            err=True,
        )

    def new_world(paced: bool) -> World:
        world = World(loaded, seed=seed, paced=paced)
        if trace:
            world.trace.watch(write)
        return world

    slots = Slots(loaded, saves)
    if not text:
        # Imported late: Panda3D is slow to load, and most commands never need it.
        from waypoints.view.desktop import Desktop
        from waypoints.view.display import Display, NoDisplay
        from waypoints.view.settings import Settings

        try:
            display = Display.window(loaded.title)
        except NoDisplay:
            write(
                "There is no display to open a window on, so the game is played here, as with --text.\n",
                "yellow",
            )
        else:
            settings = Settings.load()
            settings.fade = settings.fade if fade_seconds is None else fade_seconds
            with display:
                log = partial(write, color="red", err=True)
                Desktop(display, partial(new_world, True), settings, log, slots).play()
            return
    TextGame(partial(new_world, False), slots).play()
