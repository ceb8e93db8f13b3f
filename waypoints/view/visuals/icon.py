from panda3d import core as p3d

from waypoints.view import meshes
from waypoints.view.visuals.base import WaypointVisual
from waypoints.vocabulary.visuals import IconOptions

# From further away than this, the icon grows so that it never looks smaller.
_FULL_SIZE_METRES = 6


class Icon(WaypointVisual):
    """A round badge in the air, always easy to see."""

    options: IconOptions

    def build(self) -> None:
        self._badge = self.node.attach_new_node("badge")
        self._badge.set_z(self.options.height)
        self._badge.set_billboard_point_eye()
        self._badge.set_transparency(p3d.TransparencyAttrib.M_alpha)
        color = (*self.options.color, 1)
        for inner, outer, paint in (
            (0, 0.16, color),
            (0.16, 0.38, (0.03, 0.03, 0.05, 0.65)),
            (0.38, 0.5, color),
        ):
            band = meshes.ring(inner, outer)
            band.reparent_to(self._badge)
            band.set_p(90)
            band.set_color(paint)

    def pick_shape(self) -> p3d.CollisionSolid:
        return p3d.CollisionSphere(0, 0, self.options.height, self.options.size * 0.75)

    def place(self, at: p3d.Point3, heading: float, eye: p3d.Point3) -> None:
        scale = max((at - eye).length() / _FULL_SIZE_METRES, 1)
        self.node.set_scale(scale)
        super().place(at - p3d.Vec3(0, 0, self.options.height * (scale - 1)), heading, eye)

    def hover(self, hovered: bool) -> None:
        self._badge.set_scale(self.options.size * (1.3 if hovered else 1))
