"""What the framework adds to the frames of the hotel."""

import statistics
import time
from pathlib import Path

from panda3d import core as p3d

from waypoints import World, load_game, load_playthroughs, run_playthrough
from waypoints.core.records import Played
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.game_view import GameView
from waypoints.frontends.panda.picking import Ray
from waypoints.presenter.messages import Device
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings

FRAME = 1 / 90


def _view(display):
    presenter = Presenter(
        World(load_game("hotel"), paced=True), Settings(fade=0.1, quality="low"), Device(), print
    )
    return GameView(display, presenter, silent=True)


def idle():
    """The median seconds of an idle frame, and of drawing alone. The picture is small, so our share shows."""
    with Display.offscreen((64, 36)) as display:
        view = _view(display)
        view.presenter.world.start()
        ray, whole, bare = Ray(p3d.Point3(0, 1.2, 1.6), p3d.Vec3(0, 1, 0)), [], []
        for _ in range(800):
            began = time.perf_counter()
            view.update(FRAME)
            view.point(ray)
            display.render()
            between = time.perf_counter()
            display.render()
            whole.append(between - began)
            bare.append(time.perf_counter() - between)
    return statistics.median(whole[400:]), statistics.median(bare[400:])


def playthrough():
    """Our own seconds in each frame at 90 Hz, in the light and in the dark. The ray never keeps still."""
    with Display.offscreen((64, 36)) as display:
        view, records, light, dark = _view(display), [], [], []
        world = view.presenter.world
        run_playthrough(
            world.game, *load_playthroughs(world.game, [Path("deliver_the_letter")]), watch=records.append
        )

        def frame(act=lambda: None):
            head = view.graph.head
            head.set_hpr(head.get_h() + 2, -10, 0)
            ray, was_dark = Ray.along(head.get_transform()), view.graph.fade.opacity == 1
            began = time.thread_time()
            act()
            view.update(FRAME, game_time_passes=False)
            view.point(ray)
            took = time.thread_time() - began
            is_dark = view.graph.fade.opacity == 1
            (dark if was_dark or is_dark else light).append(took)
            if is_dark:
                display.render()  # As in play, this is when Panda3D works out a new scene's bounds.
            while view.menu and view.menu["is_note"]:
                view.send("press", "button", "close")

        for played in (record for record in records if isinstance(record, Played)):
            while world.now < played.time or world.move:
                frame(lambda until=played.time: world.advance(min(11, until - world.now)))
            frame(
                lambda made=played: (
                    world.start() if made.verb == "start" else world.make(made.verb, *made.arguments)
                )
            )
            for _ in range(60):
                frame()
    return sorted(light), sorted(dark)
