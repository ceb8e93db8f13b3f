"""Holds what the window and the headset have in common: the loop of frames, and the keyboard shortcuts."""

import time
from typing import ClassVar

from panda3d import core as p3d

from waypoints.frontends.panda.camera_rig import CameraRig
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.game_view import GameView
from waypoints.presenter.messages import Device
from waypoints.presenter.presenter import Presenter

# After a hitch, such as a scene loading, the game carries on from where it was.
_LONGEST_FRAME = 0.25
_SHORTCUTS = {"f5": "save", "f9": "load", "h": "hint", "l": "log", "k": "skip", "v": "visual"}


class FrameClock:
    def __init__(self) -> None:
        self.last_frame = time.perf_counter()

    def tick(self) -> float:
        """The seconds since the last tick."""
        before, self.last_frame = self.last_frame, time.perf_counter()
        return min(self.last_frame - before, _LONGEST_FRAME)


class FrontEnd:
    device: ClassVar[Device]
    """What to make its presenter with."""

    def __init__(self, display: Display, presenter: Presenter, rig: CameraRig | None = None) -> None:
        """The presenter must have been started."""
        assert isinstance(display.host, p3d.GraphicsWindow)
        self.view = GameView(display, presenter, rig=rig)
        self._display = display
        self._window = display.host
        self._clock = FrameClock()

    @property
    def is_running(self) -> bool:
        return not self._window.is_closed() and "quit" not in self.view.requests

    def play(self) -> None:
        try:
            while self.is_running:
                self.frame()
        finally:
            self.view.close()

    def frame(self) -> None:
        raise NotImplementedError

    def _key(self, name: str) -> None:
        if name in _SHORTCUTS:
            self.view.send("shortcut", _SHORTCUTS[name])
        elif name == "escape":
            self.view.send("escape")
        elif name in set("123456789"):
            self.view.choose(int(name))
