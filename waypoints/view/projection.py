"""Everything that is seen of one world. It can be rebuilt from the store at any time."""

import math
from collections.abc import Callable
from dataclasses import replace

from panda3d import core as p3d

from blackboard import Delivered, Record
from fsm import RunError
from waypoints.engine.records import Said, Stage
from waypoints.engine.world import World
from waypoints.game.definitions import scene_of
from waypoints.view.curtain import Curtain
from waypoints.view.display import Display
from waypoints.view.hud import Contents, Hud
from waypoints.view.markers import Markers
from waypoints.view.picking import Picker
from waypoints.view.scenery import Scenery
from waypoints.view.subtitles import Subtitles

EYE_HEIGHT = 1.6
_MAX_PITCH = 85


class Projection:
    def __init__(
        self, display: Display, world: World, fade: float, report: Callable[[RunError], object]
    ) -> None:
        self.world = world
        self.root = p3d.NodePath("world")
        self.root.set_antialias(p3d.AntialiasAttrib.M_multisample)
        solid = self.root.attach_new_node("solid")
        self.head = self.root.attach_new_node("head")
        display.camera.reparent_to(self.head)
        self.scenery = Scenery(solid, world, display.has_shaders, report)
        self.picker = Picker(solid)
        self.markers = Markers(solid, world, self.picker)
        self.curtain = Curtain(self.head, fade)
        self.subtitles = Subtitles()
        self.hud = Hud(self.head)
        self.hud.fit(display.lens)
        self.stale = True
        self._display = display
        self._contents = Contents()
        self._arrival_heading: float | None = None
        world.trace.watch(self._note)

    def turn(self, heading: float, pitch: float) -> None:
        self.head.set_hpr(
            self.head.get_h() + heading, min(max(self.head.get_p() + pitch, -_MAX_PITCH), _MAX_PITCH), 0
        )

    def animate(self, elapsed: float) -> bool:
        """Returns whether anything moved. In the dark, all that needs no game time finishes at once."""
        move = self.world.agent.move
        if move and move.stage == "begin":
            return False
        return self.scenery.animate(math.inf if move else elapsed)

    def sync(self) -> bool:
        """Catch up with the store, and return whether there was a need. After Begin, wait for the dark."""
        world, game = self.world, self.world.game
        if not self.stale:
            return False
        self.stale = False
        self._contents = replace(self._contents, choices=world.choices)
        if world.agent.move and world.agent.move.stage == "begin":
            return True
        here = world.here or game.start
        self.head.set_pos(p3d.Point3(*game.waypoints[here].at) + p3d.Vec3(0, 0, EYE_HEIGHT))
        if self._arrival_heading is not None:
            self.head.set_hpr(self._arrival_heading, 0, 0)
            self._arrival_heading = None
        self._display.output.set_clear_color((*game.scenes[scene_of(here)].sky, 1))
        self.scenery.sync(self.head.get_pos())
        self.markers.sync(self.head.get_pos())
        items = [(name, game.items[name].label) for name in world.items]
        if world.ending or world.agent.move:
            self.subtitles.drop_those_read()
        self._contents = replace(self._contents, items=items, ending=world.ending)
        return True

    def draw_hud(self, in_hand: str = "", notice: str = "", notice_is_error: bool = False) -> bool:
        return self.hud.show(
            replace(
                self._contents,
                subtitles=self.subtitles.lines,
                in_hand=in_hand,
                notice=notice,
                notice_is_error=notice_is_error,
            )
        )

    def _note(self, record: Record) -> None:
        self.stale = True
        if isinstance(record, Delivered):
            self.scenery.notice(record.event)
        elif isinstance(record, Said):
            self.subtitles.add(record)
        elif isinstance(record, Stage) and record.stage == "continue" and record.heading is not None:
            self._arrival_heading = record.heading
