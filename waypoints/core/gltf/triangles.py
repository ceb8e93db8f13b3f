"""Tests lines of sight against the triangles of a glTF file."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from waypoints.core.geometry import Point
from waypoints.core.gltf.accessors import Accessors
from waypoints.core.gltf.deforming import still_primitives
from waypoints.core.gltf.outline import BadModel

_TRIANGLES_IN_A_RUN = 64
_SLACK = 1e-6


class _Runs:
    """Triangles in runs of equal length. Each run has a bounding box, so most runs can be skipped."""

    def __init__(self, triangles: NDArray[np.float64]) -> None:
        padding = np.repeat(triangles[-1:], -len(triangles) % _TRIANGLES_IN_A_RUN, 0)
        self._runs = np.concatenate([triangles, padding]).reshape(-1, _TRIANGLES_IN_A_RUN, 3, 3)
        self._low, self._high = self._runs.min((1, 2)) - _SLACK, self._runs.max((1, 2)) + _SLACK

    def cross(self, start: NDArray[np.float64], way: NDArray[np.float64]) -> bool:
        """Whether the line from `start` to `start + way` crosses a triangle, by the Möller-Trumbore test.

        A line that is parallel to a triangle divides by zero, and the result then fails the comparisons.
        """
        with np.errstate(all="ignore"):
            one, other = (self._low - start) / way, (self._high - start) / way
            enters, leaves = np.fmin(one, other).max(1, initial=0), np.fmax(one, other).min(1, initial=1)
            a, b, c = self._runs[enters <= leaves].reshape(-1, 3, 3).transpose(1, 0, 2)
            edge, other, offset = b - a, c - a, start - a
            across, along = np.cross(way, other), np.cross(offset, edge)
            u, v, t = np.sum([offset * across, way * along, other * along], 2) / (edge * across).sum(1)
            return bool(((u >= -_SLACK) & (v >= -_SLACK) & (u + v <= 1 + _SLACK) & (t > 0) & (t < 1)).any())


class OpaqueTriangles:
    """The opaque triangles of one file. A damaged file has none here: `check` and the window report it."""

    def __init__(self, path: Path, files: Mapping[str, Path]) -> None:
        self._data = None
        with suppress(BadModel, OSError):
            self._data = Accessors(path, files)
        self._runs: dict[int, _Runs] = {}

    def block(self, node: int, start: Point, end: Point) -> bool:
        """Whether a node's own mesh lies between two points of that node's space."""
        if node not in self._runs:
            triangles = [np.zeros((0, 3, 3))]
            with suppress(BadModel, OSError, IndexError):
                found = still_primitives(self._data, self._data.document.nodes[node]) if self._data else []
                triangles += [
                    it.vertices[:, :3][it.elements].astype(np.float64)
                    for it in found
                    if it.surface.is_opaque and it.elements.shape[1] == 3
                ]
            self._runs[node] = _Runs(np.concatenate(triangles))
        return self._runs[node].cross(np.array(start), np.subtract(end, start))
