"""Moves a primitive's vertices by its shape keys and its skin."""

from collections.abc import Sequence

import numpy as np

from waypoints.core.gltf import schema
from waypoints.core.gltf.accessors import Accessors, Floats
from waypoints.core.gltf.meshes import Primitive, read_instances, read_primitives, repeated
from waypoints.core.gltf.outline import Damaged

_TO_Z_UP = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]], np.float32)


def deformed(primitive: Primitive, key_weights: Sequence[float], joints: Floats | None = None) -> Floats:
    """The primitive's vertices, moved by its shape keys and its skin.

    Each of `joints` is a matrix of four rows, which takes the mesh from its bind pose to its present pose.
    """
    vertices = primitive.vertices
    for weight, key in zip(key_weights, primitive.shape_keys, strict=False):
        if weight:
            vertices = vertices + np.float32(weight) * key
    if joints is None or not primitive.weights.size:
        return vertices
    blended = (primitive.weights[:, None] @ joints.reshape(-1, 12)[primitive.joints]).reshape(-1, 4, 3)
    moved = vertices.reshape(-1, 2, 3) @ blended[:, :3]
    moved[:, 0] += blended[:, 3]
    return moved.reshape(-1, 6)


def resting_weights(document: schema.Document, node: schema.Node) -> list[float]:
    return node.weights or (document.meshes[node.mesh].weights if node.mesh is not None else [])


def still_primitives(data: Accessors, node: schema.Node) -> list[Primitive]:
    """A node's primitives, with their shape keys at rest and with each instance written out."""
    weights, instances = resting_weights(data.document, node), read_instances(data, node)
    shaped = [it._replace(vertices=deformed(it, weights)) for it in read_primitives(data, node)]
    return shaped if instances is None else [repeated(data, it, instances) for it in shaped if len(instances)]


def inverse_bind_matrices(data: Accessors, skin: schema.Skin) -> Floats:
    """The skin's matrices, in the form that multiplies row vectors, as Panda3D's matrices do."""
    if skin.inverse_bind_matrices is None:
        return np.tile(np.eye(4, dtype=np.float32), (len(skin.joints), 1, 1))
    matrices = data.floats(skin.inverse_bind_matrices, 16).reshape(-1, 4, 4)
    if len(matrices) < len(skin.joints):
        raise Damaged(f"accessor {skin.inverse_bind_matrices} has too few matrices for its skin")
    return _TO_Z_UP.T @ matrices[: len(skin.joints)] @ _TO_Z_UP
