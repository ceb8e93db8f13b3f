"""Someone in the simulated headset. They act on the game only by moving their head and hands."""

import time

from panda3d import core as p3d

from waypoints import World
from waypoints.core.records import Played
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.headset.play import Headset
from waypoints.frontends.panda.headset.runtime import open_runtime
from waypoints.frontends.panda.headset.session import XrSession
from waypoints.presenter.messages import Target
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings
from waypoints.saves.folder import SaveFolder


class Wearer:
    def __init__(self, stack, monado, game, **settings):
        self.monado, self.records, self.errors = monado, [], []
        runtime = stack.enter_context(open_runtime(game.title))
        self.display = stack.enter_context(Display.window(game.title, (160, 90), keeps_time=False))
        self.session = stack.enter_context(XrSession(runtime, self.display))
        self.settings = Settings(**{"fade": 0, "quality": "low"} | settings)
        presenter = Presenter(
            self._new_world(game),
            self.settings,
            Headset.device,
            self.errors.append,
            saves=SaveFolder(game),
            new_world=self._new_world,
        )
        self.headset = Headset(self.display, presenter.start(), self.session)
        stack.callback(self._close)
        self.until(lambda: self.world.here and not self.world.move and not self.view.graph.fade.opacity)

    @property
    def view(self):
        return self.headset.view

    @property
    def world(self):
        return self.view.presenter.world

    @property
    def head(self):
        """In the world."""
        return self.view.graph.head

    @property
    def inputs(self):
        return [record for record in self.records if isinstance(record, Played)]

    def frames(self, count=3):
        for _ in range(count):
            self.headset.frame()

    def until(self, holds):
        give_up = time.monotonic() + 120
        while not holds():
            assert time.monotonic() < give_up, f"at {self.world.here}, pointing at {self.view.hovered}"
            self.headset.frame()

    def towards(self, start, target):
        """A pose in the room, at `start`, that points at it."""
        room = self.head.get_transform().compose(self.monado.head.get_inverse())
        pointer = p3d.NodePath("pointer")
        pointer.set_pos(start)
        pointer.look_at(room.get_inverse().get_mat().xform_point(self.view.aim.position_of(target)))
        return pointer.get_transform()

    def aim(self, kind, name, hand="right"):
        target = Target(kind, name)
        self.until(lambda: target in self.view.aim.targets())
        self.monado.put_hand(
            hand, self.towards(self.monado.head.get_pos() + p3d.Vec3(0.04, 0, -0.06), target)
        )
        return target

    def pull(self, hand="right"):
        self.monado.trigger(hand, 1)
        self.frames(2)
        self.monado.trigger(hand, 0)
        self.frames(1)

    def press(self, kind, name, hand="right"):
        self.aim(kind, name, hand)
        self.pull(hand)
        self.until(lambda: not self.world.move)

    def tap(self, button, hand="right"):
        for down in (True, False):
            self.monado.button(hand, button, down)
            self.frames(2)

    def _close(self):
        self.view.close()

    def _new_world(self, game):
        world = World(game, paced=True)
        world.trace.watch(self.records.append)
        return world
