"""A prop is a model or some pieces that stand in no scene: an item's look, or a waypoint's marker."""

from typing import NamedTuple

from fsm import Many, Model, Prose, Scope
from waypoints.core.assets import assets_of
from waypoints.core.fields import Color
from waypoints.core.geometry import Point
from waypoints.core.gltf.outline import GltfFile
from waypoints.core.loading.loader import attempt
from waypoints.features.objects.appearance import Piece
from waypoints.features.objects.bodies import build_piece
from waypoints.features.objects.keys import PieceSpec


class PropSpec(Model):
    model: Prose | None = None
    """A `.glb` or `.gltf` file to draw it with."""
    pieces: Many[PieceSpec] = ()
    """Simple shapes to draw it with, as for an object."""
    color: Color | None = None
    """The colour of any pieces that have no colour of their own, or a tint for the model."""


class Prop(NamedTuple):
    model: GltfFile | None
    pieces: tuple[Piece, ...]
    tint: Point | None


def build_prop(spec: PropSpec, scope: Scope) -> Prop | None:
    """None if it has nothing to draw."""
    model = attempt(lambda file, _: assets_of(scope).model(file), spec.model, scope)
    whole = PieceSpec.model_construct(color=spec.color)
    pieces = tuple(build_piece(piece, whole, scope) for piece in spec.pieces)
    return Prop(model, pieces, spec.color) if model or pieces else None
