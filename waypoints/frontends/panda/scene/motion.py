"""Poses a door, a mover or a button as it travels.

The pose follows the game's clock, so a screenshot at any instant is right.
"""

from panda3d import core as p3d

from waypoints.core import geometry
from waypoints.features.objects.definitions import ObjectDefinition
from waypoints.presenter.messages import Travel

# A movement that takes no game time still takes a moment on screen.
_SECONDS_WITHOUT_A_TIMER = 0.3


class TravelAnimation:
    def __init__(self, definition: ObjectDefinition, travel: Travel) -> None:
        self.travel = travel
        self.progress = travel["towards"]
        self._definition = definition
        self._ends_at = travel["ends_at"]
        self._began_at = 1 - self.progress

    def update(self, elapsed: float, now: int) -> bool:
        """Returns whether the object has further to go."""
        towards, ends_at = self.travel["towards"], self.travel["ends_at"]
        if ends_at is not None:
            if ends_at != self._ends_at:
                self._ends_at, self._began_at = ends_at, self.progress
            left = max(ends_at - now, 0) / max(self.travel["milliseconds"], 1)
            self.progress = towards + (self._began_at - towards) * geometry.eased(left)
        else:
            step = elapsed / _SECONDS_WITHOUT_A_TIMER
            self.progress = min(max(towards, self.progress - step), self.progress + step)
        return self.progress != towards or (ends_at is not None and now < ends_at)

    def slide(self) -> p3d.Vec3:
        """How far the object has slid, in world space."""
        return p3d.Vec3(*self.travel["slide"] or geometry.ORIGIN) * self.progress

    def pose(self) -> p3d.TransformState:
        """The swing of a door or the squash of a button, in the object's own space."""
        definition, swing = self._definition, self.travel["swing"]
        size = definition.spec.size
        if swing:
            # Shapes hang on their left edge, and a model on its origin.
            width, depth, _ = geometry.ORIGIN if definition.body.model else size
            hinge = p3d.Vec3(-width / 2, 0, 0) if width >= depth else p3d.Vec3(0, -depth / 2, 0)
            turn = p3d.TransformState.make_pos_hpr(hinge, p3d.Vec3(*swing) * self.progress)
            return turn.compose(p3d.TransformState.make_pos(-hinge))
        scale = p3d.Vec3(1)
        if self.travel["is_button"]:
            scale[size.index(min(size))] = 1 - 0.6 * self.progress
        return p3d.TransformState.make_scale(scale)
