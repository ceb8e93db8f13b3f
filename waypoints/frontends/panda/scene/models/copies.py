"""One copy of a model in a scene, and a clip that plays on it."""

from collections.abc import Sequence

from panda3d import core as p3d

from waypoints.core.gltf.clips import Channel
from waypoints.frontends.panda.scene.models.geoms import set_vertices
from waypoints.frontends.panda.scene.models.loading import (
    LoadedModel,
    meshes_of,
    nodes_of,
    set_rotation,
    set_scale,
)


class ModelCopy:
    def __init__(self, model: LoadedModel, parent: p3d.NodePath) -> None:
        self.root = model.root.copy_to(parent)
        self.nodes = nodes_of(self.root)
        self._model = model
        self._skeleton = nodes_of(model.skeleton.copy_to(p3d.NodePath())) if model.deformers else {}
        self._key_weights = {index: deformer.key_weights for index, deformer in model.deformers.items()}
        self._meshes = {index: meshes_of(self.nodes[index]) for index in model.deformers}
        self._at_rest = {index: node.get_transform() for index, node in self.nodes.items()}

    def playback(self, clip: str) -> "Playback | None":
        channels = self._model.clips.get(clip)
        return None if channels is None else Playback(self, channels)

    def pose(self, channels: Sequence[Channel], time: float | None) -> None:
        """Poses the nodes that these channels move. With no `time`, they go back to their resting pose."""
        for channel in (channel for channel in channels if channel.node in self.nodes):
            index, value = channel.node, None if time is None else channel.at(time)
            if channel.path != "weights":
                for node in filter(None, (self.nodes[index], self._skeleton.get(index))):
                    _move(node, channel.path, value) if value else node.set_transform(self._at_rest[index])
            elif index in self._key_weights:
                self._key_weights[index] = value or self._model.deformers[index].key_weights
        moved = {channel.node for channel in channels}
        for index, deformer in self._model.deformers.items():
            if not moved.isdisjoint(deformer.moved_by):
                shapes = deformer.vertices(index, self._skeleton, self._key_weights[index])
                for mesh, vertices in zip(self._meshes[index], shapes, strict=True):
                    set_vertices(mesh, vertices)


def _move(node: p3d.NodePath, path: str, value: Sequence[float]) -> None:
    if path == "rotation":
        set_rotation(node, value)
    elif path == "scale":
        set_scale(node, value)
    else:
        node.set_pos(p3d.Point3(*value))


class Playback:
    def __init__(self, copy: ModelCopy, channels: Sequence[Channel]) -> None:
        self.seconds = max((channel.times[-1] for channel in channels), default=0)
        self._copy, self._channels = copy, channels

    def pose(self, time: float) -> None:
        self._copy.pose(self._channels, time)

    def rest(self) -> None:
        self._copy.pose(self._channels, None)
