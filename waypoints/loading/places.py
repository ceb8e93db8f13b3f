"""Builds a scene's surroundings and its waypoints."""

import math

from blackboard import Value
from fsm.scope import Mention, Scope
from fsm.source.scalars import Name
from waypoints.core.fields import Point, heading_towards, to_facing
from waypoints.core.geometry import ORIGIN, subtract
from waypoints.core.gltf import GltfFile, GltfNode
from waypoints.core.loading.resolving import attempt, full_name, label_of, members
from waypoints.game import keys
from waypoints.game.appearance import Loop, Panorama, Sun
from waypoints.game.definitions import Scene, WaypointDefinition
from waypoints.game.spec import SceneSpec, WaypointSpec
from waypoints.loading.hotspots import ICON_HEIGHT, spot_in_panorama

# A model that brings its own lights is lit by them, not by the default daylight.
_AMBIENT_AMONG_LIGHTS = (0.42, 0.42, 0.45)


def build_scene(spec: SceneSpec, model: GltfFile | None, objects: tuple[str, ...], scope: Scope) -> Scene:
    lights = [node for node in model.nodes.values() if node.light] if model else []
    suns = [node for node in lights if node.light and node.light.is_sun]
    return Scene(
        beside=tuple(full_name("scene", other, scope) for other in spec.beside),
        objects=objects,
        model=model,
        ambient=_AMBIENT_AMONG_LIGHTS if lights and "ambient" not in spec.model_fields_set else spec.ambient,
        sky=spec.sky,
        sun=spec.sun or (_sun_of(suns[0]) if suns else Sun(strength=0) if lights else Sun()),
        fog=spec.fog,
        ambience=attempt(lambda node, _: scope.validate(Loop, node), spec.ambience, scope),
        music=attempt(lambda node, _: scope.validate(Loop, node), spec.music, scope),
    )


def _sun_of(node: GltfNode) -> Sun:
    """A glTF light shines along its -Z, which is forward here."""
    assert node.light is not None
    towards_it = subtract(ORIGIN, node.frame.unscaled().axes[1])
    height = min(max(math.degrees(math.asin(max(min(towards_it[2], 1), -1))), 5), 90)
    return Sun(
        color=node.light.color,
        strength=node.light.strength,
        heading=heading_towards(ORIGIN, towards_it),
        height=height,
    )


def build_waypoint(
    name: str, bare: Name, spec: WaypointSpec, node: GltfNode | None, scope: Scope, initial: dict[str, Value]
) -> WaypointDefinition:
    """Also adds its links to `initial`."""
    at, facing = spec.at, attempt(to_facing, spec.facing, scope)
    if node:
        at = node.frame.origin
        # An empty that was never turned leaves the player's heading alone.
        facing = (round(heading_towards(ORIGIN, node.frame.axes[1]), 3) or None) if facing is None else facing
    panorama = attempt(lambda written, _: scope.validate(Panorama, written), spec.panorama, scope)
    for link in spec.links:
        other = full_name("waypoint", link.to, scope)
        for source, destination in [(name, other)] + [(other, name)] * (not link.one_way):
            initial[keys.flag(keys.links_from(source), destination)] = True
            scope.mentions.append(Mention("linked", destination, link.to.place, source))
        marker: Point | None = link.at
        if link.yaw is not None:
            spot = spot_in_panorama(at, panorama.heading if panorama else 0, link.yaw, link.pitch)
            marker = subtract(spot, (0, 0, ICON_HEIGHT))
        if marker or link.facing is not None:
            initial[keys.marker(name, other)] = (marker, attempt(to_facing, link.facing, scope))
    return WaypointDefinition(
        name=name,
        label=label_of(spec.label, bare, scope),
        chapter=full_name("chapter", spec.chapter, scope),
        at=at,
        facing=facing,
        enables=members((*spec.enables, *spec.hotspots), scope),
        panorama=panorama,
        place=bare.place,
    )
