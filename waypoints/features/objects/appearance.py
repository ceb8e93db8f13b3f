"""Describes how an object looks: its materials, shapes, lamp and text. The rules never read any of it."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from fsm import Invalid, Model, Scope, Wording
from waypoints.core.assets import Image
from waypoints.core.fields import Color, Fraction, Length, Position, Strength
from waypoints.core.geometry import Point


class Material(Model):
    noun = "a material"

    color: Color = (1.0, 1.0, 1.0)
    """Multiplied with the texture."""
    texture: Image | None = None
    """A PNG, JPEG or WebP file."""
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
    flicker: Fraction = 0
    """From 0 to 1: how much it wavers, as a flame does."""
    cone: Annotated[float, Field(ge=1, le=180)] | None = None
    """Makes it a spot lamp, whose beam is so many degrees wide, up to 180."""
    towards: Position = (0.0, 0.0, -1.0)
    """The direction of a spot lamp's beam, relative to the object. The default is straight down."""
    softness: Fraction = 0.3
    """From 0 to 1: how much of a spot lamp's beam is its fading edge."""

    def after_reading(self, scope: Scope) -> None:
        if self.cone is None and (keys := self.model_fields_set & {"towards", "softness"}):
            message = f"Only a spot lamp has '{min(keys)}'. Give this light a 'cone', such as 40."
            raise Invalid(message, self.written_at)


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
