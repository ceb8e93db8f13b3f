"""Builds all the nodes that one play is drawn with, and keeps them in step with the presenter's changes."""

import math
from itertools import chain, product

from panda3d import core as p3d

from fsm import RunError
from waypoints.core.geometry import EYE_HEIGHT
from waypoints.core.names import scene_of
from waypoints.features.scenes.keys import Panorama
from waypoints.features.world import World
from waypoints.frontends.panda.camera_rig import CameraRig
from waypoints.frontends.panda.fade import Fade
from waypoints.frontends.panda.interface.hud import Hud
from waypoints.frontends.panda.interface.hud_anchor import HudAnchor
from waypoints.frontends.panda.interface.pointers import Pointers
from waypoints.frontends.panda.picking import Picker
from waypoints.frontends.panda.quality import Quality
from waypoints.frontends.panda.scene.artwork import Artwork
from waypoints.frontends.panda.scene.asset_loader import AssetLoader
from waypoints.frontends.panda.scene.lighting import Lighting, ShaderLighting
from waypoints.frontends.panda.scene.object_nodes import Toolkit
from waypoints.frontends.panda.scene.panorama import PanoramaSphere, assets_of_panorama
from waypoints.frontends.panda.scene.probe import Probe
from waypoints.frontends.panda.scene.shown_scenes import ShownScenes
from waypoints.frontends.panda.scene.tweens import Tweens
from waypoints.frontends.panda.scene.view_cache import ViewCache
from waypoints.frontends.panda.viewport import Viewport
from waypoints.frontends.panda.visuals.markers import Markers
from waypoints.presenter.messages import Changes, MoveState

_MAX_PITCH = 85
_SCENE_KEYS = {"surroundings", "objects", "markers", "targets", "move", "turn", "has_arrived"}


class SceneGraph:
    def __init__(self, viewport: Viewport, world: World, quality: Quality, rig: CameraRig) -> None:
        """The graph reads no state from `world`. It only registers nodes and waypoints' visuals there."""
        self.game = game = world.game
        self.quality = quality
        self._viewport = viewport
        self._rig = rig
        self._has_jumped = False
        self.root = p3d.NodePath("world")
        modes = p3d.AntialiasAttrib
        self.root.set_antialias(modes.M_multisample if quality.anti_aliasing else modes.M_none)
        self.head = self.root.attach_new_node("head")
        viewport.show(self.root, self.head)
        solid = self.root.attach_new_node("solid")
        surroundings = solid.attach_new_node("surroundings")
        stage, inputs = surroundings.attach_new_node("scenery"), game.extensions.shader_inputs
        lighting = (
            ShaderLighting(
                stage, viewport, quality, inputs, Probe(viewport, surroundings, self.head, quality)
            )
            if viewport.has_shaders
            else Lighting(stage)
        )
        self._assets, self._tweens = (
            AssetLoader(viewport.has_shaders, viewport.largest_texture),
            Tweens(inputs),
        )
        self.art = Artwork(game, self._assets)
        kit = Toolkit(game, world.registry, stage, lighting, self._assets, self._tweens, self.art)
        self.scenes = ShownScenes(kit, captures_motion=quality.fine_detail)
        self.picker = Picker(solid)
        self.markers = Markers(solid, kit, world.waypoints, self.picker)
        self.fade = Fade(self.head, order=1000)
        self.hud_anchor = HudAnchor(self.head, stands_free=bool(viewport.eyes))
        self.hud = Hud(self.hud_anchor.node, self.art, self._corners_of)
        self.hud.fit(viewport.lens, None if viewport.eyes else viewport.size)
        self.pointers = Pointers(self.root) if viewport.eyes else None
        # For the `fade` action, which leaves the interface readable.
        self._screen_fade = Fade(self.head, order=50)
        self._panorama = PanoramaSphere(surroundings, self._assets)
        may_cache = viewport.may_cache_the_view and viewport.has_shaders and not viewport.eyes
        # A plug-in may change any node, at any time.
        is_cached = may_cache and not (quality.fine_detail or game.has_plugins)
        self._cache = ViewCache(viewport, self.root, surroundings) if is_cached else None

    def _corners_of(self, name: str) -> list[p3d.Point3]:
        """The corners of the box round an object, or an empty list if the object is not shown."""
        if name not in self.scenes.objects:
            return []
        centre, half = self.scenes.box_of(name)
        return [
            p3d.Point3(*corner)
            for corner in product(*((at - by, at + by) for at, by in zip(centre, half, strict=True)))
        ]

    def _panorama_at(self, waypoint: str) -> Panorama | None:
        return self.game.waypoints[waypoint].panorama or self.game.scenes[scene_of(waypoint)].panorama

    def close(self) -> None:
        self.scenes.close()
        self.markers.close()
        self._assets.close()
        self.root.detach_node()

    def turn(self, heading: float, pitch: float) -> None:
        pitch = min(max(self.head.get_p() + pitch, -_MAX_PITCH), _MAX_PITCH)
        self.head.set_hpr(self.head.get_h() + heading, pitch, 0)

    def blink(self) -> None:
        """Makes the next frame black, to hide a jump of a tracked view, which would be sickening to see."""
        self._has_jumped = True
        self.hud_anchor.face_the_player()

    def prepare(self, move: MoveState) -> None:
        """Loads all that is seen from the move's destination. Raises RunError if a file cannot be loaded."""
        for scene in move["scenes"]:
            self.scenes.prepare(scene)
        for need in assets_of_panorama(self._panorama_at(move["marker"]["waypoint"])):
            self._assets[need]

    def apply(self, changes: Changes, state: Changes) -> list[RunError]:
        """`state` is all that has been sent, these changes included. Returns any errors from loading."""
        self._tweens.now, self._tweens.channels[""] = state["time"], state.get("screen", {})
        for glide in changes.get("glides", ()):
            self._tweens.start(glide)
            self.scenes.wake(glide["subject"])
        for name in changes.get("pressed", ()):
            self.scenes.push_in(name)
        if _SCENE_KEYS.isdisjoint(changes) or _is_leaving(state):
            return []
        surroundings, turn = state["surroundings"], changes.get("turn")
        here, has_arrived = self.game.waypoints[surroundings["waypoint"]], "has_arrived" in changes
        floor = p3d.Point3(*here.at)
        eye = floor + p3d.Vec3(0, 0, EYE_HEIGHT)
        if self._rig.place(self.head, floor, turn, has_arrived=has_arrived):
            self.blink()
        elif has_arrived or turn:
            self.hud_anchor.face_the_player()
        self._viewport.set_sky(self.game.scenes[scene_of(here.name)].sky)
        errors = self.scenes.show(surroundings, eye, changes.get("objects", {}))
        self.scenes.set_interactables({name for kind, name, _ in state["targets"] if kind == "object"})
        self._panorama.show(self._panorama_at(here.name), eye)
        self.markers.show(state["markers"], eye)
        panoramas = map(self._panorama_at, (here.name, *surroundings["next_waypoints"]))
        self.scenes.preload(
            surroundings["next_scenes"], chain.from_iterable(map(assets_of_panorama, panoramas))
        )
        return errors

    def animate(self, elapsed: float, state: Changes) -> bool:
        """Returns whether anything moved. During a move, animations that need no game time finish at once."""
        if self._has_jumped:
            self.fade.opacity, self._has_jumped = 1, False
        moved = not _is_leaving(state) and self._animate_the_scenery(elapsed, state)
        if self._cache and "surroundings" in state:
            here = state["surroundings"]["waypoint"]
            # A tour's panorama is quick to draw, and sharper if it is not copied.
            is_still = not (moved or self.game.waypoints[here].panorama)
            self._cache.update(self.game.scenes[scene_of(here)].sky, is_still=is_still)
        return moved

    def _animate_the_scenery(self, elapsed: float, state: Changes) -> bool:
        self._tweens.is_player_moving = state["move"] is not None
        red, green, blue, opacity = self._tweens.value("", "fade") or (0, 0, 0, 0)
        self._screen_fade.color, self._screen_fade.opacity = (red, green, blue), opacity
        return self.scenes.animate(math.inf if state["move"] else elapsed, self._tweens.advance())


def _is_leaving(state: Changes) -> bool:
    return state["move"] is not None and state["move"]["fade"] == "out"
