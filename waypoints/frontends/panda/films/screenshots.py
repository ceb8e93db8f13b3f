"""Takes the pictures that a playthrough's `screenshot` steps ask for, offscreen."""

import math
from collections.abc import Callable
from functools import cache, partial
from io import BytesIO
from pathlib import Path

from PIL.PngImagePlugin import PngInfo

from waypoints.core.output_files import MARK, Output
from waypoints.core.records import Played
from waypoints.features.world import World
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.films.performer import offscreen_presenter
from waypoints.frontends.panda.game_view import GameView
from waypoints.presenter.messages import Message


class Photographer:
    def __init__(self, display: Display, folder: Path) -> None:
        self._display = display
        self._folder = folder

    def __call__(self, world: World) -> Callable[[str, float | None, Message | None], object]:
        """Follows a world that has not started. Returns a function that takes a named picture of it."""
        presenter = offscreen_presenter(world)
        # A picture shows only what was said and read since the last input.
        world.trace.watch(
            lambda record: presenter.receive(["dismiss"]) if isinstance(record, Played) else None
        )
        # Nothing is built until a picture is wanted.
        return partial(self._take, cache(partial(GameView, self._display, presenter, silent=True)))

    def _take(
        self, get_view: Callable[[], GameView], name: str, heading: float | None, opening: Message | None
    ) -> None:
        view = get_view()
        if opening:
            view.send("dismiss")
            view.send(*opening)
        view.send("catch up")
        graph, turn = view.graph, view.graph.head.get_hpr()
        graph.fade.opacity = 0
        graph.animate(math.inf, view.state)
        if heading is not None:
            graph.head.set_h(heading)
        view.point(None)
        encoded, notes = BytesIO(), PngInfo()
        notes.add_text("Comment", MARK)
        self._display.picture().save(encoded, "png", pnginfo=notes)
        Output(graph.game, self._folder / f"{name}.png").write(encoded.getvalue())
        graph.head.set_hpr(turn)
        if opening:
            view.send("dismiss")
