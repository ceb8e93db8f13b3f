"""Copies a primitive's arrays into a Panda3D geom."""

from typing import Any

import numpy as np
from panda3d import core as p3d

from waypoints.core.gltf.accessors import Floats
from waypoints.core.gltf.meshes import MAX_UV_SETS, Primitive

_KINDS = {1: p3d.GeomPoints, 2: p3d.GeomLines, 3: p3d.GeomTriangles}
Column = tuple[str, Any, Floats]
"""A vertex column's name, its kind of contents in Panda3D, and its values."""


def geom_of(primitive: Primitive, *, is_shaded: bool) -> p3d.Geom:
    """Positions and normals get the first array to themselves, so that `set_vertices` can replace them."""
    vertices = primitive.vertices if is_shaded else _with_normals(primitive)
    moving: list[Column] = [
        ("vertex", p3d.Geom.C_point, vertices[:, :3]),
        ("normal", p3d.Geom.C_normal, vertices[:, 3:]),
    ]
    arrays = [columns for columns in (moving, _surface_columns(primitive, is_shaded=is_shaded)) if columns]
    layout = p3d.GeomVertexFormat()
    for columns in arrays:
        array = p3d.GeomVertexArrayFormat()
        for name, contents, values in columns:
            array.add_column(name, values.shape[1], p3d.Geom.NT_float32, contents, -1, 4)  # With no padding.
        layout.add_array(array)
    data = p3d.GeomVertexData("mesh", p3d.GeomVertexFormat.register_format(layout), p3d.Geom.UH_static)
    for number, columns in enumerate(arrays):
        rows = np.hstack([values for _, _, values in columns], dtype=np.float32)
        data.modify_array_handle(number).copy_data_from(rows.tobytes())
    elements = _KINDS[primitive.elements.shape[1]](p3d.Geom.UH_static)
    elements.set_index_type(p3d.Geom.NT_uint32)
    elements.modify_vertices().modify_handle().copy_data_from(primitive.elements.tobytes())
    geom = p3d.Geom(data)
    geom.add_primitive(elements)
    return geom


def set_vertices(node: p3d.GeomNode, vertices: Floats) -> None:
    array = node.modify_geom(0).modify_vertex_data().modify_array_handle(0)
    array.copy_data_from(np.nan_to_num(vertices).astype(np.float32, copy=False).tobytes())


def _surface_columns(primitive: Primitive, *, is_shaded: bool) -> list[Column]:
    """The columns for colours and texture coordinates.

    The colour map's transform is applied here, and not in the shader, since shadows and fixed-function
    lighting read that map too.
    """
    surface, uvs, columns = primitive.surface, primitive.uvs, list[Column]()
    if (colors := primitive.colors) is not None:
        colors = colors if is_shaded else (colors * surface.color) ** (1 / 2.2, 1 / 2.2, 1 / 2.2, 1)
        columns.append(("color", p3d.Geom.C_color, colors))
    if found := surface.maps.get("color"):
        first = 2 * min(surface.uv_sets.index(found.uv_set), MAX_UV_SETS - 1)
        placed = uvs[:, first : first + 2] @ np.reshape(found.matrix, (2, 2)).T + found.offset
        columns.append(("texcoord", p3d.Geom.C_texcoord, placed * (1, -1) + (0, 1)))
    if is_shaded and surface.maps.keys() - {"color"}:
        columns.append(("uv_sets", p3d.Geom.C_other, np.hstack([uvs[:, :2], uvs[:, -2:]])))
    return columns


def _with_normals(primitive: Primitive) -> Floats:
    """The shader finds a face's normal for itself. Fixed-function lighting needs one at each vertex."""
    if primitive.elements.shape[1] != 3 or primitive.vertices[:, 3:].any():
        return primitive.vertices
    vertices = primitive.vertices.astype(np.float64)
    a, b, c = vertices[:, :3][primitive.elements].transpose(1, 0, 2)
    np.add.at(vertices[:, 3:], primitive.elements, np.cross(b - a, c - a)[:, None])
    vertices[:, 3:] /= np.maximum(np.linalg.norm(vertices[:, 3:], axis=1, keepdims=True), 1e-300)
    return vertices.astype(np.float32)
