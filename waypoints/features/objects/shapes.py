"""The built-in shapes, each one metre across, as polygons.

Renderers draw these, and `check` casts rays at them to find what hides what.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from waypoints.core.geometry import Frame, Point, cross, dot, subtract

_SEGMENTS = 24


class Vertex(NamedTuple):
    position: Point
    normal: Point
    uv: tuple[float, float]


Polygon = Sequence[Vertex]
"""A convex polygon, whose vertices run anticlockwise as seen from its front."""
Profile = Sequence[tuple[float, float, float, float]]
"""Points of an outline: each one's radius and height, and its normal outwards and upwards."""


@cache
def polygons(shape: str) -> list[Polygon]:
    base = [(0, -0.5, 0, -1), (0.5, -0.5, 0, -1)]
    arc = [(math.sin(angle), -math.cos(angle)) for angle in (math.pi * step / 12 for step in range(13))]
    profiles: dict[str, Profile] = {
        "sphere": [(out / 2, up / 2, out, up) for out, up in arc],
        "cylinder": [*base, (0.5, -0.5, 1, 0), (0.5, 0.5, 1, 0), (0.5, 0.5, 0, 1), (0, 0.5, 0, 1)],
        "cone": [*base, (0.5, -0.5, 2, 1), (0, 0.5, 2, 1)],
    }
    return list(_box() if shape == "box" else lathe(profiles[shape]))


def lathe(profile: Profile) -> Iterator[Polygon]:
    """Spins an outline about Z."""

    def vertex(point: tuple[float, float, float, float], segment: int) -> Vertex:
        radius, height, out, up = point
        x, y = math.cos(math.tau * segment / _SEGMENTS), math.sin(math.tau * segment / _SEGMENTS)
        length = math.hypot(out, up)
        normal = out * x / length, out * y / length, up / length
        return Vertex((radius * x, radius * y, height), normal, (segment / _SEGMENTS, height + 0.5))

    for low, high in pairwise(profile):
        if low[:2] != high[:2]:
            for at in range(_SEGMENTS):
                yield [vertex(low, at), vertex(low, at + 1), vertex(high, at + 1), vertex(high, at)]


def _box() -> Iterator[Polygon]:
    """The faces of a box, with pictures upright on its sides."""
    sides: list[Point] = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]
    for normal in sides:
        up: Point = (0, 1, 0) if normal[2] else (0, 0, 1)
        face = Frame(axes=(cross(up, normal), up, normal))
        corners = ((0, 0), (1, 0), (1, 1), (0, 1))
        yield [Vertex(face.turn((u - 0.5, v - 0.5, 0.5)), normal, (u, v)) for u, v in corners]


class Solid(NamedTuple):
    """A shape, placed in the world."""

    shape: str
    frame: Frame
    size: Point

    def entry(self, start: Point, end: Point) -> float | None:
        """Where a ray from `start` through `end` enters the shape, as a fraction of the way to `end`.

        None if the ray misses it, or starts inside it.
        """
        origin, enters, leaves = self._local(start), 0.0, math.inf
        way = subtract(self._local(end), origin)
        for normal, reach in _faces(self.shape):
            approach, outside = dot(normal, way), dot(normal, origin) - reach
            if approach < 0:
                enters = max(enters, -outside / approach)
            elif approach > 0:
                leaves = min(leaves, -outside / approach)
            if enters > leaves or (approach == 0 and outside > 0):
                return None
        return enters or None

    def _local(self, point: Point) -> Point:
        offset = subtract(point, self.frame.origin)
        x, y, z = (dot(axis, offset) / size for axis, size in zip(self.frame.axes, self.size, strict=True))
        return x, y, z


@cache
def _faces(shape: str) -> list[tuple[Point, float]]:
    """The planes that bound a convex shape. Those of its box come first, to reject most rays early."""
    faces = []
    for polygon in (*polygons("box"), *(polygons(shape) if shape != "box" else ())):
        a, b, c, d = (vertex.position for vertex in polygon)
        normal = cross(subtract(c, a), subtract(d, b))
        faces.append((normal, dot(normal, a)))
    return faces
