"""Turns the built-in shapes into triangle meshes, laid out as glTF primitives are, for any front end to
draw.

An object's `Piece` says where one of these stands, and its `Material` has glTF's metallic-roughness
values.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple, Self

from waypoints.core.geometry import Point
from waypoints.features.objects.shapes import Polygon, polygons


class Mesh(NamedTuple):
    positions: list[Point]
    normals: list[Point]
    uvs: list[tuple[float, float]]
    indices: list[int]
    """Three for each triangle, anticlockwise as seen from its front."""

    @classmethod
    def of(cls, faces: Iterable[Polygon]) -> Self:
        mesh = cls([], [], [], [])
        for polygon in faces:
            first = len(mesh.positions)
            for corner in range(first + 1, first + len(polygon) - 1):
                mesh.indices.extend((first, corner, corner + 1))
            for position, normal, uv in polygon:
                mesh.positions.append(position)
                mesh.normals.append(normal)
                mesh.uvs.append(uv)
        return mesh


@cache
def shape_mesh(shape: str) -> Mesh:
    """It is one metre across, with Z up."""
    return Mesh.of(polygons(shape))
