"""Reads the primitives of a node's mesh as arrays, with strips, fans and instances written out."""

from typing import NamedTuple

import numpy as np

from waypoints.core.gltf import schema
from waypoints.core.gltf.accessors import Accessors, Floats, Integers, z_up, z_up_rotations, z_up_scales
from waypoints.core.gltf.materials import Surface, surface_of
from waypoints.core.gltf.outline import Damaged

MAX_UV_SETS = 2
"""The most UV sets that one material can use."""
_POINTS, _LINES, _LINE_LOOP, _LINE_STRIP, _TRIANGLES, _TRIANGLE_STRIP, _TRIANGLE_FAN = range(7)


class Primitive(NamedTuple):
    material: int | None
    surface: Surface
    elements: Integers
    """A row of three vertices for each triangle, or two for each line, or one for each point."""
    vertices: Floats
    """A position and then a normal in each row. If the file has no normals, they are zero."""
    colors: Floats | None
    uvs: Floats
    """Two columns for each of the surface's `uv_sets`."""
    shape_keys: Floats
    """For each shape key, what it adds to `vertices`."""
    joints: Integers
    weights: Floats
    """`joints` and `weights` have no columns unless the primitive is skinned."""


def read_primitives(data: Accessors, node: schema.Node) -> list[Primitive]:
    written = data.document.meshes[node.mesh].primitives if node.mesh is not None else []
    joint_count = 0 if node.skin is None else len(data.document.skins[node.skin].joints)
    found = (_primitive(data, it, joint_count) for it in written if "POSITION" in it.attributes)
    return [primitive for primitive in found if primitive.elements.size]


def _primitive(data: Accessors, written: schema.Primitive, joint_count: int) -> Primitive:
    data.decompress(written)
    attributes, surface = written.attributes, surface_of(data.document, written.material)
    positions = data.floats(attributes["POSITION"], 3)
    count = len(positions)

    def column(among: dict[str, int], name: str, width: int) -> Floats:
        if name in among:
            return data.floats(among[name], width, count=count)
        data.spend(count * width)
        return np.zeros((count, width), np.float32)

    indices = (
        np.arange(count, dtype=np.uint32)
        if written.indices is None
        else data.integers(written.indices, 1)[:, 0]
    )
    if indices.size and indices.max() >= count:
        raise Damaged(f"accessor {written.indices} names a vertex that its mesh does not have")
    colors = None
    if "COLOR_0" in attributes:
        colors = data.floats(attributes["COLOR_0"], 3, 4, count=count).clip(0, 1)
        colors = np.hstack([colors, np.ones((count, 4 - colors.shape[1]), np.float32)])
    nothing = np.zeros((count, 0), np.float32)
    uvs = [column(attributes, f"TEXCOORD_{number}", 2) for number in surface.uv_sets[:MAX_UV_SETS]]
    keys = [
        np.hstack([z_up(column(key, name, 3)) for name in ("POSITION", "NORMAL")]) for key in written.targets
    ]
    return Primitive(
        written.material,
        surface,
        # Draco always gives separate triangles.
        _elements(indices, _TRIANGLES if written.draco and written.mode > _TRIANGLES else written.mode),
        np.hstack([z_up(positions), z_up(column(attributes, "NORMAL", 3))]),
        colors,
        np.hstack([nothing, *uvs]),
        np.array(keys, np.float32).reshape(len(keys), count, 6),
        *_influences(data, attributes, count, joint_count),
    )


def _influences(
    data: Accessors, attributes: dict[str, int], count: int, joint_count: int
) -> tuple[Integers, Floats]:
    joints, weights = np.zeros((count, 0), np.uint32), np.zeros((count, 0), np.float32)
    number = 0
    while joint_count and {f"JOINTS_{number}", f"WEIGHTS_{number}"} <= attributes.keys():
        joints = np.hstack([joints, data.integers(attributes[f"JOINTS_{number}"], 4, count)])
        weights = np.hstack([weights, data.floats(attributes[f"WEIGHTS_{number}"], 4, count=count).clip(0)])
        number += 1
    joints[weights == 0] = 0
    if joints.size and joints.max() >= joint_count:
        raise Damaged(f"accessor {attributes['JOINTS_0']} names a bone that its skin does not have")
    # Quantised weights do not add up to exactly 1. A vertex with none follows the first bone.
    weights[:, :1] += weights.sum(1, keepdims=True) == 0
    return joints, weights / weights.sum(1, keepdims=True) if number else weights


def _elements(indices: Integers, mode: int) -> Integers:
    if mode in (_POINTS, _LINES, _TRIANGLES):
        size = {_POINTS: 1, _LINES: 2, _TRIANGLES: 3}[mode]
        return indices[: len(indices) // size * size].reshape(-1, size)
    if mode in (_LINE_LOOP, _LINE_STRIP):
        lines = np.stack([indices, np.roll(indices, -1)], 1)
        return lines if mode == _LINE_LOOP else lines[:-1]
    triangles = np.stack([indices[:-2], indices[1:-1], indices[2:]], 1)
    if mode == _TRIANGLE_FAN:
        triangles[:, 0] = indices[:1]
    else:
        triangles[1::2] = triangles[1::2, [0, 2, 1]]  # Otherwise every other triangle would face backwards.
    return triangles


def read_instances(data: Accessors, node: schema.Node) -> Floats | None:
    """For a node with GPU instancing: a matrix of four rows for each copy, the last being where it stands."""
    if not node.instances:
        return None
    count = data.document.accessors[next(iter(node.instances.values()))].count
    data.spend(count * 30)

    def column(name: str, *default: float) -> Floats:
        if index := [node.instances[name]] if node.instances and name in node.instances else []:
            return data.floats(index[0], len(default), count=count)
        return np.tile(np.array(default, np.float32), (count, 1))

    turns = z_up_rotations(column("ROTATION", 0, 0, 0, 1))
    turns /= np.maximum(np.linalg.norm(turns, axis=1, keepdims=True), 1e-20)
    real, axis, unit = turns[:, None, :1], turns[:, None, 1:], np.eye(3, dtype=np.float32)
    axes = unit + 2 * np.cross(axis, np.cross(axis, unit) + real * unit)
    axes *= z_up_scales(column("SCALE", 1, 1, 1))[:, :, None]
    return np.concatenate([axes, z_up(column("TRANSLATION", 0, 0, 0))[:, None]], 1, dtype=np.float32)


def repeated(data: Accessors, primitive: Primitive, matrices: Floats) -> Primitive:
    """One primitive that holds a copy for each matrix, which has four rows. It cannot be deformed."""
    copies, count = len(matrices), len(primitive.vertices)
    data.spend(copies * (count * 14 + primitive.elements.size))
    axes = matrices[:, :3].astype(np.float64)
    handedness = np.where(np.linalg.det(axes) < 0, -1, 1)[:, None, None]
    # Cofactors turn normals as the inverse's transpose would, and exist even if there is no inverse.
    normals = primitive.vertices[:, 3:] @ (np.cross(axes[:, [1, 2, 0]], axes[:, [2, 0, 1]]) * handedness)
    normals /= np.maximum(np.linalg.norm(normals, axis=2, keepdims=True), 1e-300)
    vertices = np.concatenate([primitive.vertices[:, :3] @ axes + matrices[:, 3:], normals], 2)
    elements = np.where(handedness < 0, primitive.elements[:, ::-1], primitive.elements)
    elements += (np.arange(copies, dtype=np.uint32) * np.uint32(count))[:, None, None]
    return primitive._replace(
        elements=elements.reshape(-1, primitive.elements.shape[1]),
        vertices=vertices.reshape(-1, 6).astype(np.float32),
        colors=None if primitive.colors is None else np.tile(primitive.colors, (copies, 1)),
        uvs=np.tile(primitive.uvs, (copies, 1)),
        shape_keys=np.zeros((0, copies * count, 6), np.float32),
        joints=np.zeros((copies * count, 0), np.uint32),
        weights=np.zeros((copies * count, 0), np.float32),
    )
