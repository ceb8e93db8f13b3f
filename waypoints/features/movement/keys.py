"""The keys of a waypoint, and of its links."""

from fsm import Many, Model, Prose, Raw
from fsm.source.scalars import Named
from waypoints.core.fields import Metres, Pitch, Position


class LinkSpec(Model):
    noun = "a link"
    shorthand = "to"

    to: Prose
    """The waypoint that the link leads to."""
    one_way: bool = False
    """Whether the link leads only from here to there. By default it works both ways."""
    at: Position | None = None
    """Where to draw the destination's marker, when it is seen from this waypoint."""
    yaw: Metres | None = None
    """Use this instead of `at` in a panorama. It is how many degrees the marker is right of the middle."""
    pitch: Pitch = 0
    """How many degrees the marker is above the horizon. It goes with `yaw`."""
    facing: Prose | None = None
    """Which way the player faces after taking this link. It replaces the destination's `facing`."""
    facing_pitch: Pitch | None = None
    """How far up the player looks after taking this link. It replaces the destination's `facing_pitch`."""


class WaypointSpec(Model):
    noun = "a waypoint"

    at: Position = (0.0, 0.0, 0.0)
    """The point on the floor where the player stands. Their eyes are 1.6 metres above it."""
    facing: Prose | None = None
    """A heading or an object to face on arrival. Without it, the player keeps facing the same way."""
    facing_pitch: Pitch | None = None
    """How many degrees up the player looks on arrival. It has no effect in a headset."""
    links: Many[LinkSpec] = ()
    """The waypoints that the player can go to from here."""
    enables: Many[Prose] = ()
    """The objects that can always be clicked from here."""
    node: Prose | None = None
    """The node of the scene's model that marks this waypoint, if the two have different names."""
    panorama: Raw | None = None
    """A picture that surrounds the player here."""
    hotspots: Named[Raw] = {}
    """The objects in the panorama, each under its name.

    Each has a `yaw` and a `pitch` instead of an `at`, and may have a `card`.
    """
    label: Prose | None = None
    """What the player sees it called, on pointing and in the terminal. The default is made from its name."""
    chapter: Prose | None = None
    """It exists only in this chapter."""


class SceneWaypointKeys(Model):
    waypoints: Named[Raw] = {}
    """The places where the player can stand, each under its name."""
