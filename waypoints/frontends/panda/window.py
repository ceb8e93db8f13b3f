"""The window: mouse and keys, turned into a ray, presses and turns."""

import time
from typing import Any

from panda3d import core as p3d

from waypoints.frontends.panda.front_end import FrontEnd
from waypoints.frontends.panda.picking import Ray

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
_SHORTEST_FRAME = 1 / 120


class Desktop(FrontEnd):
    def __init__(self, *arguments: Any) -> None:
        """They are those of `FrontEnd`."""
        self.time_passes = True
        self._keys_down: set[str] = set()
        self._mouse = p3d.Vec2()
        self._follows_mouse = False
        self._pressed_at: p3d.Vec2 | None = None
        self._dragging = False
        super().__init__(*arguments)

    def frame(self) -> None:
        time.sleep(max(self._last_frame + _SHORTEST_FRAME - time.perf_counter(), 0))
        elapsed = self._elapsed()
        if self._display.fit_lens():
            self.player.projection.hud.fit(self._display.lens)
        self._look(elapsed)
        self.player.update(elapsed, self.time_passes)
        for event in self._window.get_input_device(0).get_button_events().events:
            self._handle(event)
        self._obey_the_menu()
        self.player.point(self._ray())
        self._display.render()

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
        if turn != p3d.Vec2() and (self._display.eyes or not player.sheets.current()):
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
        elif name in _TURNS and is_covered and not self._display.eyes:
            player.aim.step(-sum(_TURNS[name]))
        elif name in _TURNS:
            player.aim.focus = None
            player.projection.turn(_TURNS[name][0] * player.settings.snap_turn, 0)
        elif name in ("space", "enter"):
            if is_covered and not player.hovered:
                player.aim.step(1)
            self._press()
        else:
            super()._key(name)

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
