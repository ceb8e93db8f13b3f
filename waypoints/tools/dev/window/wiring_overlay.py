"""Draws the invisible parts of a scene: links, connections, the radius of stims, and logic-only objects."""

import math
from collections.abc import Iterator, Sequence

from panda3d import core as p3d

from waypoints.core.names import scene_of
from waypoints.features.objects.channels import centre_as_shown
from waypoints.features.objects.game_object import GameObject
from waypoints.features.stims.loading import STIM_PROFILES, StimProfile
from waypoints.features.wiring.listeners import WIRING
from waypoints.features.world import World
from waypoints.frontends.panda.interface.blocks import card
from waypoints.frontends.panda.picking import Ray
from waypoints.frontends.panda.text.drawing import Typesetter
from waypoints.frontends.panda.text.layout import lay_out

_LINK = (0.3, 0.75, 1.0)
_CONNECTION = (1.0, 0.6, 0.15)
_STIM = (1.0, 0.3, 0.3)
_LOGIC = (0.85, 0.55, 1.0)
_SELECTED = (1.0, 1.0, 0.3)
_NEAR_THE_RAY_DEGREES = 3
_LABEL_SIZE = 0.028
_CIRCLE = [(math.cos(n * math.tau / 48), math.sin(n * math.tau / 48)) for n in range(49)]

Rgb = tuple[float, float, float]
Thing = tuple[str, str]
""" "object" or "waypoint", and its full name."""


def marked(world: World) -> dict[Thing, p3d.Point3]:
    """The positions of the waypoints and invisible objects in the loaded scenes, which get labels."""
    loaded, waypoints = world.loaded, world.game.waypoints
    spots = {("waypoint", name): waypoints[name].at for name in waypoints if scene_of(name) in loaded}
    for thing in _present(world):
        if not (thing.definition.body.is_drawn or thing.definition.parts):
            spots["object", thing.name] = centre_as_shown(thing)
    return {thing: p3d.Point3(*spot) for thing, spot in spots.items()}


def marked_near(world: World, ray: Ray) -> Thing | None:
    """The labelled thing that is closest to the ray, if any is close enough to count as pointed at."""
    offsets = {thing: spot - ray.origin for thing, spot in marked(world).items()}
    angles = {thing: offset.normalized().angle_deg(ray.direction) for thing, offset in offsets.items()}
    near = (thing for thing in angles if angles[thing] < _NEAR_THE_RAY_DEGREES)
    return min(near, key=angles.__getitem__, default=None)


def draw_wiring(
    world: World, selected: Thing | None, eye: p3d.Point3, typesetter: Typesetter
) -> p3d.NodePath:
    root, pen = p3d.NodePath("wiring"), p3d.LineSegs()
    root.set_depth_test(False)
    root.set_bin("fixed", 40)
    pen.set_thickness(2)
    for color, points in _lines(world, selected):
        pen.set_color(*color, 1)
        pen.move_to(points[0])
        for point in points[1:]:
            pen.draw_to(point)
    root.attach_new_node(pen.create())
    spots = marked(world)
    if selected and selected[0] == "object":
        spots[selected] = p3d.Point3(*centre_as_shown(world.objects[selected[1]]))
    stacked: dict[tuple[float, ...], list[Thing]] = {}
    for thing, spot in spots.items():
        stacked.setdefault(tuple(spot), []).append(thing)
    for at, things in stacked.items():
        lines = lay_out(
            "\n".join(name.removeprefix(f"{scene_of(world.here)}/") for _, name in things), typesetter.fonts
        )
        color = _LINK if things[0][0] == "waypoint" else _LOGIC
        label = root.attach_new_node("label")
        label.set_transparency(p3d.TransparencyAttrib.M_alpha)
        card(
            max(line.width for line in lines) + 0.4, sum(line.height for line in lines), (0, 0, 0, 0.75), 0.1
        ).draw(label)
        (text := typesetter.draw(lines)).reparent_to(label)
        text.set_color(*(_SELECTED if selected in things else color), 1)
        label.set_pos(*at)
        label.set_scale(_LABEL_SIZE * max((p3d.Point3(*at) - eye).length(), 0.5))
        label.set_billboard_point_eye()
    return root


def _present(world: World) -> Iterator[GameObject]:
    names = (name for scene in world.loaded for name in world.game.scenes[scene].objects)
    return (thing for name in names if (thing := world.objects[name]).exists)


def _lines(world: World, selected: Thing | None) -> Iterator[tuple[Rgb, Sequence[p3d.Point3]]]:
    loaded, groups = world.loaded, world.game.names.all("object or group")
    for waypoint in (found for found in world.waypoints.values() if found.scene in loaded and found.exists):
        for name in waypoint.links():
            yield _LINK, _arrow(p3d.Point3(*waypoint.definition.at), p3d.Point3(*waypoint.marker_of(name)[0]))
    for thing in _present(world):
        centre = p3d.Point3(*centre_as_shown(thing))
        wires = WIRING.of(world.game)[thing.name].wires if thing.name in WIRING.of(world.game) else ()
        for interest, connection in ((wire.interest, wire.connection) for wire in wires if wire.connection):
            for source in groups.get(interest.name.partition(".")[0], ()):
                for target in connection.targets:
                    ends = (p3d.Point3(*centre_as_shown(world.objects[name])) for name in (source, target))
                    yield _SELECTED if selected == ("object", target) else _CONNECTION, _arrow(*ends)
        profile = STIM_PROFILES.of(world.game).get(thing.name, StimProfile())
        for radius in filter(None, (emission.radius for emission in profile.emissions)):
            yield _STIM, [centre + p3d.Vec3(a, b, 0) * radius for a, b in _CIRCLE]
            yield _STIM, [centre + p3d.Vec3(a, 0, b) * radius for a, b in _CIRCLE]


def _arrow(start: p3d.Point3, end: p3d.Point3) -> list[p3d.Point3]:
    back = (start - end).normalized() * 0.2
    side = (back.cross(p3d.Vec3.up()) if back.xy.length() > 0.01 else p3d.Vec3(0.2, 0, 0)) * 0.4
    return [start, end, end + back + side, end, end + back - side]
