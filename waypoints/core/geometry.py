"""Points, boxes and frames of reference, in metres with Z up.

The rules take every position from here and never from a renderer, so a game plays the same without one.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

Point = tuple[float, float, float]
EYE_HEIGHT = 1.6
ORIGIN: Point = (0.0, 0.0, 0.0)
# Things that are written to touch must touch, whatever rounding makes of their numbers.
_SLACK = 1e-6


def add(a: Point, b: Point) -> Point:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def subtract(a: Point, b: Point) -> Point:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def scale(vector: Point, factor: float) -> Point:
    return vector[0] * factor, vector[1] * factor, vector[2] * factor


def dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Point, b: Point) -> Point:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def heading_towards(origin: Point, target: Point) -> float:
    """Degrees anticlockwise from +Y, as in Panda3D."""
    return math.degrees(math.atan2(origin[0] - target[0], target[1] - origin[1]))


def turn_between(heading: float, other: float) -> float:
    """The shorter turn from one heading to another, from -180 to 180 degrees."""
    return (other - heading + 180) % 360 - 180


def angle_between(a: Point, b: Point) -> float:
    """The angle between two directions, in degrees."""
    return math.degrees(math.atan2(math.hypot(*cross(a, b)), dot(a, b)))


def eased(share: float) -> float:
    """Smoothstep: it goes from 0 to 1, slowly at both ends."""
    return share * share * (3 - 2 * share)


class Box(NamedTuple):
    """A box that is aligned with the world's axes."""

    centre: Point
    half: Point

    def gap_to(self, other: "Box") -> float:
        """The shortest distance between the two: 0 if they touch or overlap."""
        spans = zip(self.centre, other.centre, self.half, other.half, strict=True)
        return max(math.hypot(*(max(abs(a - b) - c - d, 0) for a, b, c, d in spans)) - _SLACK, 0)

    def shifted(self, by: Point) -> "Box":
        return Box(add(self.centre, by), self.half)

    def nearest_to(self, point: Point) -> Point:
        spans = zip(point, self.centre, self.half, strict=True)
        x, y, z = (min(max(part, middle - half), middle + half) for part, middle, half in spans)
        return x, y, z

    def corners(self, margin: float = 0) -> tuple[float, ...]:
        """The lowest x, y and z, then the highest."""
        reach = add(self.half, (margin + _SLACK,) * 3)
        return (*subtract(self.centre, reach), *add(self.centre, reach))


class Frame(NamedTuple):
    """A position, and the directions of right, forward and up there."""

    origin: Point = ORIGIN
    axes: tuple[Point, Point, Point] = ((1, 0, 0), (0, 1, 0), (0, 0, 1))

    def turn(self, vector: Point) -> Point:
        (right, forward, up), (x, y, z) = self.axes, vector
        return (
            right[0] * x + forward[0] * y + up[0] * z,
            right[1] * x + forward[1] * y + up[1] * z,
            right[2] * x + forward[2] * y + up[2] * z,
        )

    def local(self, point: Point) -> Point | None:
        """A point's coordinates in this frame, which may be scaled or sheared. None if it is flat."""
        (right, forward, up), offset = self.axes, subtract(point, self.origin)
        if not (volume := dot(right, cross(forward, up))):
            return None
        normals = cross(forward, up), cross(up, right), cross(right, forward)
        x, y, z = (dot(normal, offset) / volume for normal in normals)
        return x, y, z

    def child(self, at: Point, rotate: Point) -> "Frame":
        """The frame of something placed in this one. Rotation is Panda3D's: heading, pitch, roll."""
        origin = add(self.origin, self.turn(at))
        if rotate == ORIGIN:
            return Frame(origin, self.axes)
        (sh, ch), (sp, cp), (sr, cr) = (
            (math.sin(angle), math.cos(angle)) for angle in map(math.radians, rotate)
        )
        right = (ch * cr - sh * sp * sr, sh * cr + ch * sp * sr, -cp * sr)
        forward = (-sh * cp, ch * cp, sp)
        up = (ch * sr + sh * sp * cr, sh * sr - ch * sp * cr, cp * cr)
        return Frame(origin, (self.turn(right), self.turn(forward), self.turn(up)))

    def box(self, size: Point) -> Box:
        """The smallest aligned box that encloses a box of this size, centred in this frame."""
        x, y, z = (
            abs(right) * size[0] + abs(forward) * size[1] + abs(up) * size[2]
            for right, forward, up in zip(*self.axes, strict=True)
        )
        return Box(self.origin, (x / 2, y / 2, z / 2))

    def inner(self, local: "Frame") -> "Frame":
        right, forward, up = map(self.turn, local.axes)
        return Frame(add(self.origin, self.turn(local.origin)), (right, forward, up))

    def scaled(self, size: Point) -> "Frame":
        return self.inner(Frame(ORIGIN, ((size[0], 0, 0), (0, size[1], 0), (0, 0, size[2]))))

    def unscaled(self) -> "Frame":
        x, y, z = (1 / (math.hypot(*axis) or 1) for axis in self.axes)
        return self.scaled((x, y, z))

    def around(self, local: Box) -> Box:
        """The smallest aligned box that encloses `local`, which is given in this frame's coordinates."""
        return self.child(local.centre, ORIGIN).box(add(local.half, local.half))


def enclosing(boxes: Iterable[Box]) -> Box | None:
    if len(all_boxes := list(boxes)) <= 1:
        return next(iter(all_boxes), None)
    x, y, z = (
        (min(b.centre[i] - b.half[i] for b in all_boxes), max(b.centre[i] + b.half[i] for b in all_boxes))
        for i in range(3)
    )
    centre = (sum(x) / 2, sum(y) / 2, sum(z) / 2)
    return Box(centre, subtract((x[1], y[1], z[1]), centre))
