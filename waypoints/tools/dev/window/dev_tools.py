"""Reloads the game in a window or a headset, and shows the console and any mistakes over it."""

from collections.abc import Callable

from panda3d import core as p3d

from fsm import LoadError, RunError
from waypoints.features.game import Game
from waypoints.frontends.panda.front_end import AddOn, FrontEnd
from waypoints.tools.dev.console import Console
from waypoints.tools.dev.reloading import Reloader
from waypoints.tools.dev.session import DevSession
from waypoints.tools.dev.window.panels import DevPanel

_KEYS = "F4 console   F6 pause   F7 step   F8 rewind"
_SHORTCUTS = {"f6": "pause", "f7": "step", "f8": "rewind"}
_RELEASES = p3d.ButtonEvent.T_up, p3d.ButtonEvent.T_raw_up


class DevTools(AddOn):
    def __init__(self, session: DevSession, reloader: Reloader, log: Callable[[RunError], object]) -> None:
        self._session = session
        self._console = Console(session)
        self._reloader = reloader
        self._log = log
        self._typed: str | None = None
        """The line that is being typed, or None while the console is closed."""
        self._earlier_lines: list[str] = []
        self._answer = [_KEYS]
        self._problems: list[str] = []
        self._panels: tuple[object, list[DevPanel]] = (None, [])

    def before_frame(self, front_end: FrontEnd) -> None:
        session, view = self._session, front_end.view
        session.heading = (turn := view.graph.head.get_hpr()).x
        if not session.world.is_busy:
            session.checkpoint_if_due()
            if isinstance(reloaded := self._reloader.poll(), LoadError):
                self._show_errors(reloaded)
            elif reloaded and self._reload(reloaded):
                view.catch_up()
                view.graph.fade.opacity = 0
                if not front_end.device.is_headset:
                    view.graph.head.set_hpr(turn)
        front_end.time_passes = not session.debugger.paused
        if self._panels[0] is not (hud := view.graph.hud):
            self._panels = hud, [DevPanel(hud, -0.62, 0.68, 7), DevPanel(hud, 0.92, 1, 14)]
        console, problems = self._panels[1]
        paused = [f"Paused {session.debugger.paused}. F6 goes on."] if session.debugger.paused else []
        prompt = [] if self._typed is None else [f"> {self._typed}_"]
        console.show([*self._answer, *paused, *prompt], keep_the_end=True)
        problems.show(self._problems, is_error=True)

    def take(self, event: p3d.ButtonEvent) -> bool:
        name, is_a_press = event.button.name, event.type == p3d.ButtonEvent.T_down
        if is_a_press and (name == "f4" or (name == "escape" and self._typed is not None)):
            self._typed, self._answer = "" if self._typed is None else None, []
        elif is_a_press and name in _SHORTCUTS:
            self._answer = [self._console.run(_SHORTCUTS[name])]
        elif self._typed is None or event.type in _RELEASES or name.startswith("mouse"):
            return False
        elif event.type != p3d.ButtonEvent.T_raw_down:
            self._typed = self._edited(self._typed, event)
        return True

    def _edited(self, line: str, event: p3d.ButtonEvent) -> str:
        if event.type == p3d.ButtonEvent.T_keystroke:
            return line + chr(event.keycode) * chr(event.keycode).isprintable()
        if event.button.name == "arrow_up" and self._earlier_lines:
            self._earlier_lines.insert(0, self._earlier_lines.pop())
            return self._earlier_lines[0]
        if event.button.name == "enter" and line.strip():
            self._earlier_lines.append(line)
            self._answer = [*self._answer[-4:], f"> {line}", self._console.run(line)]
            return ""
        return line[:-1] if event.button.name == "backspace" else line

    def _show_errors(self, error: LoadError) -> None:
        errors, folder = [it for it in error.problems if not it.is_warning], self._session.world.game.folder
        self._problems = [str(problem).removeprefix(str(folder)).lstrip("/\\") for problem in errors]
        for problem in errors:
            self._log(RunError(problem.message, problem.place))

    def _reload(self, game: Game) -> bool:
        """Returns whether the player is still where they were."""
        lost = self._session.reload(game)
        self._problems, self._answer = [], [f"Reloaded. {lost}", *(it.message for it in game.warnings[:2])]
        return not lost
