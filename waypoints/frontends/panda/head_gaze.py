"""Decides which object the player is looking at, from where their head points.

The game says which objects are in sight, so there are no rays to cast. A look starts only near the middle of
the view, but lasts until the object has left the view. With that, and a short delay, neither a passing glance
nor a trembling head makes looks come and go.
"""

import math
from collections.abc import Mapping

from panda3d import core as p3d

from waypoints.core.geometry import ORIGIN, Box, Point, angle_between

_CONE_DEGREES = 12
# Another object takes the look only if it is this much nearer to the middle.
_MARGIN_DEGREES = 4
_SECONDS_TO_SETTLE = 0.25
HEADSET_FIELD_OF_VIEW = (100.0, 100.0)


class HeadGaze:
    def __init__(self) -> None:
        self._candidate = ""
        self._seconds = 0.0

    def update(
        self,
        elapsed: float,
        head: p3d.NodePath,
        field_of_view: tuple[float, float],
        boxes: Mapping[str, Box],
        current: str,
    ) -> str:
        """Returns what the player looks at now, or "". `boxes` are round the objects that are in sight."""
        ways = {name: _way_to(box, head) for name, box in boxes.items()}
        angles = {name: angle_between(way, (0, 1, 0)) for name, way in ways.items()}
        # On a tie the smaller object wins, so that a picture beats the wall that it hangs on.
        nearest = min(angles, key=lambda name: (round(angles[name]), sum(boxes[name].half)), default="")
        wanted = nearest if nearest and angles[nearest] <= _CONE_DEGREES else ""
        if current in ways and _is_in_view(ways[current], field_of_view):
            is_smaller = wanted and angles[wanted] < 1 and sum(boxes[wanted].half) < sum(boxes[current].half)
            has_moved_on = wanted and (is_smaller or angles[current] > angles[wanted] + _MARGIN_DEGREES)
            wanted = wanted if has_moved_on else current
        self._seconds = self._seconds + elapsed if wanted == self._candidate != current else 0
        self._candidate = wanted
        return wanted if self._seconds >= _SECONDS_TO_SETTLE else current


def _way_to(box: Box, head: p3d.NodePath) -> Point:
    """The direction, in the head's space, to the part of the box that is nearest to the line of sight."""
    eye, forward, nearest = head.get_pos(), head.get_quat().get_forward(), p3d.Point3(*box.centre)
    # From inside a box, only its middle counts, or there would be no looking away from it.
    for _ in range(4 if box.gap_to(Box((eye.x, eye.y, eye.z), ORIGIN)) else 0):
        x, y, z = eye + forward * (nearest - eye).length()
        nearest = p3d.Point3(*box.nearest_to((x, y, z)))
    x, y, z = head.get_relative_point(head.get_parent(), nearest)
    return (x, y, z) if (x, y, z) != ORIGIN else (0, 1, 0)


def _is_in_view(way: Point, field_of_view: tuple[float, float]) -> bool:
    across, ahead, up = way
    angles = (math.degrees(math.atan2(abs(aside), ahead)) for aside in (across, up))
    return all(angle < whole / 2 for angle, whole in zip(angles, field_of_view, strict=True))
