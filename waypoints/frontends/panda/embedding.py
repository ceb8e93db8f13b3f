"""Implements `waypoints.attach`, which plays a game inside someone else's Panda3D program.

The host keeps its window, its main loop and its settings.
"""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import Any

from direct.showbase.DirectObject import DirectObject
from panda3d import core as p3d

from fsm import RunError
from waypoints.core.geometry import Point
from waypoints.core.printable_text import printable
from waypoints.features.world import World
from waypoints.frontends.panda.front_end import FrameClock
from waypoints.frontends.panda.game_view import GameView
from waypoints.frontends.panda.mouse import Mouse
from waypoints.frontends.panda.viewport import OUR_CAMERAS, NoDisplay, Viewport
from waypoints.presenter.messages import Device
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings

_DEVICE = Device(has_keys=False)
# Our task runs after the host's tasks, whose default sort is 0, and before Panda3D draws, at sort 50.
_TASK_SORT = 45


class _HostViewport(Viewport):
    """Borrows the host's camera and display region, and puts them back as they were."""

    def __init__(self, base: Any) -> None:
        super().__init__(base.win)
        self.camera = camera = base.cam
        self._render = base.render
        self._region = region = camera.node().get_display_region(0)
        self._undo: list[Callable[[], object]] = [
            partial(camera.reparent_to, camera.get_parent()),
            partial(camera.set_transform, camera.get_transform()),
            partial(camera.node().set_lens, camera.node().get_lens()),
            partial(region.set_clear_color, p3d.Vec4(region.get_clear_color())),
            partial(region.set_clear_color_active, region.get_clear_color_active()),
            self.close_buffers,
        ]
        camera.clear_transform()
        camera.node().set_lens(self.lens)
        region.set_clear_color_active(True)
        self.fit_lens()

    def show(self, root: p3d.NodePath, head: p3d.NodePath) -> None:
        super().show(root, head)
        root.reparent_to(self._render)
        # The game lights itself, and hides nodes from its own camera masks only.
        root.set_light_off()
        root.set_shader_off()
        root.hide(p3d.PandaNode.get_all_camera_mask() & ~OUR_CAMERAS)

    def set_sky(self, color: Point) -> None:
        self._region.set_clear_color((*color, 1))

    def close(self) -> None:
        for undo in self._undo:
            undo()


class AttachedView:
    """What `attach` returns."""

    def __init__(self, base: Any, world: World) -> None:
        if base.win is None:
            raise NoDisplay("This ShowBase has no window to draw the game in.")
        self._base = base
        self._world = world
        new_thread = partial(ThreadPoolExecutor, 1)
        presenter = Presenter(world, Settings.load(), _DEVICE, _log, new_hint_worker=new_thread)
        with ExitStack() as undo:
            undo.callback(presenter.close)
            if not world.has_started:
                presenter.start()
            self._viewport = undo.enter_context(closing(_HostViewport(base)))
            self._view = undo.enter_context(closing(GameView(self._viewport, presenter)))
            self._mouse, self._clock = Mouse(self._viewport, self._view), FrameClock()
            undo.callback((listener := DirectObject()).ignore_all)
            for button in ("mouse1", "mouse3"):
                listener.accept(button, self._press)
                listener.accept(f"{button}-up", self._release, [button])
            for wheel, by in (("wheel_up", -1), ("wheel_down", 1)):
                listener.accept(wheel, self._scroll, [by])
            undo.callback(base.task_mgr.add(self._frame, "waypoints", sort=_TASK_SORT).remove)
            self._undo = undo.pop_all()
        self._view.point(None)

    @property
    def root(self) -> p3d.NodePath:
        """The node that the game is drawn under. It is replaced if the player changes the picture quality."""
        return self._view.graph.root

    @property
    def head(self) -> p3d.NodePath:
        """The node of the player's eyes, which carries the host's camera."""
        return self._view.graph.head

    def close(self) -> None:
        """The world is left at rest, and can be played on or attached again."""
        if self._world.board.running:  # Called from a listener, so let the cascade finish first.
            self._base.task_mgr.add(lambda _: self._undo.close(), "close waypoints", sort=_TASK_SORT + 1)
        else:
            self._undo.close()

    def _frame(self, task: Any) -> object:
        self._view.fit()
        self._follow_the_mouse()
        with self._paced():
            self._view.update(self._clock.tick())
        self._view.point(self._mouse.ray())
        return task.cont

    def _follow_the_mouse(self) -> None:
        watcher, (width, height) = self._base.mouseWatcherNode, self._viewport.size
        # The watcher reports no mouse outside the window, or over one of the host's own widgets.
        if watcher is None or not watcher.is_mouse_open():
            self._mouse.leave()
            return
        at = p3d.Vec2((watcher.get_mouse_x() + 1) / 2 * width, (1 - watcher.get_mouse_y()) / 2 * height)
        if (turn := self._mouse.move(at, True)) != p3d.Vec2() and not self._view.menu:
            self._view.graph.turn(*turn)

    def _press(self) -> None:
        self._follow_the_mouse()
        self._mouse.press()

    def _scroll(self, by: int) -> None:
        self._view.scroll(by, self._mouse.ray())

    def _release(self, button: str) -> None:
        self._follow_the_mouse()
        if self._mouse.release() and button == "mouse1":
            self._view.point(self._mouse.ray())
            with self._paced():
                self._view.press()

    @contextmanager
    def _paced(self) -> Iterator[None]:
        """Makes the player's moves fade, while the host's own calls, such as `world.go`, stay instant."""
        agent = self._world.agent
        was_paced, agent.is_paced = agent.is_paced, True
        try:
            yield
        finally:
            agent.is_paced = was_paced


def _log(error: RunError) -> None:
    logging.getLogger("waypoints").error("%s", printable(str(error)))


def attach(base: Any, world: World) -> AttachedView:
    """Play the world under a `ShowBase`'s `render`, on its task manager and with its mouse."""
    return AttachedView(base, world)
