"""Finds what the player is about to press: what a ray is on, or what the Tab key has stepped to."""

import math

from panda3d import core as p3d

from waypoints.frontends.panda.picking import Ray
from waypoints.frontends.panda.scene_graph import SceneGraph
from waypoints.presenter.messages import Changes, Target


class Aim:
    def __init__(self, graph: SceneGraph, state: Changes) -> None:
        """The caller keeps `state` up to date with the presenter's changes."""
        self.target: Target | None = None
        self.focus: Target | None = None
        """The target that the keyboard has stepped to. While it is set, the ray is ignored."""
        self.end = p3d.Point3()
        """Where the ray last ended."""
        self.ray: Ray | None = None
        self.steps = 0
        """How many times the keyboard has moved the focus."""
        self._graph = graph
        self._state = state
        self._last: object = None

    @property
    def _is_menu_open(self) -> bool:
        return self._state["panels"]["menu"] is not None

    def targets(self) -> list[Target]:
        """All that can be pressed now, whether or not a ray can hit it."""
        buttons = list(dict.fromkeys(panel.target for panel in self._graph.hud.panels if panel.target))
        if menu := self._state["panels"]["menu"]:
            # Enter presses the first target, so the menu's own buttons go before those that turn pages.
            own = {Target("button", name): number for number, (name, _) in enumerate(menu["buttons"])}
            return sorted(buttons, key=lambda button: own.get(button, len(own)))
        return [
            *(button for button in buttons if button.kind == "option"),
            *self._labels(),
            *(button for button in buttons if button.kind != "option"),
        ]

    def step(self, by: int) -> None:
        """Moves the focus to the next or the previous target, and turns to it."""
        self.steps += 1
        if targets := self.targets():
            at = targets.index(self.focus) if self.focus in targets else min(-by, 0)
            self.focus = targets[(at + by) % len(targets)]
            if self.focus.kind in ("object", "waypoint"):
                self._graph.head.set_hpr(*self.direction_of(self.focus), 0)

    def position_of(self, target: Target) -> p3d.Point3:
        """The target's centre, in world space."""
        graph = self._graph
        if target.kind == "object":
            return p3d.Point3(*graph.scenes.centre_of(target.name))
        if target.kind != "waypoint":
            return next(panel.node for panel in graph.hud.panels if panel.target == target).get_pos(
                graph.root
            )
        node = graph.markers.visual_of(target.name).node
        low, high = node.get_tight_bounds(graph.root) or (node.get_pos(graph.root),) * 2
        return p3d.Point3(low + (high - low) / 2)

    def direction_of(self, target: Target) -> tuple[float, float]:
        """The heading and the pitch from the player's head to the target."""
        way = self.position_of(target) - self._graph.head.get_pos()
        return math.degrees(math.atan2(-way.x, way.y)), math.degrees(math.atan2(way.z, way.xy.length()))

    def point(self, ray: Ray | None, *, scene_changed: bool) -> None:
        if not scene_changed and (ray, self.focus) == self._last:
            return
        graph = self._graph
        if self.focus not in self.targets():
            self.focus = None
        self._last, self.ray = (ray, self.focus), ray
        target, spot = self._under(ray) if ray and not self.focus else (self.focus, p3d.Point3())
        for which, on in ((self.target, False), (target, True)):
            if which and which.kind == "object":
                graph.scenes.highlight(which.name, on)
            elif which and which.kind == "waypoint":
                graph.markers.visual_of(which.name).hover(on)
        self.target = target
        graph.hud.hover(target, self._labels().get(target, "") if target else "", spot)

    def _under(self, ray: Ray) -> tuple[Target | None, p3d.Point3]:
        """What the ray is on, and the spot on the interface to put its label at."""
        graph = self._graph
        target, spot = graph.hud.point(ray)
        is_on_a_menu = (
            self._is_menu_open and abs(spot.x) < graph.hud.half_width and abs(spot.z) < graph.hud.half_height
        )
        is_on_the_interface = target or is_on_a_menu
        self.end = graph.root.get_relative_point(graph.hud.plane, spot) if is_on_the_interface else ray.at(2)
        if self._is_menu_open:
            return target, spot
        if not self._state["accepts_input"]:
            return None, spot
        graph.markers.follow(ray)
        if not target:
            target, self.end = graph.picker.first_hit(ray)
            # A hand's ray crosses the interface somewhere else than the line of sight does.
            eye = graph.head.get_pos()
            spot = graph.hud.point(Ray(eye, self.end - eye))[1]
        if target and target.kind == "object":
            target = self._clickable(target.name)
        return target if target and target.kind else None, spot

    def _clickable(self, name: str) -> Target | None:
        """The object itself if it can be clicked, or else its nearest owner that can."""
        clickable = self._labels()
        while name and ("object", name) not in clickable:
            name = self._graph.game.objects[name].owner
        return Target("object", name) if name else None

    def _labels(self) -> dict[Target, str]:
        return {Target(kind, name): label for kind, name, label in self._state["targets"]}
