"""How things look and sound. The rules never read any of it."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from fsm import Model, Wording
from fsm.source.nodes import Map, Node, Text, fold
from waypoints.core.assets import Image, Sound
from waypoints.core.fields import Color, Length, Metres, Point, Position

EYE_HEIGHT = 1.6

Fraction = Annotated[float, Field(ge=0, le=1)]
Strength = Annotated[float, Field(ge=0, le=1000)]


class Material(Model):
    noun = "a material"

    color: Color = (1.0, 1.0, 1.0)
    """Multiplied with the texture."""
    texture: Image | None = None
    """A PNG or JPEG file."""
    normal_map: Image | None = None
    """With green pointing up, as in glTF."""
    tile: Length | None = None
    """Metres between repeats. Without it, the texture is stretched once over each face."""
    roughness: Fraction = 0.75
    """0 is a mirror."""
    metallic: Fraction = 0
    """1 is metal."""
    opacity: Fraction = 1
    """0 is clear."""


@dataclass(frozen=True, slots=True)
class Piece:
    """One shape of an object."""

    shape: str
    at: Point
    size: Point
    rotate: Point
    color: Point
    material: Material
    glow: bool


class Lamp(Model):
    noun = "an object's 'light'"
    shorthand = "color"

    color: Color = (1.0, 0.9, 0.75)
    """Of its light."""
    range: Length = 8.0
    """In metres."""
    strength: Strength = 1.0
    """1 is an ordinary lamp."""
    at: Position = (0.0, 0.0, 0.0)
    """Relative to the object."""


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


class Sign(Model):
    """Live text on an object's front."""

    noun = "an object's 'text'"
    shorthand = "text"

    text: Wording
    """It may have expressions in braces."""
    size: Length | None = None
    """Of its letters. By default it wraps and shrinks to fit."""
    color: Color | None = None
    """By default dark on a pale shape, and pale elsewhere."""


class Loop(Model):
    noun = "a looping sound"
    shorthand = "sound"

    sound: Sound
    """An Ogg Vorbis or WAV file: a path, or a bare name for one in `sounds/`."""
    volume: Fraction = 1
    """1 is as recorded."""


class Panorama(Model):
    noun = "a panorama"
    shorthand = "image"

    image: Image
    """An equirectangular picture."""
    heading: Metres = 0
    """The heading of the middle of the picture."""
