"""The keys of a waypoint, and of its links."""

from fsm import Many, Model, Prose, Raw
from fsm.source.scalars import Named
from waypoints.core.fields import Metres, Pitch, Position


class LinkSpec(Model):
    noun = "a link"
    shorthand = "to"

    to: Prose
    """A waypoint."""
    one_way: bool = False
    """Otherwise it works both ways."""
    at: Position | None = None
    """Where the marker stands, seen from here."""
    yaw: Metres | None = None
    """Instead of `at`, in a panorama: degrees right of the picture's middle."""
    pitch: Pitch = 0
    """With `yaw`: degrees up."""
    facing: Prose | None = None
    """It replaces the destination's."""
    facing_pitch: Pitch | None = None
    """It replaces the destination's."""


class WaypointSpec(Model):
    noun = "a waypoint"

    at: Position = (0.0, 0.0, 0.0)
    """On the floor. The player's eyes are 1.6 metres above it."""
    facing: Prose | None = None
    """A heading or an object to face on arrival. Without one, the player keeps their heading."""
    facing_pitch: Pitch | None = None
    """How many degrees up to look on arrival, on a flat screen."""
    links: Many[LinkSpec] = ()
    """Where it leads."""
    enables: Many[Prose] = ()
    """Objects that can always be clicked from here."""
    node: Prose | None = None
    """The node of the scene's model that it stands on, if not its namesake."""
    panorama: Raw | None = None
    """A picture all round."""
    hotspots: Named[Raw] = {}
    """Objects in its panorama, by name. Each has a `yaw` and a `pitch` instead of an `at`, and may have a
    `card`.
    """
    label: Prose | None = None
    """Shown on hover and in the terminal. The default is made from its name."""
    chapter: Prose | None = None
    """It exists only in this chapter."""


class SceneWaypointKeys(Model):
    waypoints: Named[Raw] = {}
    """By name."""
