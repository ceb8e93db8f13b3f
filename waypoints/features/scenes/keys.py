"""The keys of a scene that describe its surroundings."""

from typing import Annotated

from pydantic import Field

from fsm import Duration, Invalid, Many, Map, Model, Node, Prose, Raw, Scope, Text, fold
from waypoints.core.assets import Asset, Image, Sound
from waypoints.core.fields import Color, Fraction, Length, Metres, Pitch, Strength

CROSS_FADE = 1000
"""The milliseconds that music and ambience take to come and go, unless the game says otherwise."""
NO_MUSIC = "none"


class Sun(Model):
    noun = "a scene's 'sun'"
    shorthand = "color"

    color: Color = (1.0, 0.96, 0.88)
    """Of its light."""
    strength: Strength = 0.8
    """0 turns it off."""
    heading: Metres = 215
    """Where it stands, as a heading from the player."""
    height: Annotated[float, Field(gt=0, le=90)] = 50
    """In degrees."""

    @classmethod
    def long_form(cls, node: Node) -> Node:
        if isinstance(node, Text) and fold(node) in ("none", "false", "no", "off"):
            return Map([(Text("strength"), Text("0"))], node.place)
        return super().long_form(node)


class Fog(Model):
    noun = "a scene's 'fog'"
    shorthand = "distance"

    distance: Length
    """Where about two thirds of what is seen is fog."""
    color: Color | None = None
    """The default is the sky's."""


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


class Loop(Model):
    noun = "a looping sound"
    shorthand = "sound"

    sound: Sound
    """An Ogg, WAV, FLAC or MP3 file: a path, or a bare name for one in `sounds/`."""
    volume: Fraction = 1
    """1 is as recorded."""
    fade: Duration | None = None
    """How long it takes to come in and to die away. The default is 1 s for a scene, and 0 for an object."""


class SceneSpec(Model):
    noun = "a scene"

    beside: Many[Prose] = Field(default=(), alias="with")
    """Scenes that are loaded while the player is in this one. Theirs are not."""
    model: Prose | None = None
    """A `.glb` or `.gltf` file, whose nodes become objects and waypoints."""
    ambient: Color = (0.68, 0.69, 0.73)
    """The colour of the light that is everywhere."""
    sky: Color = (0.55, 0.7, 0.85)
    """The colour of the background."""
    panorama: Raw | None = None
    """A picture of the sky and of all that is far away, written as a waypoint's is."""
    sun: Sun | None = None
    """Or `none`. There is one by default, and ceilings keep it out."""
    fog: Fog | None = None
    """Hides what is far away."""
    ambience: Raw | None = None
    """It plays on across a move if the next scene has it too. Otherwise it cross-fades."""
    music: Raw | None = None
    """As `ambience`, but it ducks under speech. `none` also ends what the `music` action began."""
