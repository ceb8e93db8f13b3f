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
    """The colour of the surface. It tints the texture, if there is one."""
    texture: Image | None = None
    """A picture to cover the surface with, as a PNG, JPEG or WebP file."""
    normal_map: Image | None = None
    """A picture that gives the surface bumps. Its green must point up, as in glTF."""
    tile: Length | None = None
    """The texture repeats every this many metres. Without it, the texture is stretched over each face."""
    roughness: Fraction = 0.75
    """How dull the surface is, from 0 (a mirror) to 1 (matt)."""
    metallic: Fraction = 0
    """How much the surface looks like metal, from 0 to 1."""
    opacity: Fraction = 1
    """How solid the surface looks, from 0 (clear) to 1."""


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
    """The colour of the light."""
    range: Length = 8.0
    """How far the light reaches, in metres."""
    strength: Strength = 1.0
    """How bright the light is. 1 is an ordinary lamp."""
    at: Position = (0.0, 0.0, 0.0)
    """Where the light is, relative to the object."""
    flicker: Fraction = 0
    """How much the light wavers, as a flame does, from 0 to 1."""
    cone: Annotated[float, Field(ge=1, le=180)] | None = None
    """Makes it a spot lamp, with a beam this many degrees wide, up to 180."""
    towards: Position = (0.0, 0.0, -1.0)
    """The direction of a spot lamp's beam, relative to the object. The default is straight down."""
    softness: Fraction = 0.3
    """How much of a spot lamp's beam fades out at the edge, from 0 to 1."""

    def after_reading(self, scope: Scope) -> None:
        if self.cone is None and (keys := self.model_fields_set & {"towards", "softness"}):
            message = f"Only a spot lamp has '{min(keys)}'. Give this light a 'cone', such as 40."
            raise Invalid(message, self.written_at)


class Sign(Model):
    """Text that is written on the front of an object."""

    noun = "an object's 'text'"
    shorthand = "text"

    text: Wording
    """What it says. Expressions in braces are kept up to date."""
    size: Length | None = None
    """The size of the letters. By default the text wraps and shrinks to fit."""
    color: Color | None = None
    """The colour of the letters. By default they are dark on a pale shape, and pale on anything else."""
