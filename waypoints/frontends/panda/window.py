"""The front end of a plain window, played with a mouse and keys."""

import time

from panda3d import core as p3d

from waypoints.core.interface_text import Words
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.front_end import FrontEnd, key_of
from waypoints.frontends.panda.mouse import Mouse
from waypoints.frontends.panda.picking import Ray
from waypoints.presenter.messages import Device
from waypoints.presenter.presenter import Presenter

_TURNS = {
    **dict.fromkeys(["arrow_left", "a"], (1, 0)),
    **dict.fromkeys(["arrow_right", "d"], (-1, 0)),
    **dict.fromkeys(["arrow_up", "w"], (0, 1)),
    **dict.fromkeys(["arrow_down", "s"], (0, -1)),
}
_ZOOMS = {"=": 1, "+": 1, "-": -1}
_DEGREES_PER_SECOND = 100
_SHORTEST_FRAME = 1 / 120


class Desktop(FrontEnd):
    device = Device(Words.HELP, has_a_window=True)

    def __init__(self, display: Display, presenter: Presenter) -> None:
        super().__init__(display, presenter)
        self._keys_down: set[str] = set()
        self._mouse = Mouse(display, self.view)

    def _frame(self) -> None:
        time.sleep(max(self._clock.last_frame + _SHORTEST_FRAME - time.perf_counter(), 0))
        elapsed = self._clock.tick()
        self._display.set_full_screen(self.view.settings["full_screen"])
        self.view.fit()
        self._look(elapsed)
        self.view.update(elapsed, self.time_passes)
        for event in self._button_events():
            self._handle(event)
        self.view.point(self._ray())
        self._display.render()

    def _look(self, elapsed: float) -> None:
        pointer, view = self._window.get_pointer(0), self.view
        turn = self._mouse.move(p3d.Vec2(pointer.x, pointer.y), pointer.in_window)
        for sideways, up in (
            _TURNS[key] for key in self._keys_down & _TURNS.keys() if len(key) > 1 or not self._is_typing
        ):
            direction = p3d.Vec2(0 if view.settings["snap_turn"] else sideways, up)
            turn += direction * _DEGREES_PER_SECOND * elapsed / self._display.zoom
        if turn != p3d.Vec2() and (self._display.eyes or not view.menu):
            view.graph.turn(*turn)

    def _handle(self, event: p3d.ButtonEvent) -> None:
        self._type(event)
        name, is_down = key_of(event) or ("", False)
        if not is_down:
            self._keys_down.discard(name)
            if name.startswith("mouse") and self._mouse.release() and name == "mouse1":
                self._press()
        elif name in ("wheel_up", "wheel_down"):
            self.view.scroll(1 if name == "wheel_down" else -1, self._ray())
        elif name not in self._keys_down:
            self._keys_down.add(name)
            if name in ("mouse1", "mouse3"):
                self._mouse.press()
            else:
                self._key(name)

    def _key(self, name: str) -> None:
        view = self.view
        view.point(self._ray())  # Several keys may come in one frame.
        if self._is_typing and (len(name) == 1 or (name in ("space", "enter") and not view.aim.focus)):
            super()._key(name)
        elif name == "tab":
            view.aim.step(-1 if self._keys_down & {"shift", "lshift", "rshift"} else 1)
        elif name in _TURNS and view.menu and not self._display.eyes:
            view.aim.step(-sum(_TURNS[name]))
        elif name in _TURNS:
            view.aim.focus = None
            view.graph.turn(_TURNS[name][0] * view.settings["snap_turn"], 0)
        elif name in ("space", "enter"):
            if view.menu and not view.hovered:
                view.aim.step(1)
            self._press()
        elif name in _ZOOMS:
            view.zoom(_ZOOMS[name])
        elif name == "f11":
            view.send("shortcut", "full screen")
        else:
            super()._key(name)

    def _press(self) -> None:
        self.view.point(self._ray())
        self.view.press()

    def _ray(self) -> Ray | None:
        return self._mouse.ray()
