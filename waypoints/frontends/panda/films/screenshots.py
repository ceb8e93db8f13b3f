"""Takes the pictures that playthroughs ask for, offscreen."""

import math
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path

from PIL.PngImagePlugin import PngInfo

from blackboard import Record
from waypoints.core.output_files import MARK, Output
from waypoints.engine.records import Played
from waypoints.engine.world import World
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.films import fail
from waypoints.frontends.panda.interface.sheets import Sheets
from waypoints.frontends.panda.scene_graph import Projection
from waypoints.frontends.panda.settings import QUALITIES, Settings
from waypoints.tools.playthroughs.steps import Screenshot


class Photographer:
    def __init__(self, display: Display, folder: Path) -> None:
        self._display = display
        self._folder = folder

    def __call__(self, world: World) -> Callable[[Screenshot], object]:
        projection = Projection(self._display, world, QUALITIES["high"], fail)
        projection.fade.opacity = 0
        sheets = Sheets(world, Settings(), print)

        def forget_what_came_before(record: Record) -> None:
            if isinstance(record, Played):
                projection.subtitles.clear()
                sheets.close_notes()

        world.trace.watch(forget_what_came_before)
        return partial(self._take, projection, sheets)

    def _take(self, projection: Projection, sheets: Sheets, screenshot: Screenshot) -> None:
        world = projection.world
        projection.sync()
        projection.animate(math.inf)
        projection.subtitles.skip_to_latest()
        projection.draw_hud(sheet=sheets.current())
        turn = projection.head.get_hpr()
        if screenshot.facing is not None:
            projection.head.set_h(
                world.waypoints[world.here or world.game.start].heading(screenshot.facing) or 0
            )
        encoded, notes = BytesIO(), PngInfo()
        notes.add_text("Comment", MARK)
        self._display.picture().save(encoded, "png", pnginfo=notes)
        Output(world.game, self._folder / f"{screenshot.name}.png").write(encoded.getvalue())
        projection.head.set_hpr(turn)
