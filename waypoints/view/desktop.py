"""The window: mouse and keys, turned into a ray, presses and turns."""

import time
from collections.abc import Callable

from panda3d import core as p3d

from fsm import RunError
from waypoints.engine.world import World
from waypoints.game.definitions import Game
from waypoints.game.interface import Words
from waypoints.saves import Save, resume
from waypoints.saves.slots import QUICK, Slots
from waypoints.view.display import Display
from waypoints.view.picking import Ray
from waypoints.view.player import Player
from waypoints.view.settings import Settings

_TURNS = {
    **dict.fromkeys(["arrow_left", "a"], (1, 0)),
    **dict.fromkeys(["arrow_right", "d"], (-1, 0)),
    **dict.fromkeys(["arrow_up", "w"], (0, 1)),
    **dict.fromkeys(["arrow_down", "s"], (0, -1)),
}
_DEGREES_PER_SECOND = 100
_DEGREES_PER_PIXEL = 0.13
# A press that moves further than this is a drag, not a click.
_DRAG_PIXELS = 6
# After a hitch, such as a scene loading, the game carries on from where it was.
_LONGEST_FRAME = 0.25
_SHORTEST_FRAME = 1 / 120


class Desktop:
    def __init__(
        self,
        display: Display,
        new_world: Callable[[Game], World],
        settings: Settings,
        log: Callable[[RunError], object],
        slots: Slots,
        first: Save | None = None,
    ) -> None:
        assert isinstance(display.output, p3d.GraphicsWindow)
        self.running = True
        self._display = display
        self._window = display.output
        self.slots = slots
        self.time_passes = True
        self._new_player: Callable[[], Player] = lambda: Player(
            display, new_world(slots.game), settings, log, slots=slots
        )
        self._keys_down: set[str] = set()
        self._mouse = p3d.Vec2()
        self._follows_mouse = False
        self._pressed_at: p3d.Vec2 | None = None
        self._dragging = False
        self._last_frame = time.perf_counter()
        self._start(first)
        if slots.entries() and not first:
            self.player.sheets.press("title")

    def play(self) -> None:
        try:
            while self.running:
                self.frame()
        finally:
            self.player.close(saving=True)

    def frame(self) -> None:
        time.sleep(max(self._last_frame + _SHORTEST_FRAME - time.perf_counter(), 0))
        before, self._last_frame = self._last_frame, time.perf_counter()
        elapsed = min(self._last_frame - before, _LONGEST_FRAME)
        if self._display.fit_lens():
            self.player.projection.hud.fit(self._display.lens)
        self._look(elapsed)
        self.player.update(elapsed, self.time_passes)
        for event in self._window.get_input_device(0).get_button_events().events:
            self._handle(event)
        sheets = self.player.sheets
        chosen = sheets.saves.chosen if sheets.saves else None
        if chosen or sheets.request == "restart":
            self.player.close(saving=not chosen)
            self._start(chosen)
        self.player.point(self._ray())
        self._display.render()
        self.running = not self._window.is_closed() and self.player.sheets.request != "quit"

    def _new_play(self) -> None:
        self.player: Player = self._new_player()

    def _start(self, save: Save | None = None) -> None:
        self._new_play()
        if save:
            resume(self.player.world, save)
        else:
            self.player.notify(self.player.world.game.translate(Words.HELP), seconds=10)
            self.player.world.start()

    def _look(self, elapsed: float) -> None:
        pointer, player = self._window.get_pointer(0), self.player
        mouse = p3d.Vec2(pointer.x, pointer.y)
        if mouse != self._mouse:
            self._follows_mouse, player.aim.focus = True, None
        if self._pressed_at is not None and (mouse - self._pressed_at).length() > _DRAG_PIXELS:
            self._dragging = True
        turn = (mouse - self._mouse) * _DEGREES_PER_PIXEL if self._dragging else p3d.Vec2()
        self._mouse = mouse
        for sideways, up in (_TURNS[key] for key in self._keys_down & _TURNS.keys()):
            turn += p3d.Vec2(0 if player.settings.snap_turn else sideways, up) * _DEGREES_PER_SECOND * elapsed
        if turn != p3d.Vec2() and not player.sheets.current():
            player.projection.turn(*turn)

    def _handle(self, event: p3d.ButtonEvent) -> None:
        name = event.button.name
        if event.type == p3d.ButtonEvent.T_up:
            self._keys_down.discard(name)
            if name.startswith("mouse") and self._pressed_at is not None:
                if name == "mouse1" and not self._dragging:
                    self._follows_mouse, self.player.aim.focus = True, None
                    self._press()
                self._pressed_at, self._dragging = None, False
        elif event.type == p3d.ButtonEvent.T_down and name not in self._keys_down:
            self._keys_down.add(name)
            if name in ("mouse1", "mouse3"):
                self._pressed_at = self._mouse
            else:
                self._key(name)

    def _key(self, name: str) -> None:
        player = self.player
        player.point(self._ray())  # Several keys may come in one frame.
        is_covered = bool(player.sheets.current())
        if name == "tab":
            player.aim.step(-1 if self._keys_down & {"shift", "lshift", "rshift"} else 1)
        elif name in _TURNS and is_covered:
            player.aim.step(-sum(_TURNS[name]))
        elif name in _TURNS:
            player.aim.focus = None
            player.projection.turn(_TURNS[name][0] * player.settings.snap_turn, 0)
        elif name in ("space", "enter"):
            if is_covered and not player.hovered:
                player.aim.step(1)
            self._press()
        elif name in ("f5", "f9") and not player.sheets.menu:
            player.sheets.press(f"{'save' if name == 'f5' else 'load'} {QUICK}")
        elif name == "h" and not is_covered:
            player.hinter.ask()
        elif name == "v":
            player.swap_visuals()
        elif name in set("123456789"):
            player.choose(int(name))
        elif name == "escape":
            player.escape()

    def _press(self) -> None:
        self.player.point(self._ray())
        self.player.press()

    def _ray(self) -> Ray | None:
        """Through the mouse, or straight ahead while the mouse is outside the window."""
        uses_mouse = self._follows_mouse and self._window.get_pointer(0).in_window
        if self._dragging or (
            not uses_mouse and self.player.sheets.current() and not self.player.settings.gaze_dwell
        ):
            return None
        (width, height), camera = self._display.size, self._display.camera
        spot, near, far = p3d.Point2(), p3d.Point3(), p3d.Point3()
        if uses_mouse:
            spot.set(2 * self._mouse.x / width - 1, 1 - 2 * self._mouse.y / height)
        self._display.lens.extrude(spot, near, far)
        root = self.player.projection.root
        return Ray(camera.get_pos(root), root.get_relative_vector(camera, p3d.Vec3(far)).normalized())
