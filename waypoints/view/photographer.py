"""Takes the pictures that playthroughs ask for, offscreen."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from blackboard import Record
from fsm import RunError
from waypoints.engine.records import Played
from waypoints.engine.world import World
from waypoints.playthroughs.steps import Screenshot
from waypoints.view.display import Display
from waypoints.view.projection import Projection


class Photographer:
    def __init__(self, display: Display, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._display = display
        self._folder = folder

    def __call__(self, world: World) -> Callable[[Screenshot], object]:
        projection = Projection(self._display, world, 0, _fail)
        projection.curtain.opacity = 0

        def forget_earlier_lines(record: Record) -> None:
            if isinstance(record, Played):
                projection.subtitles.clear()

        world.trace.watch(forget_earlier_lines)
        return partial(self._take, projection)

    def _take(self, projection: Projection, screenshot: Screenshot) -> None:
        world = projection.world
        projection.sync()
        projection.animate(math.inf)
        projection.subtitles.skip_to_latest()
        projection.draw_hud()
        heading = projection.head.get_h()
        if screenshot.facing is not None:
            projection.head.set_h(
                world.waypoints[world.here or world.game.start].heading(screenshot.facing) or 0
            )
        self._display.save_picture(self._folder / f"{screenshot.name}.png")
        projection.head.set_h(heading)


def _fail(error: RunError) -> None:
    raise error
