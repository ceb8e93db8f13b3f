"""Makes each waypoint's visual when it is first needed, and again when its look changes.

A visual registers with its live waypoint, which then shows and hides it.
"""

import pkgutil
from collections.abc import Mapping, Sequence

from panda3d import core as p3d

from waypoints.features.movement.waypoint import Waypoint
from waypoints.features.presentation.visuals import OWN_VISUALS
from waypoints.frontends.panda.picking import Picker, Ray
from waypoints.frontends.panda.scene.object_nodes import Toolkit
from waypoints.frontends.panda.visuals.base import WaypointVisual
from waypoints.frontends.panda.visuals.icon import Icon
from waypoints.presenter.messages import MarkerState

_GAZE_DEGREES = 30


class Markers:
    def __init__(
        self, parent: p3d.NodePath, kit: Toolkit, waypoints: Mapping[str, Waypoint], picker: Picker
    ) -> None:
        self._picker = picker
        self._kit = kit
        self._waypoints = waypoints
        self._root = parent.attach_new_node("markers")
        self._made: dict[str, tuple[tuple[str, str], WaypointVisual]] = {}
        self._shown: list[WaypointVisual] = []

    def visual_of(self, name: str) -> WaypointVisual:
        """The waypoint's active visual, which a plug-in may have registered."""
        visual = self._waypoints[name].visual
        assert isinstance(visual, WaypointVisual)
        return visual

    def visual_for(self, marker: MarkerState) -> WaypointVisual:
        name, look, game = marker["waypoint"], (marker["visual"], marker["look"]), self._kit.game
        old_look, old = self._made.get(name, (None, None))
        if look != old_look:
            _, model, handler, _ = game.extensions.visuals[marker["visual"]]
            options = game.names.all("look")[marker["look"]].options if marker["look"] else model()
            if looks := OWN_VISUALS.of(game).get(marker["visual"]):
                options = self._kit.art, *looks
            make = pkgutil.resolve_name(handler) if isinstance(handler, str) else handler
            self._made[name] = look, (visual := make(self._root, self._waypoints[name], options))
            if isinstance(visual, Icon):
                visual.follow_the_theme(self._kit.art)
            visual.register()
            if old:
                old.node.remove_node()
        self._publish(name, self.visual_of(name).node)
        return self.visual_of(name)

    def show(self, markers: Sequence[MarkerState], eye: p3d.Point3) -> None:
        self._shown = [self.visual_for(marker) for marker in markers]
        for visual, marker in zip(self._shown, markers, strict=True):
            visual.place(self._picker.on_the_floor(p3d.Point3(*marker["at"])), marker["heading"], eye)

    def follow(self, ray: Ray) -> None:
        for visual in self._shown:
            way = (visual.node.get_pos() - ray.origin).normalized()
            visual.gaze(max(1 - way.angle_deg(ray.direction.normalized()) / _GAZE_DEGREES, 0))

    def close(self) -> None:
        for name in self._made:
            self._waypoints[name].visual = None
            self._publish(name, None)

    def _publish(self, name: str, node: p3d.NodePath | None) -> None:
        self._kit.publish("waypoint", name, self._kit.game.waypoints[name].chapter, node)
