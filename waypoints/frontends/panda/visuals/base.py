"""The base class of every waypoint visual, whether built in or from a plug-in."""

from typing import Any

from panda3d import core as p3d

from waypoints.features.movement.waypoint import Waypoint
from waypoints.frontends.panda.fade import Fade
from waypoints.frontends.panda.picking import let_rays_through, mark, pick_node
from waypoints.presenter.messages import Target


class WaypointVisual:
    """Owns a waypoint's look, pick shape, hover, selection and transition. Only `build` must be written.

    `node` stands on the floor and is unlit. `options` is an instance of the model it was registered with.
    """

    def __init__(self, parent: p3d.NodePath, waypoint: Waypoint, options: Any) -> None:
        self.waypoint = waypoint
        self.options = options
        self.node = parent.attach_new_node(waypoint.name)
        self.build()
        let_rays_through(self.node)
        self.node.attach_new_node(pick_node(self.pick_shape()))
        mark(self.node, Target("waypoint", waypoint.name))
        self.hover(False)
        self.gaze(0)

    def build(self) -> None:
        """Attach what is seen to `self.node`."""
        raise NotImplementedError(f"{type(self).__name__} needs a 'build' method")

    def pick_shape(self) -> p3d.CollisionSolid:
        """What a pointer must hit. By default, a ball round what `build` made."""
        low, high = self.node.get_tight_bounds(self.node) or (p3d.Point3(), p3d.Point3())
        return p3d.CollisionSphere(low + (high - low) / 2, max((high - low).length() / 2, 0.25))

    def register(self) -> None:
        """Become the waypoint's active visual."""
        self.waypoint.register(self)

    def show(self, shown: bool) -> None:
        if shown:
            self.node.unstash()
        else:
            self.node.stash()

    def place(self, at: p3d.Point3, heading: float, eye: p3d.Point3) -> None:
        """Stand at `at`, for a player whose eyes are at `eye` and who would arrive facing `heading`."""
        self.node.set_pos(at)
        self.node.set_h(heading)

    def gaze(self, closeness: float) -> None:
        """How nearly the player points this way: 0 at 30 degrees off or more, 1 dead on."""

    def hover(self, hovered: bool) -> None:
        """The pointer has entered or left the pick shape."""
        self.node.set_color_scale(p3d.Vec4(1) if hovered else p3d.Vec4(0.8, 0.8, 0.8, 1))

    def select(self) -> None:
        """The player has clicked it. The move begins next."""

    def fade_out(self, fade: Fade, elapsed: float) -> bool:
        """Called each frame after Begin, on the destination's visual. Return True to go on to Continue."""
        return fade.close(elapsed)

    def fade_in(self, fade: Fade, elapsed: float) -> bool:
        """Called each frame after Continue. Return True to go on to End."""
        return fade.open(elapsed)
