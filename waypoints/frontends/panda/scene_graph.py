"""Everything that is seen of one world. It can be rebuilt from the store at any time."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from panda3d import core as p3d

from blackboard import Delivered, Record, Restored, Undone
from fsm import RunError
from waypoints.engine.records import Faced, Presented, Said, Stage
from waypoints.engine.world import World
from waypoints.frontends.panda.camera_rig import CameraRig
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.fade import Fade
from waypoints.frontends.panda.interface.hud import Contents, Hud
from waypoints.frontends.panda.interface.hud_anchor import HudAnchor
from waypoints.frontends.panda.interface.panels import load_font
from waypoints.frontends.panda.interface.pointers import Pointers
from waypoints.frontends.panda.interface.subtitles import Subtitles
from waypoints.frontends.panda.picking import Picker
from waypoints.frontends.panda.scene.asset_loader import Assets
from waypoints.frontends.panda.scene.lighting import Lighting, ShaderLighting
from waypoints.frontends.panda.scene.loaded_scenes import Scenery
from waypoints.frontends.panda.scene.markers import Markers
from waypoints.frontends.panda.scene.object_nodes import Toolkit
from waypoints.frontends.panda.scene.panorama import Backdrop, need_of
from waypoints.frontends.panda.scene.tweens import Tweens, centre_as_shown
from waypoints.frontends.panda.settings import Quality
from waypoints.game.appearance import EYE_HEIGHT
from waypoints.game.definitions import scene_of

_MAX_PITCH = 85


class Projection:
    def __init__(
        self,
        display: Display,
        world: World,
        quality: Quality,
        report: Callable[[RunError], object],
        rig: CameraRig | None = None,
    ) -> None:
        self._rig = rig or CameraRig()
        self._has_arrived = False
        self.world = world
        self.root = p3d.NodePath("world")
        self.root.set_antialias(
            p3d.AntialiasAttrib.M_multisample if quality.anti_aliasing else p3d.AntialiasAttrib.M_none
        )
        self.head = self.root.attach_new_node("head")
        display.camera.reparent_to(self.head)
        solid = self.root.attach_new_node("solid")
        stage, font = solid.attach_new_node("scenery"), load_font(world.game.font)
        inputs = world.game.extensions.shader_inputs
        lighting = ShaderLighting(stage, display, quality, inputs) if display.has_shaders else Lighting(stage)
        self._assets = Assets(linear_light=display.has_shaders)
        self._tweens = Tweens(world)
        self.scenery = Scenery(Toolkit(world, stage, lighting, self._assets, self._tweens, font))
        self.picker = Picker(solid)
        self.markers = Markers(solid, world, self.picker)
        self.fade = Fade(self.head, order=1000)
        self.subtitles = Subtitles()
        self.hud_anchor = HudAnchor(self.head, stands_free=bool(display.eyes))
        self.hud = Hud(self.hud_anchor.node, font)
        self.pointers = Pointers(self.root) if display.eyes else None
        self.hud.fit(display.lens)
        self.stale = True
        # For the `fade` action, which leaves the interface readable.
        self._veil = Fade(self.head, order=50)
        self._backdrop = Backdrop(self.root, self._assets)
        self._display = display
        self._report = report
        self._loaded_from = defaultdict[str, list[str]](list)
        for role, scene, _, owner in world.game.mentions:
            if role == "loaded":
                self._loaded_from[scene_of(owner.partition("/")[2])].append(scene)
        self._contents = Contents()
        self._heading: float | None = None
        self._changed_keys: set[str] = set()
        self._transaction: set[str] = set()
        self._subscriptions = [world.trace.watch(self._note), world.board.at_rest(self._collect_changes)]

    @property
    def choices(self) -> Sequence[tuple[str, str]]:
        return self._contents.choices

    def close(self) -> None:
        for subscription in self._subscriptions:
            subscription.cancel()

    def turn(self, heading: float, pitch: float) -> None:
        self.head.set_hpr(
            self.head.get_h() + heading, min(max(self.head.get_p() + pitch, -_MAX_PITCH), _MAX_PITCH), 0
        )

    def blink(self) -> None:
        """Hides a jump of a tracked view, which would be sickening to see."""
        self.fade.opacity = 1
        self.hud_anchor.face_the_player()

    def prepare(self, waypoint: str) -> None:
        """Have all that is seen from there ready. Raises RunError if something cannot be loaded."""
        for scene in self._scenes_around([waypoint]):
            self.scenery.prepare(scene)
        if panorama := self.world.game.waypoints[waypoint].panorama:
            self._assets[need_of(panorama)]

    def sync(self) -> bool:
        """Catch up with the store, and return whether there was a need. After Begin, wait for the dark."""
        world, game = self.world, self.world.game
        if not self.stale:
            return False
        self.stale = False
        self._contents = replace(
            self._contents, choices=[(text, game.translate(text)) for text in world.choices]
        )
        if self._is_leaving():
            return True
        here = game.waypoints[world.here or game.start]
        eye = p3d.Point3(*here.at) + p3d.Vec3(0, 0, EYE_HEIGHT)
        turn = (
            None if self._heading is None else p3d.Vec2(self._heading, self._pitch_on_arrival(here.name, eye))
        )
        if self._rig.place(self.head, p3d.Point3(*here.at), turn, has_arrived=self._has_arrived):
            self.blink()
        elif self._has_arrived or turn is not None:
            self.hud_anchor.face_the_player()
        self._heading, self._has_arrived = None, False
        self._display.output.set_clear_color((*game.scenes[scene_of(here.name)].sky, 1))
        changed, self._changed_keys = self._changed_keys, set()
        for error in self.scenery.sync(eye, changed):
            self._report(error)
        self._backdrop.show(here.panorama, eye)
        self.markers.sync(eye)
        ahead = [here.name, *world.waypoints[here.name].links()]
        panoramas = filter(None, (game.waypoints[name].panorama for name in ahead))
        scenes = [*self._scenes_around(ahead), *self._loaded_from[scene_of(here.name)]]
        self.scenery.preload(scenes, map(need_of, panoramas))
        if world.ending or world.agent.move:
            self.subtitles.drop_those_read()
        items = [(name, game.items[name].label) for name in world.items if not world.ending]
        self._contents = replace(self._contents, items=items, live_lines=() if world.ending else world.hud)
        return True

    def animate(self, elapsed: float) -> bool:
        """Returns whether anything moved. In the dark, all that needs no game time finishes at once."""
        if self._is_leaving():
            return False
        red, green, blue, opacity = self._tweens.value("", "fade") or (0, 0, 0, 0)
        self._veil.color, self._veil.opacity = (red, green, blue), opacity
        return self.scenery.animate(math.inf if self.world.agent.move else elapsed, self._tweens.advance())

    def draw_hud(self, **more: Any) -> bool:
        """`more` are further fields of `Contents`."""
        return self.hud.show(replace(self._contents, subtitles=self.subtitles.lines, **more))

    def _pitch_on_arrival(self, name: str, eye: p3d.Point3) -> float:
        """A screen shows less than an eye sees, so the view leans halfway to an object that it faces."""
        waypoint = self.world.waypoints[name]
        facing = waypoint.definition.facing
        if not isinstance(facing, str) or waypoint.heading() != self._heading:
            return 0
        way = p3d.Point3(*centre_as_shown(self.world.objects[facing])) - eye
        return math.degrees(math.atan2(way.z, way.xy.length())) / 2

    def _is_leaving(self) -> bool:
        return bool(self.world.agent.move and self.world.agent.move.stage == "begin")

    def _scenes_around(self, waypoints: Iterable[str]) -> list[str]:
        scenes = dict.fromkeys(map(scene_of, waypoints))
        return list(
            dict.fromkeys(name for scene in scenes for name in (scene, *self.world.game.scenes[scene].beside))
        )

    def _collect_changes(self) -> None:
        self._transaction = set(self.world.store.touched())
        self._changed_keys |= self._transaction
        self.stale |= bool(self._transaction)

    def _note(self, record: Record) -> None:
        self.stale = True
        self._has_arrived |= isinstance(record, Restored) or (
            isinstance(record, Stage) and record.stage == "continue"
        )
        match record:
            case Delivered(event):
                self.scenery.notice(event)
            case Said():
                self.subtitles.add(record)
            case Presented():
                self._tweens.start(record)
                self.scenery.wake(record.subject)
            case Faced(heading) | Stage("continue", _, _, heading) if heading is not None:
                self._heading = heading
            case Restored(keys):
                self._changed_keys.update(keys)
            case Undone():
                self._changed_keys |= self._transaction
