"""What the player is about to press: what a ray is on, or what the keyboard has stepped to."""

import math

from panda3d import core as p3d

from waypoints.core.interface_text import Words
from waypoints.engine.objects import GameObject
from waypoints.frontends.panda.picking import Ray, Target
from waypoints.frontends.panda.scene.tweens import centre_as_shown
from waypoints.frontends.panda.scene_graph import Projection


class Aim:
    def __init__(self, projection: Projection) -> None:
        self.target: Target | None = None
        self.focus: Target | None = None
        """While there is one, it stands in for the ray."""
        self.end = p3d.Point3()
        """Where the ray last ended."""
        self._projection = projection
        self._world = projection.world
        self._is_covered = False
        self._last: object = None

    def targets(self) -> list[Target]:
        """All that can be pressed now."""
        buttons = [panel.target for panel in self._projection.hud.panels if panel.target]
        if self._is_covered:
            return buttons
        return [
            *(button for button in buttons if button.kind == "choice"),
            *self.in_reach(),
            *(button for button in buttons if button.kind != "choice"),
        ]

    def in_reach(self) -> list[Target]:
        """The objects and markers that can be pressed, whether or not a ray can hit them."""
        world = self._world
        # By label: the order of enabling could give a puzzle away.
        things = sorted(world.interactables, key=lambda name: world.game.objects[name].label)
        return [
            *(Target("object", name) for name in things),
            *(Target("waypoint", name) for name in world.shown),
        ]

    def step(self, by: int) -> None:
        """Move the focus on, and turn to it."""
        if targets := self.targets():
            at = targets.index(self.focus) if self.focus in targets else min(-by, 0)
            self.focus = targets[(at + by) % len(targets)]
            if self.focus.kind in ("object", "waypoint"):
                self._projection.head.set_hpr(*self.direction_of(self.focus), 0)

    def position_of(self, target: Target) -> p3d.Point3:
        """In world space."""
        projection = self._projection
        if target.kind == "object":
            return p3d.Point3(*centre_as_shown(self._world.objects[target.name]))
        if target.kind == "waypoint":
            node = projection.markers.visual_of(target.name).node
        else:
            node = next(panel.node for panel in projection.hud.panels if panel.target == target)
        low, high = node.get_tight_bounds(projection.root) or (node.get_pos(projection.root),) * 2
        return p3d.Point3(low + (high - low) / 2)

    def direction_of(self, target: Target) -> tuple[float, float]:
        """Its heading and pitch from the head."""
        way = self.position_of(target) - self._projection.head.get_pos()
        return math.degrees(math.atan2(-way.x, way.y)), math.degrees(math.atan2(way.z, way.xy.length()))

    def point(self, ray: Ray | None, in_hand: str, *, is_covered: bool, scene_changed: bool) -> None:
        if not scene_changed and (ray, self.focus) == self._last:
            return
        projection, self._is_covered = self._projection, is_covered
        if self.focus not in self.targets():
            self.focus = None
        self._last = ray, self.focus
        target, spot = self._under(ray) if ray and not self.focus else (self.focus, p3d.Point3())
        for which, on in ((self.target, False), (target, True)):
            if which and which.kind == "object":
                projection.scenery.highlight(which.name, on)
            elif which and which.kind == "waypoint":
                projection.markers.visual_of(which.name).hover(on)
        self.target = target
        projection.hud.hover(target, self._label(in_hand), spot)

    def _under(self, ray: Ray) -> tuple[Target | None, p3d.Point3]:
        """And the spot on the interface to put its label at."""
        projection = self._projection
        target, spot = projection.hud.point(ray)
        is_on_the_interface = target or (
            self._is_covered and max(abs(spot.x), abs(spot.z)) < projection.hud.half_width
        )
        self.end = (
            projection.root.get_relative_point(projection.hud.plane, spot)
            if is_on_the_interface
            else ray.at(2)
        )
        if self._is_covered:
            return target, spot
        if self._world.reach.why_no_input():
            return None, spot
        projection.markers.follow(ray)
        if not target:
            target, self.end = projection.picker.first_hit(ray)
            # A hand's ray crosses the interface somewhere else than the line of sight does.
            eye = projection.head.get_pos()
            spot = projection.hud.point(Ray(eye, self.end - eye))[1]
        if target and target.kind == "object":
            target = self._clickable(self._world.objects[target.name])
        return target if target and target.kind else None, spot

    def _clickable(self, thing: GameObject | None) -> Target | None:
        """Pointing at a part that takes no clicks is pointing at its owner."""
        while thing and self._world.reach.why_not_interactable(thing.name):
            thing = thing.owner
        return Target("object", thing.name) if thing else None

    def _label(self, in_hand: str) -> str:
        game = self._world.game
        match self.target:
            case ("waypoint", name):
                return game.waypoints[name].label
            case ("object", name) if in_hand:
                return game.translate(
                    Words.USE, item=game.items[in_hand].label, thing=game.objects[name].label
                )
            case ("object", name):
                return game.objects[name].label
        return ""
