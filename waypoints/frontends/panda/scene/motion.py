"""Moves a door, a mover or a button. Travel is read from the store, so a picture at any instant is right."""

from panda3d import core as p3d

from waypoints.core import geometry
from waypoints.engine.objects import GameObject
from waypoints.game.kinds import Motion

# What takes no game time still takes a moment on screen.
_SECONDS_WITHOUT_A_TIMER = 0.3


class Moving:
    def __init__(self, thing: GameObject, motion: Motion) -> None:
        self.motion = motion
        self.progress = float(motion.towards)
        self._thing = thing
        self._travel = thing.world.board.clock.get(thing.timer_name("travel"))
        self._travel_began_at = 1 - self.progress

    def update(self, elapsed: float) -> bool:
        """Returns whether it has further to go."""
        world, towards = self._thing.world, self.motion.towards
        if travel := world.board.clock.get(self._thing.timer_name("travel")):
            if travel != self._travel:
                self._travel, self._travel_began_at = travel, self.progress
            left = (travel.due - world.now) / max(self.motion.milliseconds, 1)
            self.progress = towards + (self._travel_began_at - towards) * geometry.eased(left)
        else:
            step = elapsed / _SECONDS_WITHOUT_A_TIMER
            self.progress = min(max(towards, self.progress - step), self.progress + step)
        return bool(travel) or self.progress != towards

    def slide(self) -> p3d.Vec3:
        """In world space."""
        return p3d.Vec3(*self.motion.slide or geometry.ORIGIN) * self.progress

    def pose(self) -> p3d.TransformState:
        """In the object's own space."""
        definition, motion = self._thing.definition, self.motion
        size = definition.spec.size
        if motion.swing:
            # Shapes hang on their left edge, and a model on its origin.
            width, depth, _ = geometry.ORIGIN if definition.body.model else size
            hinge = p3d.Vec3(-width / 2, 0, 0) if width >= depth else p3d.Vec3(0, -depth / 2, 0)
            turn = p3d.TransformState.make_pos_hpr(hinge, p3d.Vec3(*motion.swing) * self.progress)
            return turn.compose(p3d.TransformState.make_pos(-hinge))
        scale = p3d.Vec3(1)
        if motion.pressed_by:
            scale[size.index(min(size))] = 1 - 0.6 * self.progress
        return p3d.TransformState.make_scale(scale)
