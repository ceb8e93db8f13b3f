"""What a window and a headset have in common: one play after another, a frame at a time."""

import time
from collections.abc import Callable

from panda3d import core as p3d

from fsm import RunError
from waypoints.core.interface_text import Words
from waypoints.engine.world import World
from waypoints.frontends.panda.camera_rig import CameraRig
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.game_view import Player
from waypoints.frontends.panda.settings import Settings
from waypoints.game.definitions import Game
from waypoints.saves import Save
from waypoints.saves.folder import QUICK, SaveFolder

# After a hitch, such as a scene loading, the game carries on from where it was.
_LONGEST_FRAME = 0.25


class FrontEnd:
    help = Words.HELP

    def __init__(
        self,
        display: Display,
        new_world: Callable[[Game], World],
        settings: Settings,
        log: Callable[[RunError], object],
        slots: SaveFolder,
        first: Save | None = None,
    ) -> None:
        assert isinstance(display.host, p3d.GraphicsWindow)
        self.running = True
        self.slots = slots
        self._display = display
        self._window = display.host
        self._new_player: Callable[[], Player] = lambda: Player(
            display, new_world(slots.game), settings, log, slots=slots, rig=self._rig()
        )
        self._last_frame = time.perf_counter()
        self._start(first)
        if slots.entries() and not first:
            self.player.sheets.press("title")

    def play(self) -> None:
        try:
            while self.running:
                self.frame()
        finally:
            self.player.close()

    def frame(self) -> None:
        raise NotImplementedError

    def _rig(self) -> CameraRig:
        return CameraRig()

    def _elapsed(self) -> float:
        before, self._last_frame = self._last_frame, time.perf_counter()
        return min(self._last_frame - before, _LONGEST_FRAME)

    def _new_play(self) -> None:
        self.player: Player = self._new_player()

    def _start(self, save: Save | None = None) -> None:
        self._new_play()
        keeper = self.player.keeper
        assert keeper is not None
        if save:
            keeper.resume(save)
        else:
            self.player.notify(self.player.world.game.translate(self.help), seconds=10)
            keeper.start()

    def _obey_the_menu(self) -> None:
        sheets = self.player.sheets
        chosen = sheets.saves.chosen if sheets.saves else None
        if chosen or sheets.request == "restart":
            self.player.close()
            self._start(chosen)
        self.running = not self._window.is_closed() and self.player.sheets.request != "quit"

    def _key(self, name: str) -> None:
        """Those that do not aim or turn."""
        player = self.player
        if name in ("f5", "f9") and not player.sheets.menu:
            player.sheets.press(f"{'save' if name == 'f5' else 'load'} {QUICK}")
        elif name == "h" and not player.sheets.current():
            player.hinter.ask()
        elif name == "v":
            player.swap_visuals()
        elif name in set("123456789"):
            player.choose(int(name))
        elif name == "escape":
            player.escape()
