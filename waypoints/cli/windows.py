"""Starts each way of playing that opens a window: desktop, stereo, headset, `--dev` and `--replay`.

Each function imports Panda3D itself, because it is slow to load and most commands never need it.
"""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from waypoints.cli.common import write_error
from waypoints.features.game import Game
from waypoints.frontends.terminal.output import write
from waypoints.presenter.messages import Device
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings
from waypoints.saves.document import Save
from waypoints.tools.playthroughs.script import load_playthroughs

if TYPE_CHECKING:
    from waypoints.frontends.panda.display import Display
    from waypoints.frontends.panda.front_end import FrontEnd

NewPresenter = Callable[[Device], Presenter]
"""Makes a presenter that has not been started."""
Starter = Callable[[Presenter, Callable[[Presenter], "FrontEnd"]], "FrontEnd"]
"""Starts a presenter, and then makes its front end with the function that it is given."""


def _start(presenter: Presenter, show: Callable[[Presenter], "FrontEnd"]) -> "FrontEnd":
    return show(presenter.start())


def play(game: Game, new_presenter: NewPresenter) -> bool:
    """Returns False if there is no display."""
    from waypoints.frontends.panda.display import Display
    from waypoints.frontends.panda.viewport import NoDisplay
    from waypoints.frontends.panda.window import Desktop

    try:
        display = Display.window(game.title)
    except NoDisplay:
        message = "There is no display to open a window on, so the game is played here, as with --text.\n"
        write(message, "yellow")
        return False
    with display:
        display.may_cache_the_view = display.is_slow
        Desktop(display, new_presenter(Desktop.device).start()).play()
    return True


def play_in_stereo(game: Game, new_presenter: NewPresenter) -> None:
    from waypoints.frontends.panda.stereo import Stereo

    with _window(game, "--stereo needs one") as display:
        display.split()
        Stereo(display, new_presenter(Stereo.device).start()).play()


def play_in_a_headset(game: Game, new_presenter: NewPresenter, start: Starter = _start) -> None:
    from waypoints.frontends.panda.headset import require_openxr

    require_openxr()
    from waypoints.frontends.panda.headset.play import Headset
    from waypoints.frontends.panda.headset.runtime import open_runtime
    from waypoints.frontends.panda.headset.session import XrSession

    with (
        open_runtime(game.title) as runtime,
        _window(game, "OpenXR draws through one", keeps_time=False) as display,
        XrSession(runtime, display) as session,
    ):
        start(new_presenter(Headset.device), lambda it: Headset(display, it, session)).play()


def develop(
    game: Game,
    new_presenter: NewPresenter,
    reload: Callable[[set[Path]], Game],
    first: Save | None,
    *,
    vr: bool,
) -> None:
    from waypoints.frontends.panda.window import Desktop
    from waypoints.tools.dev.reloading import Reloader
    from waypoints.tools.dev.session import DevSession
    from waypoints.tools.dev.window.dev_tools import DevTools

    def start(presenter: Presenter, show: Callable[[Presenter], "FrontEnd"]) -> "FrontEnd":
        tools = DevTools(DevSession(presenter), reloader, write_error)
        (front_end := show(presenter.start(first))).add_on = tools
        return front_end

    with closing(Reloader(game.folder, reload)) as reloader:
        if vr:
            play_in_a_headset(game, new_presenter, start)
            return
        with _window(game, "--dev needs one") as display:
            start(new_presenter(Desktop.device), lambda it: Desktop(display, it)).play()


def replay(game: Game, file: Path, settings: Settings) -> None:
    from waypoints.frontends.panda.films import film
    from waypoints.tools.playthroughs.replaying import scripted_play_of

    scripted, failure = scripted_play_of(game, *load_playthroughs(game, [file]))
    with _window(game, "--replay needs one. 'waypoints film' does not") as display:
        film.replay(display, scripted, settings, write_error)
    if failure:
        raise failure


def _window(game: Game, why: str, *, keeps_time: bool = True) -> "Display":
    """Opens a window. `why` ends the error message if there is no display."""
    from waypoints.frontends.panda.display import Display
    from waypoints.frontends.panda.viewport import NoDisplay

    try:
        return Display.window(game.title, keeps_time=keeps_time)
    except NoDisplay:
        raise NoDisplay(f"There is no display to open a window on, and {why}.") from None
