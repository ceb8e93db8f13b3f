"""How long it takes from saving a file of the hotel until `play --dev` has drawn it. It needs a display."""

import shutil
import statistics
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from waypoints import World, load_game
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.window import Desktop
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings
from waypoints.saves.folder import SaveFolder
from waypoints.tools.dev.reloading import Reloader
from waypoints.tools.dev.session import DevSession
from waypoints.tools.dev.window.dev_tools import DevTools

with TemporaryDirectory() as scratch, Display.window("reload", (640, 360)) as display:
    folder = shutil.copytree(load_game("hotel").folder, Path(scratch) / "hotel")
    slots, lobby, seconds = SaveFolder(load_game(folder), Path(scratch)), folder / "scenes" / "lobby.yaml", []
    with closing(Reloader(folder, lambda _: load_game(folder))) as reloader:
        new_world = partial(World, paced=True)
        presenter = Presenter(
            new_world(slots.game), Settings(fade=0), Desktop.device, saves=slots, new_world=new_world
        )
        tools = DevTools(DevSession(presenter), reloader, print)
        desktop = Desktop(display, presenter.start())
        desktop.add_on = tools
        for _ in range(5):
            for _ in range(10):
                desktop.frame()
            before, began = slots.game, time.perf_counter()
            lobby.write_text(lobby.read_text("utf-8") + "# Edited.\n", "utf-8")
            while slots.game is before:
                desktop.frame()
            seconds.append(time.perf_counter() - began)
print(f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")
