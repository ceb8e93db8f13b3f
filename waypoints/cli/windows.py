"""The ways to play that draw. Each imports Panda3D late: it is slow to load, and most commands do without."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from waypoints.cli.common import FAILED
from waypoints.engine.world import World
from waypoints.frontends.terminal.output import write, write_problems
from waypoints.game.definitions import Game
from waypoints.saves import Save
from waypoints.saves.folder import SaveFolder
from waypoints.tools.playthroughs.script import load_playthroughs

if TYPE_CHECKING:
    from waypoints.frontends.panda.display import Display

NewWorld = Callable[[Game], World]


def play(new_world: NewWorld, slots: SaveFolder, fade: float | None) -> bool:
    """Returns False if there is no display."""
    from waypoints.frontends.panda.display import Display, NoDisplay
    from waypoints.frontends.panda.settings import Settings
    from waypoints.frontends.panda.window import Desktop

    try:
        display = Display.window(slots.game.title)
    except NoDisplay:
        write(
            "There is no display to open a window on, so the game is played here, as with --text.\n", "yellow"
        )
        return False
    with display:
        Desktop(display, new_world, Settings.load(fade), _log, slots).play()
    return True


def play_in_stereo(new_world: NewWorld, slots: SaveFolder, fade: float | None) -> None:
    from waypoints.frontends.panda.settings import Settings
    from waypoints.frontends.panda.stereo import Stereo

    with _window(slots.game, "--stereo needs one") as display:
        display.split()
        Stereo(display, new_world, Settings.load(fade), _log, slots).play()


def play_in_a_headset(new_world: NewWorld, slots: SaveFolder, fade: float | None) -> None:
    from waypoints.frontends.panda.headset import require_openxr

    require_openxr()
    from waypoints.frontends.panda.headset.play import Headset
    from waypoints.frontends.panda.headset.runtime import open_runtime
    from waypoints.frontends.panda.headset.session import Session
    from waypoints.frontends.panda.settings import Settings

    with (
        open_runtime(slots.game.title) as runtime,
        _window(slots.game, "OpenXR draws through one", keeps_time=False) as display,
        Session(runtime, display) as session,
    ):
        Headset(session, display, new_world, Settings.load(fade), _log, slots).play()


def develop(
    new_world: NewWorld,
    slots: SaveFolder,
    fade: float | None,
    reload: Callable[[set[Path]], Game],
    first: Save | None,
) -> None:
    from waypoints.frontends.panda.settings import Settings
    from waypoints.tools.dev.reloading import Reloader
    from waypoints.tools.dev.window.desktop import DevDesktop

    with (
        _window(slots.game, "--dev needs one") as display,
        closing(Reloader(slots.game.folder, reload)) as reloader,
    ):
        DevDesktop(display, new_world, Settings.load(fade), _log, slots, reloader, first).play()


def replay(game: Game, file: Path, fade: float | None) -> None:
    from waypoints.frontends.panda.films import film
    from waypoints.frontends.panda.films.performer import Script
    from waypoints.frontends.panda.settings import Settings

    script = Script.of(game, *load_playthroughs(game, [file]))
    with _window(game, "--replay needs one. 'waypoints film' does not") as display:
        film.replay(display, script, Settings.load(fade), _log)
    if script.failure:
        write_problems(script.failure.problems)
        raise typer.Exit(FAILED)


def _window(game: Game, why: str, *, keeps_time: bool = True) -> "Display":
    from waypoints.frontends.panda.display import Display, NoDisplay

    try:
        return Display.window(game.title, keeps_time=keeps_time)
    except NoDisplay:
        raise NoDisplay(f"There is no display to open a window on, and {why}.") from None


def _log(error: object) -> None:
    write(error, "red", err=True)
