"""Puts the player's head on a waypoint: directly on a screen, or by placing a headset's tracked room."""

from panda3d import core as p3d

from waypoints.core.geometry import EYE_HEIGHT

Turn = tuple[float | None, float]
"""The heading and the pitch to look in. With no heading, the player keeps theirs."""


class CameraRig:
    def place(self, head: p3d.NodePath, floor: p3d.Point3, turn: Turn | None, *, has_arrived: bool) -> bool:
        """Returns whether a tracked view has jumped."""
        head.set_pos(floor + p3d.Vec3(0, 0, EYE_HEIGHT))
        if turn is not None:
            head.set_hpr(head.get_h() if turn[0] is None else turn[0], turn[1], 0)
        return False


class TrackedRig(CameraRig):
    """Places the player's room in the world. Each landing is worked out afresh, so nothing can drift."""

    def __init__(self) -> None:
        self._room = p3d.TransformState.make_identity()
        self._pose = p3d.TransformState.make_pos((0, 0, EYE_HEIGHT))
        self._floor: p3d.Point3 | None = None
        self._lift = 0.0

    def track(self, head: p3d.NodePath, pose: p3d.TransformState) -> None:
        self._pose = pose
        head.set_transform(self.in_the_world(pose))

    def in_the_world(self, pose: p3d.TransformState) -> p3d.TransformState:
        return self._room.compose(pose)

    def place(self, head: p3d.NodePath, floor: p3d.Point3, turn: Turn | None, *, has_arrived: bool) -> bool:
        if lands := has_arrived or floor != self._floor:
            self._floor = floor
        elif turn is None:
            return False
        self._place_room(head, floor if lands else head.get_pos(), None if turn is None else turn[0])
        return True

    def turn(self, head: p3d.NodePath, degrees: float) -> None:
        """Turns about the head, and not about the middle of the room."""
        self._place_room(head, head.get_pos(), head.get_h() + degrees)

    def recentre(self, head: p3d.NodePath, heading: float, *, seated: bool) -> None:
        """Puts the head back over the waypoint. If `seated`, its present height becomes standing height."""
        self._lift = EYE_HEIGHT - self._pose.get_pos().z if seated else 0
        self._place_room(head, self._floor or p3d.Point3(), heading)

    def _place_room(self, head: p3d.NodePath, over: p3d.Point3, heading: float | None) -> None:
        """Puts the head over that point. The room stays level, or the horizon would tilt."""
        yaw = self._room.get_hpr().x if heading is None else (heading - self._pose.get_hpr().x) % 360
        across = p3d.Mat3.rotate_mat(yaw).xform_vec(self._pose.get_pos().xy)
        height = (self._floor or p3d.Point3()).z + self._lift
        origin = over.x - across.x, over.y - across.y, height
        self._room = p3d.TransformState.make_pos_hpr(origin, (yaw, 0, 0))
        self.track(head, self._pose)
