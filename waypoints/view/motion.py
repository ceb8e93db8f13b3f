"""Moves a door, a mover or a button. Travel is read from the store, so a picture at any instant is right."""

from panda3d import core as p3d

from waypoints.engine.objects import GameObject
from waypoints.game import geometry
from waypoints.game.kinds import Motion

# What takes no game time still takes a moment on screen.
_SECONDS_WITHOUT_A_TIMER = 0.3


class Moving:
    def __init__(self, thing: GameObject, motion: Motion, pivot: p3d.NodePath) -> None:
        self.thing = thing
        self.motion = motion
        self.progress = float(motion.towards)
        self._pivot = pivot
        self._travel = thing.world.board.clock.get(thing.timer_name("travel"))
        self._travel_began_at = 1 - self.progress
        self._pose()

    def update(self, elapsed: float) -> bool:
        """Returns whether it has further to go."""
        world, towards = self.thing.world, self.motion.towards
        if travel := world.board.clock.get(self.thing.timer_name("travel")):
            if travel != self._travel:
                self._travel, self._travel_began_at = travel, self.progress
            left = (travel.due - world.now) / max(self.motion.milliseconds, 1)
            self.progress = towards + (self._travel_began_at - towards) * left * left * (3 - 2 * left)
        else:
            step = elapsed / _SECONDS_WITHOUT_A_TIMER
            self.progress = min(max(towards, self.progress - step), self.progress + step)
        self._pose()
        return bool(travel) or self.progress != towards

    def _pose(self) -> None:
        spec, motion = self.thing.definition.spec, self.motion
        transform = p3d.TransformState.make_identity()
        if motion.slide_to:
            way = p3d.Vec3(*geometry.subtract(motion.slide_to, spec.at)) * self.progress
            unturn = p3d.TransformState.make_hpr(spec.rotate).get_inverse()
            transform = p3d.TransformState.make_pos(unturn.get_mat().xform_vec(way))
        elif motion.swing:
            # A shape hangs on its left edge, and a model on its origin.
            width, depth, _ = spec.size if spec.shape else geometry.ORIGIN
            hinge = p3d.Vec3(-width / 2, 0, 0) if width >= depth else p3d.Vec3(0, -depth / 2, 0)
            turn = p3d.TransformState.make_pos_hpr(hinge, (motion.swing * self.progress, 0, 0))
            transform = turn.compose(p3d.TransformState.make_pos(-hinge))
        elif motion.pressed_by:
            scale = p3d.Vec3(1)
            scale[spec.size.index(min(spec.size))] = 1 - 0.6 * self.progress
            transform = p3d.TransformState.make_scale(scale)
            self._pivot.set_color_scale(p3d.Vec4(p3d.Vec3(1 + 2 * self.progress), 1))
        self._pivot.set_transform(transform)
