"""Builds the nodes of a glTF model, once. `copies.py` puts copies of the model in a scene."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from panda3d import core as p3d

from fsm import RunError
from waypoints.core.assets import Asset
from waypoints.core.gltf import schema
from waypoints.core.gltf.accessors import Accessors, Floats
from waypoints.core.gltf.clips import Channel, read_channels
from waypoints.core.gltf.deforming import deformed, inverse_bind_matrices, resting_weights, still_primitives
from waypoints.core.gltf.meshes import Primitive, read_primitives, repeated
from waypoints.core.gltf.outline import BadModel, Damaged
from waypoints.core.gltf.outlining import clip_name, local_frame, tree_of
from waypoints.core.media import LARGEST_SIDE
from waypoints.frontends.panda.scene.models.geoms import geom_of, set_vertices
from waypoints.frontends.panda.scene.models.surfaces import Surfaces, is_blended
from waypoints.frontends.panda.viewport import CASTS_SHADOWS

NODE_TAG, PRIMITIVE_TAG = "gltf_node", "gltf_primitive"
# Panda3D treats a matrix with a very small scale as singular, and then neither lights nor picks the node.
LEAST_SCALE = 1e-3


class Deformer(NamedTuple):
    """A node's mesh that has a skin, or shape keys that a clip changes."""

    primitives: Sequence[Primitive]
    key_weights: Sequence[float]
    joints: Sequence[int]
    inverse_binds: Floats
    moved_by: frozenset[int]
    """The nodes whose animation changes this mesh."""

    def vertices(
        self, own: int, skeleton: Mapping[int, p3d.NodePath], key_weights: Sequence[float]
    ) -> list[Floats]:
        """The deformed vertices of each primitive, in the space of the mesh's `own` node."""
        with np.errstate(all="ignore"):
            joints = None
            if self.joints:
                poses = [skeleton[it].get_net_transform().get_mat() for it in (own, *self.joints)]
                matrices = np.nan_to_num(np.array([np.asarray(pose) for pose in poses]))
                joints = (self.inverse_binds @ matrices[1:] @ np.linalg.pinv(matrices[0]))[:, :, :3]
            return [deformed(primitive, key_weights, joints) for primitive in self.primitives]


class LoadedModel(NamedTuple):
    root: p3d.NodePath
    skeleton: p3d.NodePath
    """The same nodes with no meshes. Skins follow this copy, which no game object takes over or moves."""
    clips: Mapping[str, list[Channel]]
    deformers: Mapping[int, Deformer]


def nodes_of(copy: p3d.NodePath) -> dict[int, p3d.NodePath]:
    """A model's nodes, by their index in the glTF file."""
    return {int(node.get_tag(NODE_TAG)): node for node in copy.find_all_matches(f"**/={NODE_TAG}")}


def meshes_of(node: p3d.NodePath) -> list[p3d.GeomNode]:
    """The mesh of each of the node's own primitives, in order."""
    found = sorted(node.find_all_matches(f"={PRIMITIVE_TAG}"), key=lambda it: int(it.get_tag(PRIMITIVE_TAG)))
    return [mesh for it in found if isinstance(mesh := it.node(), p3d.GeomNode)]


def load_model(asset: Asset, *, is_shaded: bool, largest_texture: int = LARGEST_SIDE) -> LoadedModel:
    """Builds for the shader if `is_shaded`, or else for fixed-function lighting. Raises RunError."""
    try:
        data = Accessors(asset.path, dict(asset.files))
        with np.errstate(all="ignore"):
            return _Builder(
                data, Surfaces(asset, data, largest_texture, is_shaded=is_shaded), is_shaded
            ).build()
    except BadModel as error:
        raise RunError(f"{asset.path.name} {error}", asset.named_at) from None
    except OSError as error:
        raise RunError(f"{asset.path.name} cannot be read: {error.strerror}.", asset.named_at) from None


class _Builder:
    def __init__(self, data: Accessors, surfaces: Surfaces, is_shaded: bool) -> None:
        self._data, self._surfaces, self._is_shaded = data, surfaces, is_shaded
        self._document = document = data.document
        self._parents = dict(tree_of(document))
        self._clips = {
            clip_name(clip, n): read_channels(data, clip) for n, clip in enumerate(document.animations)
        }
        self._animated = {(it.node, it.path) for channels in self._clips.values() for it in channels}
        self._shared: dict[object, list[tuple[Primitive, p3d.Geom]]] = {}

    def build(self) -> LoadedModel:
        nodes: dict[int | None, p3d.NodePath] = {None: p3d.NodePath("model")}
        mirrored: dict[int | None, bool] = {None: False}
        shrinking: dict[int, Floats | None] = {}
        for index, parent in self._parents.items():
            written = self._document.nodes[index]
            nodes[index] = nodes[parent].attach_new_node(
                (written.name or "").encode(errors="replace").decode()
            )
            nodes[index].set_tag(NODE_TAG, str(index))
            shrinking[index] = self._place(nodes[index], index)
            mirrored[index] = mirrored[parent] != (nodes[index].get_mat().get_upper_3().determinant() < 0)
        skeleton = nodes[None].copy_to(p3d.NodePath())
        bones, deformers = nodes_of(skeleton), {}
        for index in self._parents:
            written = self._document.nodes[index]
            if (written.skin is not None or (index, "weights") in self._animated) and not written.instances:
                deformers[index] = deformer = self._deformer(index, written)
                self._attach(nodes[index], self._with_geoms(deformer.primitives), mirrored[index])
                for mesh, vertices in zip(
                    meshes_of(nodes[index]),
                    deformer.vertices(index, bones, deformer.key_weights),
                    strict=True,
                ):
                    set_vertices(mesh, vertices)
            elif written.mesh is not None:
                self._attach(nodes[index], self._still(index, written, shrinking[index]), mirrored[index])
        return LoadedModel(nodes[None], skeleton, self._clips, deformers)

    def _place(self, node: p3d.NodePath, index: int) -> Floats | None:
        """Gives the node its transform.

        A quantised mesh may have a scale too small for Panda3D. Then this returns a matrix to apply to the
        mesh's vertices instead.
        """
        written, frame = self._document.nodes[index], local_frame(self._document.nodes[index])
        axes = np.array(frame.axes)
        is_moved = any((index, path) in self._animated for path in ("translation", "rotation", "scale"))
        is_tiny = abs(np.linalg.det(axes)) < LEAST_SCALE**3
        node.set_pos(frame.origin)
        if is_tiny and not (
            written.children or is_moved or written.skin is not None or (index, "weights") in self._animated
        ):
            return np.vstack([axes, np.zeros(3)], dtype=np.float32)
        if not written.matrix:
            (x, y, z, w), (across, up, back) = written.rotation, written.scale
            set_rotation(node, (w, x, -z, y))
            set_scale(node, (across, back, up))
        elif is_tiny:
            set_scale(node, np.linalg.norm(axes, axis=1).tolist())
        else:
            node.set_mat(p3d.Mat4(p3d.Mat3(*axes.flat), frame.origin))
        return None

    def _still(
        self, index: int, written: schema.Node, shrinking: Floats | None
    ) -> list[tuple[Primitive, p3d.Geom]]:
        is_its_own = written.instances or shrinking is not None
        if (key := index if is_its_own else (written.mesh, *written.weights)) not in self._shared:
            primitives = still_primitives(self._data, written)
            if shrinking is not None:
                primitives = [repeated(self._data, it, shrinking[None]) for it in primitives]
            self._shared[key] = self._with_geoms(primitives)
        return self._shared[key]

    def _with_geoms(self, primitives: Sequence[Primitive]) -> list[tuple[Primitive, p3d.Geom]]:
        return [(primitive, geom_of(primitive, is_shaded=self._is_shaded)) for primitive in primitives]

    def _attach(
        self, node: p3d.NodePath, parts: Sequence[tuple[Primitive, p3d.Geom]], is_mirrored: bool
    ) -> None:
        for number, (primitive, geom) in enumerate(parts):
            mesh = p3d.GeomNode("mesh")
            mesh.add_geom(geom)
            mesh.set_tag(PRIMITIVE_TAG, str(number))
            mesh.set_state(self._surfaces.state(primitive, is_mirrored=is_mirrored))
            if is_blended(primitive.surface):
                node.attach_new_node(mesh).hide(CASTS_SHADOWS)
            else:
                node.attach_new_node(mesh)

    def _deformer(self, index: int, written: schema.Node) -> Deformer:
        skin = None if written.skin is None else self._document.skins[written.skin]
        if skin and not self._parents.keys() >= set(skin.joints):
            raise Damaged(f"skin {written.skin} has a bone that is not in the scene")
        moved_by: set[int] = set()
        for first in (index, *(skin.joints if skin else ())):
            node: int | None = first
            while node is not None and node not in moved_by:
                moved_by.add(node)
                node = self._parents[node] if skin else None
        return Deformer(
            read_primitives(self._data, written),
            resting_weights(self._document, written),
            skin.joints if skin else (),
            inverse_bind_matrices(self._data, skin) if skin else np.zeros((0, 4, 4), np.float32),
            frozenset(moved_by),
        )


def set_rotation(node: p3d.NodePath, parts: Sequence[float]) -> None:
    turn = p3d.Quat(*parts)
    node.set_quat(turn if turn.normalize() else p3d.Quat.ident_quat())


def set_scale(node: p3d.NodePath, parts: Sequence[float]) -> None:
    """Artists hide a node by scaling it to zero. The scale is kept large enough for Panda3D to invert."""
    is_too_small = abs(parts[0] * parts[1] * parts[2]) < LEAST_SCALE**3
    x, y, z = (LEAST_SCALE if is_too_small and abs(part) < LEAST_SCALE else part for part in parts)
    node.set_scale(x, y, z)
