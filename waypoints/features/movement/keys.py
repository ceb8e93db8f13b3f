"""The keys of a waypoint, and of its links."""

from typing import Annotated

from pydantic import Field

from fsm import Invalid, Many, Model, Prose, Raw, Scope
from fsm.source.scalars import Named
from waypoints.core.assets import Asset, Image
from waypoints.core.fields import Metres, Pitch, Position


class Panorama(Model):
    noun = "a panorama"
    shorthand = "image"

    image: Image | None = None
    """An equirectangular picture. Its GPano tags stand in for the keys that are left out."""
    faces: Many[Image] = ()
    """Instead of `image`, the six faces of a cube: front, right, back, left, up and down."""
    heading: Metres = 0
    """The heading of the middle of the picture."""
    pitch: Pitch | None = None
    """To level it: how many degrees the camera pointed up."""
    roll: Annotated[float, Field(ge=-180, le=180)] | None = None
    """To level it: how many degrees the camera leant to the right."""
    width: Annotated[float, Field(gt=0, le=360)] | None = None
    """For a partial one: how many degrees it covers from side to side."""
    height: Annotated[float, Field(gt=0, le=180)] | None = None
    """And from bottom to top. Either of the two can be worked out from the other."""
    middle: Pitch | None = None
    """For a partial one: how many degrees its middle is above the horizon."""

    @property
    def pictures(self) -> tuple[Asset, ...]:
        return (self.image,) if self.image else self.faces

    def after_reading(self, scope: Scope) -> None:
        if bool(self.image) == bool(self.faces):
            raise Invalid("A panorama needs either an 'image' or six 'faces'.", self.written_at)
        if self.faces and len(self.faces) != 6:
            raise Invalid("A cube has six 'faces': front, right, back, left, up and down.", self.written_at)
        if self.faces and (self.width or self.height or self.middle):
            raise Invalid(
                "A cube goes all round, so it has no 'width', 'height' or 'middle'.", self.written_at
            )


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
