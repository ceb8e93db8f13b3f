"""How things look and sound. The rules never read any of it."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from fsm import Model, Wording
from fsm.source.nodes import Map, Node, Text, fold
from waypoints.game.assets import Image, Sound
from waypoints.game.fields import Color, Length, Metres, Point, Position

EYE_HEIGHT = 1.6

Fraction = Annotated[float, Field(ge=0, le=1)]
Strength = Annotated[float, Field(ge=0, le=1000)]


class Material(Model):
    noun = "a material"

    color: Color = (1.0, 1.0, 1.0)
    texture: Image | None = None
    normal_map: Image | None = None
    tile: Length | None = None
    """Metres between repeats. Without it, the texture is stretched once over each face."""
    roughness: Fraction = 0.75
    metallic: Fraction = 0
    opacity: Fraction = 1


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
    range: Length = 8.0
    strength: Strength = 1.0
    at: Position = (0.0, 0.0, 0.0)


class Sun(Model):
    noun = "a scene's 'sun'"
    shorthand = "color"

    color: Color = (1.0, 0.96, 0.88)
    strength: Strength = 0.8
    heading: Metres = 215
    """Where it stands, as a heading from the player."""
    height: Annotated[float, Field(gt=0, le=90)] = 50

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


class Sign(Model):
    """Live text on an object's front."""

    noun = "an object's 'text'"
    shorthand = "text"

    text: Wording
    size: Length | None = None
    color: Color | None = None


class Loop(Model):
    noun = "a looping sound"
    shorthand = "sound"

    sound: Sound
    volume: Fraction = 1


class Panorama(Model):
    noun = "a panorama"
    shorthand = "image"

    image: Image
    heading: Metres = 0
    """The heading of the middle of the picture."""
