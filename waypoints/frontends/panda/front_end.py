"""Holds what the window and the headset have in common: the loop of frames, and the keyboard shortcuts."""

import time
from collections.abc import Iterator
from typing import ClassVar

from panda3d import core as p3d

from waypoints.frontends.panda.camera_rig import CameraRig
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.game_view import GameView
from waypoints.presenter.messages import Device
from waypoints.presenter.presenter import Presenter

# After a hitch, such as a scene loading, the game carries on from where it was.
_LONGEST_FRAME = 0.25
_SHORTCUTS = {
    "f5": "save",
    "f9": "load",
    "h": "hint",
    "j": "journal",
    "k": "skip",
    "l": "log",
    "p": "places",
    "v": "visual",
}
_PRESSES = p3d.ButtonEvent.T_down, p3d.ButtonEvent.T_raw_down
_RAW = p3d.ButtonEvent.T_raw_down, p3d.ButtonEvent.T_raw_up


def key_of(event: p3d.ButtonEvent) -> tuple[str, bool] | None:
    """The key's name, and whether it went down. None for any other event.

    A key that types a character is named by its position, as on an American keyboard. So W, A, S and D stay
    together on a French keyboard, and its digits need no Shift.
    """
    name = event.button.name
    is_a_change = event.type in (*_PRESSES, p3d.ButtonEvent.T_up, p3d.ButtonEvent.T_raw_up)
    return (
        (name, event.type in _PRESSES) if is_a_change and (len(name) == 1) == (event.type in _RAW) else None
    )


class FrameClock:
    def __init__(self) -> None:
        self.last_frame = time.perf_counter()

    def tick(self) -> float:
        """The seconds since the last tick."""
        before, self.last_frame = self.last_frame, time.perf_counter()
        return min(self.last_frame - before, _LONGEST_FRAME)


class AddOn:
    """A tool that works inside a front end's frames, such as the console of `play --dev`."""

    def before_frame(self, front_end: "FrontEnd") -> None:
        """Called before each frame. It may change the front end's `time_passes`."""

    def take(self, event: p3d.ButtonEvent) -> bool:
        """Returns whether the tool has handled this key or button. If so, the game never gets it."""
        return False


class FrontEnd:
    device: ClassVar[Device]
    """The `Device` to give this front end's presenter."""

    def __init__(self, display: Display, presenter: Presenter, rig: CameraRig | None = None) -> None:
        """The presenter must have been started."""
        assert isinstance(display.host, p3d.GraphicsWindow)
        self.view = GameView(display, presenter, rig=rig)
        self.add_on = AddOn()
        self.time_passes = True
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
        self.add_on.before_frame(self)
        self._frame()

    def _frame(self) -> None:
        raise NotImplementedError

    def _button_events(self) -> Iterator[p3d.ButtonEvent]:
        events = self._window.get_input_device(0).get_button_events().events
        return (event for event in events if not self.add_on.take(event))

    @property
    def _is_typing(self) -> bool:
        return "puzzle" in (self.view.menu or {})

    def _type(self, event: p3d.ButtonEvent) -> None:
        """Gives an open puzzle what a keystroke types, in the keyboard's own layout."""
        if event.type == p3d.ButtonEvent.T_keystroke and self._is_typing and chr(event.keycode).isprintable():
            if chr(event.keycode) == " " and self.view.aim.focus:
                return  # Space presses the button that has the focus.
            self.view.aim.focus = None
            self.view.send("type", chr(event.keycode))

    def _key(self, name: str) -> None:
        if self._is_typing and name in ("enter", "backspace"):
            self.view.press_key("enter" if name == "enter" else "erase")
        elif self._is_typing and len(name) == 1:
            return
        elif name in ("page_up", "page_down"):
            self.view.graph.hud.scroll(1 if name == "page_down" else -1, None)
        elif name in _SHORTCUTS:
            self.view.send("shortcut", _SHORTCUTS[name])
        elif name == "escape":
            self.view.send("escape")
        elif name in set("123456789"):
            self.view.choose(int(name))
