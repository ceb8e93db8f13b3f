"""The `figure` visual: a mannequin in one of several poses."""

from panda3d import core as p3d

from waypoints.features.presentation.built_in_visuals import FigureOptions
from waypoints.frontends.panda import meshes
from waypoints.frontends.panda.scene.lighting import Lighting
from waypoints.frontends.panda.visuals.base import WaypointVisual
from waypoints.presenter.figures import figure_pieces, joint


class Figure(WaypointVisual):
    """A pale mannequin, whose pose and heading hint at what can be done there."""

    options: FigureOptions

    def build(self) -> None:
        self._body = self.node.attach_new_node("body")
        for piece in figure_pieces(self.options.pose, self.options.color):
            shape = meshes.shape(piece.shape)
            shape.reparent_to(self._body)
            shape.set_pos_hpr_scale(piece.at, piece.rotate, piece.size)
        self._body.flatten_strong()
        # The figure has its own lights, so that it looks the same in a dark room and a bright one.
        self._lighting = Lighting(self._body)
        self._body.set_color(*self.options.color, 1)

    def pick_shape(self) -> p3d.CollisionSolid:
        return p3d.CollisionCapsule(
            p3d.Point3(0, 0, 0.3), p3d.Point3(*joint(self.options.pose, "neck")), 0.33
        )

    def hover(self, hovered: bool) -> None:
        self._lighting.set_level(1.1 if hovered else 0.78)
