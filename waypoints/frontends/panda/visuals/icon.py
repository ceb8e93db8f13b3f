"""The `icon` visual: a round badge that floats in the air."""

from panda3d import core as p3d

from waypoints.features.presentation.built_in_visuals import IconOptions
from waypoints.frontends.panda.picking import let_rays_through
from waypoints.frontends.panda.scene.artwork import Artwork, badge
from waypoints.frontends.panda.visuals.base import WaypointVisual

# Outside this range, the icon grows or shrinks so that it looks no smaller or larger.
_NEAR_METRES, _FAR_METRES = 3.5, 6


class Icon(WaypointVisual):
    """A round badge in the air, always easy to see."""

    options: IconOptions

    def build(self) -> None:
        self._badge = self.node.attach_new_node("icon")
        badge(self.options.color).reparent_to(self._badge)
        self._badge.set_z(self.options.height)

    def follow_the_theme(self, art: Artwork) -> None:
        self._badge.node().remove_all_children()
        own_color = self.options.color if "color" in self.options.model_fields_set else None
        art.badge("go", own_color).reparent_to(self._badge)
        let_rays_through(self._badge)

    def pick_shape(self) -> p3d.CollisionSolid:
        return p3d.CollisionSphere(0, 0, self.options.height, self.options.size * 0.75)

    def place(self, at: p3d.Point3, heading: float, eye: p3d.Point3) -> None:
        distance = max((at + p3d.Vec3(0, 0, self.options.height) - eye).length(), 0.1)
        scale = distance / min(max(distance, _NEAR_METRES), _FAR_METRES)
        self.node.set_scale(scale)
        super().place(at - p3d.Vec3(0, 0, self.options.height * (scale - 1)), heading, eye)

    def hover(self, hovered: bool) -> None:
        self._badge.set_scale(self.options.size * (1.3 if hovered else 1))
