"""Authors a game in a real window, with xdotool.

python -m tests.view.authoring_hands GAME
"""

import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from panda3d import core as p3d

from tests.media import picture
from tests.view.hands import xdotool
from waypoints import World, load_game
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.window import Desktop
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings
from waypoints.saves.folder import SaveFolder
from waypoints.tools.dev.reloading import Reloader
from waypoints.tools.dev.session import DevSession
from waypoints.tools.dev.window.dev_tools import DevTools


class Author:
    def __init__(self, display, folder, reloader):
        self.display, self.folder, self.hall = display, folder, folder / "scenes" / "hall.yaml"
        slots = SaveFolder(load_game(folder))
        new_world = partial(World, paced=True)
        presenter = Presenter(
            new_world(slots.game), Settings(fade=0), Desktop.device, saves=slots, new_world=new_world
        )
        tools = DevTools(DevSession(presenter), reloader, print)
        self.desktop = Desktop(display, presenter.start())
        self.desktop.add_on = tools
        xdotool("mousemove", 200, 200)
        self.until(lambda: self.world.shown)

    @property
    def world(self):
        return self.desktop.view.presenter.world

    def until(self, holds):
        give_up = time.monotonic() + 30
        while not holds():
            assert time.monotonic() < give_up, self.texts()
            self.desktop.frame()

    def texts(self):
        nodes = self.desktop.view.graph.root.find_all_matches("**/=text")
        return "\n".join(found.get_tag("text") for found in nodes if not found.is_hidden())

    def colour_ahead(self):
        self.desktop.frame()
        self.display.output.get_screenshot(image := p3d.PNMImage())
        return max(range(3), key=lambda channel: image.get_xel(200, 112)[channel])

    def edit(self, old, new):
        self.hall.write_text(self.hall.read_text().replace(old, new))

    def reload(self):
        xdotool("key", "F4")
        for line in ("give: key", "warp b"):
            xdotool("type", line)
            xdotool("key", "Return")
        self.until(lambda: self.world.here == "hall/b" and self.colour_ahead() == 0)
        (self.folder / "p.png").write_bytes(picture([(0, 255, 0)]))
        self.until(lambda: self.colour_ahead() == 1)
        self.edit("texture: p.png", "color: bleu")
        self.until(lambda: "'bleu' is not a colour" in self.texts())
        assert self.colour_ahead() == 1
        self.edit("bleu", "blue")
        self.edit("# The end.", "machines: {m: {states: {s: {do: {set: n = 1 // n}}}}}")
        self.until(lambda: "divides by zero" in self.texts())
        self.edit("1 // n", "1")
        self.until(lambda: self.colour_ahead() == 2 and "bleu" not in self.texts())
        assert (self.world.here, self.world.items) == ("hall/b", ["key"])


if __name__ == "__main__":
    game = Path(sys.argv[1])
    p3d.load_prc_file_data("test", "win-origin 0 0")
    with (
        Display.window("test", (400, 225)) as window,
        closing(Reloader(game, lambda _: load_game(game))) as watcher,
    ):
        Author(window, game, watcher).reload()
