"""The `figure` visual: a mannequin in one of several poses."""

from panda3d import core as p3d

from waypoints.features.presentation.built_in_visuals import FigureOptions
from waypoints.frontends.panda import meshes
from waypoints.frontends.panda.scene.lighting import Lighting
from waypoints.frontends.panda.visuals.base import WaypointVisual

# Joints as (forward, up) in metres. A pose lists only what differs from standing; "2" is the left side.
_STANDING = {
    "head": (0.01, 1.62), "neck": (0, 1.4), "hip": (0, 0.92),
    "elbow": (-0.02, 1.12), "hand": (0.04, 0.86), "knee": (0.02, 0.5), "foot": (0, 0.06),
}  # fmt: skip
_POSES: dict[str, dict[str, tuple[float, float]]] = {
    "stand": {},
    "reach": {
        "head": (0.12, 1.6), "neck": (0.07, 1.39), "elbow": (0.34, 1.28), "hand": (0.62, 1.34),
        "elbow2": (0, 1.12), "hand2": (0.02, 0.86), "knee2": (-0.08, 0.5), "foot2": (-0.25, 0.06),
    },
    "look_up": {
        "head": (-0.1, 1.6), "neck": (-0.04, 1.4), "elbow": (0.2, 1.56), "hand": (0.4, 1.8),
        "elbow2": (-0.08, 1.12), "hand2": (-0.02, 0.86),
    },
    "crouch": {
        "head": (0.26, 1.02), "neck": (0.12, 0.84), "hip": (-0.18, 0.42),
        "elbow": (0.28, 0.62), "hand": (0.5, 0.42), "knee": (0.24, 0.42),
    },
    "sit": {
        "head": (-0.08, 1.22), "neck": (-0.1, 1.0), "hip": (-0.08, 0.52),
        "elbow": (-0.02, 0.73), "hand": (0.22, 0.63), "knee": (0.34, 0.52), "foot": (0.36, 0.06),
    },
    "walk": {
        "head": (0.07, 1.6), "neck": (0.04, 1.38), "hip": (0, 0.9),
        "elbow": (-0.14, 1.13), "hand": (-0.2, 0.88), "knee": (0.2, 0.52), "foot": (0.3, 0.06),
        "elbow2": (0.12, 1.12), "hand2": (0.33, 0.97), "knee2": (-0.08, 0.48), "foot2": (-0.36, 0.12),
    },
}  # fmt: skip


class Figure(WaypointVisual):
    """A pale mannequin, whose pose and heading hint at what can be done there."""

    options: FigureOptions

    def build(self) -> None:
        self._body = self.node.attach_new_node("body")
        self._ball(self._joint("head"), 0.22)
        self._limb(self._joint("hip", rise=0.05), self._joint("neck", rise=-0.08), 0.27)
        for side, suffix in ((1, ""), (-1, "2")):
            elbow, knee = self._joint(f"elbow{suffix}", side * 0.22), self._joint(f"knee{suffix}", side * 0.1)
            self._limb(self._joint("neck", side * 0.17, rise=-0.02), elbow, 0.09)
            self._limb(elbow, self._joint(f"hand{suffix}", side * 0.22), 0.075)
            self._limb(self._joint("hip", side * 0.08), knee, 0.135)
            self._limb(knee, self._joint(f"foot{suffix}", side * 0.11), 0.105)
        self._body.flatten_strong()
        # Its own light, so that it reads the same in a dark room and a bright one.
        self._lighting = Lighting(self._body)
        self._body.set_color(*self.options.color, 1)

    def pick_shape(self) -> p3d.CollisionSolid:
        return p3d.CollisionCapsule(p3d.Point3(0, 0, 0.3), self._joint("neck"), 0.33)

    def hover(self, hovered: bool) -> None:
        self._lighting.set_level(1.1 if hovered else 0.78)

    def _joint(self, name: str, across: float = 0, rise: float = 0) -> p3d.Point3:
        joints = _STANDING | _POSES[self.options.pose]
        forward, up = joints.get(name) or joints[name.removesuffix("2")]
        return p3d.Point3(across, forward, up + rise)

    def _ball(self, at: p3d.Point3, width: float) -> None:
        ball = meshes.shape("sphere")
        ball.reparent_to(self._body)
        ball.set_pos(at)
        ball.set_scale(width)

    def _limb(self, start: p3d.Point3, end: p3d.Point3, width: float) -> None:
        self._ball(start, width)
        self._ball(end, width)
        middle = self._body.attach_new_node("limb")
        middle.set_pos(start + (end - start) / 2)
        middle.look_at(self._body, end)
        tube = meshes.shape("cylinder")
        tube.reparent_to(middle)
        tube.set_p(90)
        tube.set_scale(width, width, (end - start).length())
