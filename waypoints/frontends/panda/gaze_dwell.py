"""Presses a thing once the player has looked at it for long enough, for players with no controllers."""

from panda3d import core as p3d

from waypoints.frontends.panda.picking import Ray
from waypoints.presenter.messages import Target

# A gaze that only passes over something gets no ring.
_SECONDS_BEFORE_A_RING = 0.15
_DEGREES_OF_A_STILL_HEAD = 3


class GazeDwell:
    """A thing is pressed once each time the gaze moves onto it, and never if it appears under a still gaze.

    Otherwise a player who kept still would be carried through a menu, or from waypoint to waypoint.
    """

    def __init__(self) -> None:
        self._target: Target | None = None
        self._seconds = 0.0
        self._rested: p3d.Vec3 | None = None

    def see(self, ray: Ray | None, target: Target | None, *, is_all_new: bool) -> None:
        direction = ray.direction.normalized() if ray else None
        if is_all_new or direction is None:
            self._rested = direction
        elif self._rested is not None and direction.angle_deg(self._rested) > _DEGREES_OF_A_STILL_HEAD:
            self._rested = None
        target = target if ray and self._rested is None else None
        if target != self._target:
            self._target, self._seconds = target, 0

    def dwell(self, elapsed: float, needed: float) -> float:
        """Returns how far the ring has closed, from 0 to 1. It is 1 only in the frame that should press."""
        before = self._seconds
        self._seconds += elapsed
        if not (
            needed
            and self._target
            and before < needed
            and self._seconds > min(_SECONDS_BEFORE_A_RING, needed / 2)
        ):
            return 0
        return min(self._seconds / needed, 1)
