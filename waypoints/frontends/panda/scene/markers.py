"""Gives waypoints their visuals, when they are first needed and whenever their look changes."""

import pkgutil

from panda3d import core as p3d

from waypoints.core.fields import heading_towards
from waypoints.engine.world import World
from waypoints.frontends.panda.picking import Picker, Ray
from waypoints.frontends.panda.visuals.base import WaypointVisual
from waypoints.game.definitions import Look, registry_key

_GAZE_DEGREES = 30


class Markers:
    def __init__(self, parent: p3d.NodePath, world: World, picker: Picker) -> None:
        self._picker = picker
        self._world = world
        self._root = parent.attach_new_node("markers")
        self._made: dict[str, tuple[Look, WaypointVisual]] = {}
        self._shown: list[WaypointVisual] = []
        self._override: Look | None = None

    def visual_of(self, name: str) -> WaypointVisual:
        waypoint = self._world.waypoints[name]
        look = waypoint.look
        if self._override and self._override.visual != look.visual:
            look = self._override
        old_look, old = self._made.get(name, (None, None))
        if look is not old_look:
            handler = self._world.game.extensions.visuals[look.visual].handler
            visual = (pkgutil.resolve_name(handler) if isinstance(handler, str) else handler)(
                self._root, waypoint, look.options
            )
            visual.register()
            self._made[name] = look, visual
            if old:
                old.node.remove_node()
        # A visual may also have registered itself, from a plug-in.
        assert isinstance(waypoint.visual, WaypointVisual)
        self._world.registry.set_node(
            registry_key("waypoint", name, waypoint.definition.chapter), waypoint.visual.node
        )
        return waypoint.visual

    def sync(self, eye: p3d.Point3) -> None:
        self._shown = [self.visual_of(name) for name in self._world.shown]
        for visual in self._shown:
            name = visual.waypoint.name
            at, facing = self._world.waypoints[self._world.here].marker_of(name)
            heading = visual.waypoint.heading(facing)
            visual.place(
                self._picker.on_the_floor(p3d.Point3(*at)),
                heading_towards((eye.x, eye.y, eye.z), at) if heading is None else heading,
                eye,
            )

    def follow(self, ray: Ray) -> None:
        for visual in self._shown:
            way = (visual.node.get_pos() - ray.origin).normalized()
            visual.gaze(max(1 - way.angle_deg(ray.direction.normalized()) / _GAZE_DEGREES, 0))

    def swap(self) -> str:
        """Draw every waypoint with the next visual, and after the last as written again. Returns its name."""
        visuals = self._world.game.extensions.visuals
        names = [name for name, entry in visuals.items() if not any(entry.model.known_keys().values())]
        names = names[names.index(self._override.visual) + 1 :] if self._override else names
        self._override = Look(names[0], visuals[names[0]].model()) if names else None
        return names[0] if names else "as written"
