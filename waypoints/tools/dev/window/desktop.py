"""The window of `play --dev`. It adds the dev panels, their keys and reloading to the ordinary window."""

import time
from collections.abc import Callable

from panda3d import core as p3d

from fsm import LoadError, RunError
from waypoints.features.game import Game
from waypoints.features.world import World
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.window import Desktop
from waypoints.presenter.presenter import Presenter
from waypoints.saves import Save
from waypoints.tools.dev import inspector
from waypoints.tools.dev.console import Console, Pointing
from waypoints.tools.dev.debugger import Debugger
from waypoints.tools.dev.reloading import Reloader
from waypoints.tools.dev.window.panels import DevPanel
from waypoints.tools.dev.window.wiring_overlay import draw_wiring, marked_near

_KEYS = "F1 inspector   F2 wiring   F3 select   F4 console   F6 pause   F7 step   F8 rewind"
_SHORTCUTS = {
    **{"f3": "select", "f6": "pause", "f7": "step", "f8": "rewind"},
    **{"n": "add", "m": "move", "b": "link", "z": "undo"},
    **{"j": "nudge -0.1 0 0", "l": "nudge 0.1 0 0", "k": "nudge 0 -0.1 0", "i": "nudge 0 0.1 0"},
    **{"u": "nudge 0 0 -0.1", "o": "nudge 0 0 0.1"},
}
_SECONDS_BETWEEN_REDRAWS = 0.1
_FURTHEST_SPOT = 100


class DevDesktop(Desktop):
    def __init__(
        self,
        display: Display,
        presenter: Presenter,
        reloader: Reloader,
        log: Callable[[RunError], object],
        first: Save | None = None,
    ) -> None:
        """It starts the presenter, from the beginning or from `first`."""
        self.debugger = Debugger()
        self.console = Console(self.debugger, self._swap)
        self.shows = {"f1": True, "f2": False}
        self._reloader = reloader
        self._log = log
        self._typed: str | None = None
        self._earlier_lines: list[str] = []
        self._answer: list[str] = []
        self._problems: list[str] = []
        self._drawn_at = 0.0
        self._wiring = p3d.NodePath("wiring")
        self._panels: tuple[object, list[DevPanel]] = (None, [])
        self._is_swapping = False
        new_world = presenter.new_world
        assert new_world is not None
        presenter.new_world = lambda game: self.debugger.watch(new_world(game))
        self.debugger.watch(presenter.world)
        presenter.start(first)
        super().__init__(display, presenter)
        self.view.on_new_play = self._follow_a_new_play
        self._follow_a_new_play()

    @property
    def world(self) -> World:
        return self.view.presenter.world

    def frame(self) -> None:
        if not self.world.is_busy:
            self.debugger.checkpoint_if_due(self.world, self.view.graph.head.get_h())
            if reloaded := self._reloader.poll():
                self._reload(reloaded)
        self.time_passes = not self.debugger.paused
        if time.perf_counter() > self._drawn_at + _SECONDS_BETWEEN_REDRAWS:
            self._draw()
        super().frame()

    def command(self, line: str) -> None:
        earlier = [] if self._typed is None else self._answer[-4:]
        self._answer = [*earlier, f"> {line}", self.console.run(line, self._pointing())]
        self._drawn_at = 0

    def _follow_a_new_play(self) -> None:
        self.console.attach(self.world)
        if not self._is_swapping:
            self.debugger.clear_checkpoints()

    def _swap(self, save: Save) -> None:
        """Continues from a save, without a fade and without clearing the checkpoints."""
        self._is_swapping = True
        self.view.presenter.resume(save)
        self.view.catch_up()
        self._is_swapping = False
        self.view.graph.fade.opacity = self._drawn_at = 0
        self.view.point(None)

    def _reload(self, game: Game | LoadError) -> None:
        if isinstance(game, LoadError):
            errors = [problem for problem in game.problems if not problem.is_warning]
            folder = f"{self.world.game.folder}"
            self._problems = [str(problem).removeprefix(folder).lstrip("/\\") for problem in errors]
            for problem in errors:
                self._log(RunError(problem.message, problem.place))
            return
        turn = self.view.graph.head.get_hpr()
        save, cause = self.debugger.carry_over(self.world, game, turn.x)
        assert self.view.presenter.saves is not None
        self.view.presenter.saves.game, self._problems = game, []
        if save:
            self._swap(save)
        else:
            self.view.presenter.restart()
            self.view.catch_up()
        if not cause:
            self.view.graph.head.set_hpr(turn)
        how_far = "a little" if save else "to the start"
        outcome = f"Reloaded, and went back {how_far}: {cause}." if cause else "Reloaded."
        self._answer = [*self._answer[-1:], outcome, *(found.message for found in game.warnings[:2])]

    def _handle(self, event: p3d.ButtonEvent) -> None:
        name = event.button.name
        if (
            self._typed is None
            or event.type in (p3d.ButtonEvent.T_up, p3d.ButtonEvent.T_raw_up)
            or name.startswith("mouse")
        ):
            super()._handle(event)
            return
        self._drawn_at = 0
        if event.type == p3d.ButtonEvent.T_raw_down:
            return
        if event.type == p3d.ButtonEvent.T_keystroke:
            self._typed += chr(event.keycode) if chr(event.keycode).isprintable() else ""
        elif name == "backspace":
            self._typed = self._typed[:-1]
        elif name == "arrow_up" and self._earlier_lines:
            self._earlier_lines.insert(0, self._earlier_lines.pop())
            self._typed = self._earlier_lines[0]
        elif name in ("escape", "f4") and event.type == p3d.ButtonEvent.T_down:
            self._typed = None
        elif name == "enter" and self._typed.strip():
            self._earlier_lines.append(self._typed)
            self._typed = ""
            self.command(self._earlier_lines[-1])

    def _key(self, name: str) -> None:
        self._drawn_at = 0
        if name in self.shows:
            self.shows[name] ^= True
        elif name == "f4":
            self._typed = ""
        # Letter keys edit files, so they work only while the wiring overlay is shown.
        elif name in _SHORTCUTS and (len(name) > 1 or (self.shows["f2"] and not self._is_typing)):
            self.command(_SHORTCUTS[name])
        else:
            super()._key(name)

    def _pointing(self) -> Pointing:
        if (ray := self._ray()) is None:
            return Pointing()
        world, picker = self.world, self.view.graph.picker
        floor = world.game.waypoints[world.here or world.game.start].at[2]
        distance = picker.distance_to_surface(ray)
        if distance > _FURTHEST_SPOT and ray.direction.z < 0:
            distance = (floor - ray.origin.z) / ray.direction.z
        x, y, z = ray.origin + ray.direction * min(distance, _FURTHEST_SPOT)
        hit, _ = picker.first_hit(ray)
        thing = (self.shows["f2"] and marked_near(world, ray)) or (hit if hit and hit.kind else None)
        return Pointing((x, y, z) if distance < _FURTHEST_SPOT else None, thing)

    def _draw(self) -> None:
        graph, world, selected = self.view.graph, self.world, self.console.selected
        self._drawn_at, hud = time.perf_counter(), graph.hud
        if self._panels[0] is not hud:
            sides = [DevPanel(hud, -1, 0.72, 0.28, 22), DevPanel(hud, 1, 0.72, 0.3, 14)]
            self._panels = hud, [*sides, DevPanel(hud, -1, -0.62, 0.68, 7), DevPanel(hud, -1, 0.92, 1, 14)]
        state, log, console, problems = self._panels[1]
        is_open = self.shows["f1"] and not self.view.menu
        about = inspector.about_object(world, selected[1]) if selected and selected[0] == "object" else ()
        state.show([*about, *inspector.overview(world)] if is_open else ())
        log.show(list(self.debugger.log)[-24:] if is_open else (), keep_the_end=True)
        paused = [f"Paused {self.debugger.paused}. F6 goes on."] if self.debugger.paused else []
        prompt = [_KEYS] * is_open if self._typed is None else [f"> {self._typed}_"]
        console.show([*self._answer, *paused, *prompt], keep_the_end=True)
        problems.show(self._problems, is_error=True)
        self._wiring.remove_node()
        if self.shows["f2"]:
            self._wiring = draw_wiring(world, selected, graph.head.get_pos(), graph.art.typesetter)
            self._wiring.reparent_to(graph.root)
