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
    """The colour of the sunlight."""
    strength: Strength = 0.8
    """How bright the sun is. 0 turns it off."""
    heading: Metres = 215
    """The direction in which the player sees the sun, as a heading in degrees."""
    height: Annotated[float, Field(gt=0, le=90)] = 50
    """How many degrees the sun is above the horizon."""

    @classmethod
    def long_form(cls, node: Node) -> Node:
        if isinstance(node, Text) and fold(node) in ("none", "false", "no", "off"):
            return Map([(Text("strength"), Text("0"))], node.place)
        return super().long_form(node)


class Fog(Model):
    noun = "a scene's 'fog'"
    shorthand = "distance"

    distance: Length
    """The distance, in metres, at which the fog hides about two thirds of what is there."""
    color: Color | None = None
    """The colour of the fog. The default is the colour of the sky."""


class Panorama(Model):
    noun = "a panorama"
    shorthand = "image"

    image: Image | None = None
    """One picture that goes all round (equirectangular).

    If the camera stored GPano tags in it, those fill in the keys that you leave out.
    """
    faces: Many[Image] = ()
    """Six pictures to use instead of `image`. They are a cube's front, right, back, left, up and down."""
    heading: Metres = 0
    """The direction in which the middle of the picture lies, as a heading in degrees."""
    pitch: Pitch | None = None
    """How many degrees the camera pointed up. This levels the picture."""
    roll: Annotated[float, Field(ge=-180, le=180)] | None = None
    """How many degrees the camera leant to the right. This levels the picture."""
    width: Annotated[float, Field(gt=0, le=360)] | None = None
    """How many degrees the picture covers from side to side, if it does not go all round."""
    height: Annotated[float, Field(gt=0, le=180)] | None = None
    """How many degrees it covers from bottom to top.

    Give `width` or `height`, and the other is worked out.
    """
    middle: Pitch | None = None
    """How many degrees the picture's middle is above the horizon, if it covers only part of the view."""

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
    """An Ogg, WAV, FLAC or MP3 file. Give its path, or just its name if it is in `sounds/`."""
    volume: Fraction = 1
    """How loud it is, from 0 to 1. 1 is as loud as it was recorded."""
    fade: Duration | None = None
    """How long it takes to fade in and out. The default is 1 second for a scene, and 0 for an object."""


class SceneSpec(Model):
    noun = "a scene"

    beside: Many[Prose] = Field(default=(), alias="with")
    """Other scenes to load while the player is in this one.

    The scenes that those are `with` are not loaded.
    """
    model: Prose | None = None
    """A `.glb` or `.gltf` file, whose nodes become objects and waypoints."""
    ambient: Color = (0.68, 0.69, 0.73)
    """The colour of the light that is everywhere."""
    sky: Color = (0.55, 0.7, 0.85)
    """The colour of the background."""
    panorama: Raw | None = None
    """A picture of the sky and of everything far away."""
    sun: Sun | None = None
    """The scene's sunlight, which ceilings keep out. There is a sun by default. Write `none` for no sun."""
    fog: Fog | None = None
    """Fog that hides what is far away."""
    ambience: Raw | None = None
    """A background sound. It plays on if the next scene has the same one, and otherwise fades out."""
    music: Raw | None = None
    """Background music.

    It works like `ambience`, but is turned down during speech. `none` also stops any music that the action
    `music` began.
    """
