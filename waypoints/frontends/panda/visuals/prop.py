"""The visual for a look that is written in YAML: one prop at rest, and another while it is pointed at."""

from panda3d import core as p3d

from waypoints.features.presentation.visuals import PropLook
from waypoints.frontends.panda.scene.artwork import Artwork, lit_by_itself
from waypoints.frontends.panda.visuals.base import WaypointVisual


class PropVisual(WaypointVisual):
    options: tuple[Artwork, PropLook, PropLook]

    def build(self) -> None:
        art, *looks = self.options
        holder = lit_by_itself(self.node)
        holder.set_h(180)  # A model's front is towards -Y, and the waypoint's is towards +Y.
        self._at_rest, self._hovered = nodes = [art.prop(look.prop) for look in looks]
        for node, look in zip(nodes, looks, strict=True):
            node.reparent_to(holder)
            node.set_scale(look.size)
            if look.opacity < 1:
                node.set_transparency(p3d.TransparencyAttrib.M_alpha, 1)
                node.set_alpha_scale(look.opacity)

    def pick_shape(self) -> p3d.CollisionSolid:
        """A box round the resting prop, with a least size so that it is never too thin to hit."""
        low, high = self._at_rest.get_tight_bounds(self.node) or (p3d.Point3(), p3d.Point3())
        half = (high - low) / 2
        return p3d.CollisionBox(low + half, max(half.x, 0.15), max(half.y, 0.15), max(half.z, 0.15))

    def hover(self, hovered: bool) -> None:
        shown, hidden = (self._hovered, self._at_rest) if hovered else (self._at_rest, self._hovered)
        shown.show()
        hidden.hide()
