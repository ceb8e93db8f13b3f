"""The `ring` visual: a circle on the floor."""

from panda3d import core as p3d

from waypoints.features.presentation.built_in_visuals import RingOptions
from waypoints.frontends.panda import meshes
from waypoints.frontends.panda.visuals.base import WaypointVisual

_CLEARANCE = 0.02


class Ring(WaypointVisual):
    """A faint ring on the floor, which brightens and fills as the player looks towards it."""

    options: RingOptions

    def build(self) -> None:
        self._rim, self._fill = meshes.ring(0.82, 1), meshes.ring(0, 0.82)
        for part in (self._rim, self._fill):
            part.reparent_to(self.node)
            part.set_z(_CLEARANCE)
            part.set_scale(self.options.radius)
            part.set_color(*self.options.color, 1)
            part.set_transparency(p3d.TransparencyAttrib.M_alpha)

    def pick_shape(self) -> p3d.CollisionSolid:
        return p3d.CollisionBox(p3d.Point3(0, 0, 0.1), self.options.radius, self.options.radius, 0.1)

    def gaze(self, closeness: float) -> None:
        self._rim.set_alpha_scale(0.65 + 0.35 * closeness)
        self._fill.set_scale(self.options.radius * (0.2 + 0.8 * closeness))

    def hover(self, hovered: bool) -> None:
        self._fill.set_alpha_scale(0.75 if hovered else 0.2)
