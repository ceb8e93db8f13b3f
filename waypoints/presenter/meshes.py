"""Turns the built-in shapes into triangle meshes, laid out as in glTF, for any front end to draw.

An object's `Piece` says where a shape stands, and its `Material` has glTF's metallic-roughness values.
"""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple, Self

from waypoints.core.geometry import Point
from waypoints.features.objects.shapes import Polygon, Vertex, polygons


class Mesh(NamedTuple):
    positions: list[Point]
    normals: list[Point]
    uvs: list[tuple[float, float]]
    indices: list[int]
    """Three for each triangle, anticlockwise as seen from its front."""

    @classmethod
    def of(cls, faces: Iterable[Polygon]) -> Self:
        numbers: dict[Vertex, int] = {}
        indices: list[int] = []
        for polygon in faces:
            first, *others = (numbers.setdefault(vertex, len(numbers)) for vertex in polygon)
            for edge in pairwise(others):
                indices += (first, *edge)
        return cls([it[0] for it in numbers], [it[1] for it in numbers], [it[2] for it in numbers], indices)


@cache
def shape_mesh(shape: str) -> Mesh:
    """The shape's mesh, which is one metre across, with Z up."""
    return Mesh.of(polygons(shape))
