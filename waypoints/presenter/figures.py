"""Builds the mannequin of the `figure` visual out of shapes, for any front end to draw."""

import math
from collections.abc import Iterator

from waypoints.core.geometry import ORIGIN, Point, add, heading_towards, scale, subtract
from waypoints.features.objects.appearance import Material, Piece

# Joints as (forward, up) in metres. A pose lists only what differs from standing; "2" is the left side.
_STANDING = {
    "head": (0.01, 1.62), "neck": (0, 1.4), "hip": (0, 0.92),
    "elbow": (-0.02, 1.12), "hand": (0.04, 0.86), "knee": (0.02, 0.5), "foot": (0, 0.06),
}  # fmt: skip
_POSES: dict[str, dict[str, tuple[float, float]]] = {
    "stand": {},
    "reach": {
        "head": (0.12, 1.6), "neck": (0.07, 1.39), "elbow": (0.34, 1.28), "hand": (0.62, 1.34),
        "elbow2": (0, 1.12), "hand2": (0.02, 0.86), "knee2": (-0.08, 0.5), "foot2": (-0.25, 0.06),
    },
    "look_up": {
        "head": (-0.1, 1.6), "neck": (-0.04, 1.4), "elbow": (0.2, 1.56), "hand": (0.4, 1.8),
        "elbow2": (-0.08, 1.12), "hand2": (-0.02, 0.86),
    },
    "crouch": {
        "head": (0.26, 1.02), "neck": (0.12, 0.84), "hip": (-0.18, 0.42),
        "elbow": (0.28, 0.62), "hand": (0.5, 0.42), "knee": (0.24, 0.42),
    },
    "sit": {
        "head": (-0.08, 1.22), "neck": (-0.1, 1.0), "hip": (-0.08, 0.52),
        "elbow": (-0.02, 0.73), "hand": (0.22, 0.63), "knee": (0.34, 0.52), "foot": (0.36, 0.06),
    },
    "walk": {
        "head": (0.07, 1.6), "neck": (0.04, 1.38), "hip": (0, 0.9),
        "elbow": (-0.14, 1.13), "hand": (-0.2, 0.88), "knee": (0.2, 0.52), "foot": (0.3, 0.06),
        "elbow2": (0.12, 1.12), "hand2": (0.33, 0.97), "knee2": (-0.08, 0.48), "foot2": (-0.36, 0.12),
    },
}  # fmt: skip


def joint(pose: str, name: str, across: float = 0, rise: float = 0) -> Point:
    joints = _STANDING | _POSES[pose]
    forward, up = joints.get(name) or joints[name.removesuffix("2")]
    return across, forward, up + rise


def figure_pieces(pose: str, color: Point) -> Iterator[Piece]:
    """The pieces of a mannequin that stands on the origin and faces +Y."""

    def ball(at: Point, width: float) -> Piece:
        return Piece("sphere", at, (width, width, width), ORIGIN, color, Material(), glow=False)

    def limb(start: Point, end: Point, width: float) -> Iterator[Piece]:
        x, y, z = subtract(end, start)
        turn = heading_towards(start, end), math.degrees(math.atan2(z, math.hypot(x, y))) + 90, 0
        middle, size = scale(add(start, end), 0.5), (width, width, math.dist(start, end))
        yield from (ball(start, width), ball(end, width))
        yield Piece("cylinder", middle, size, turn, color, Material(), glow=False)

    yield ball(joint(pose, "head"), 0.22)
    yield from limb(joint(pose, "hip", rise=0.05), joint(pose, "neck", rise=-0.08), 0.27)
    for side, suffix in ((1, ""), (-1, "2")):
        elbow, knee = joint(pose, f"elbow{suffix}", side * 0.22), joint(pose, f"knee{suffix}", side * 0.1)
        yield from limb(joint(pose, "neck", side * 0.17, rise=-0.02), elbow, 0.09)
        yield from limb(elbow, joint(pose, f"hand{suffix}", side * 0.22), 0.075)
        yield from limb(joint(pose, "hip", side * 0.08), knee, 0.135)
        yield from limb(knee, joint(pose, f"foot{suffix}", side * 0.11), 0.105)
