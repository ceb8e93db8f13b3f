"""Tests lines of sight against the triangles of a glTF file, without Panda3D.

Only the triangles near a line are tested: each run of them has a box, which most lines miss.
"""

import json
import struct
from base64 import b64decode
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from waypoints.core.assets import Asset
from waypoints.core.geometry import Point, cross, dot, subtract

_VERTICES_IN_A_RUN = 3 * 32
_TRIANGLES, _FLOAT = 4, 5126
_FORMATS = {5121: "B", 5123: "H", 5125: "I", _FLOAT: "3f"}
_SLACK = 1e-6


class _Run(NamedTuple):
    low: tuple[float, ...]
    high: tuple[float, ...]
    vertices: Sequence[Point]
    """Three for each triangle."""


class Meshes:
    """The opaque meshes of one file. A damaged one has none: `check` and the window report that."""

    def __init__(self, asset: Asset) -> None:
        self._asset = asset
        self._document: dict[str, Any] = {}
        self._buffers: list[bytes] = []
        self._runs: dict[int, list[_Run]] = {}

    def blocks(self, node: int, start: Point, end: Point) -> bool:
        """Whether a node's own mesh lies between two points of that node's space, with Z up."""
        if node not in self._runs:
            try:
                self._runs[node] = list(self._read(node))
            except (OSError, ValueError, LookupError, TypeError, AttributeError, struct.error):
                self._runs[node] = []
        start, end = ((x, z, -y) for x, y, z in (start, end))
        way = subtract(end, start)
        return any(
            _crosses(start, way, *run.vertices[first : first + 3])
            for run in self._runs[node]
            if _enters(start, way, run)
            for first in range(0, len(run.vertices) - 2, 3)
        )

    def _read(self, node: int) -> Iterator[_Run]:
        if not self._document:
            self._open()
        document = self._document
        for primitive in document["meshes"][document["nodes"][node]["mesh"]]["primitives"]:
            material = document["materials"][primitive["material"]] if "material" in primitive else {}
            if primitive.get("mode", _TRIANGLES) != _TRIANGLES or material.get("alphaMode") in (
                "BLEND",
                "MASK",
            ):
                continue
            vertices = [(x, y, z) for x, y, z in self._values(primitive["attributes"]["POSITION"])]
            if "indices" in primitive:
                vertices = [vertices[index] for (index,) in self._values(primitive["indices"])]
            for first in range(0, len(vertices), _VERTICES_IN_A_RUN):
                run = vertices[first : first + _VERTICES_IN_A_RUN]
                axes = list(zip(*run, strict=True))
                yield _Run(tuple(map(min, axes)), tuple(map(max, axes)), run)

    def _open(self) -> None:
        text, attached = self._asset.path.read_bytes(), b""
        if text.startswith(b"glTF"):
            end = 20 + struct.unpack_from("<I", text, 12)[0]
            text, attached = text[20:end], text[end + 8 :]
        document, files = json.loads(text), dict(self._asset.files)
        self._buffers = []
        for uri in (buffer.get("uri") for buffer in document.get("buffers", ())):
            if uri is None:
                self._buffers.append(attached)
            else:
                is_data = uri.startswith("data:")
                self._buffers.append(b64decode(uri.partition(",")[2]) if is_data else files[uri].read_bytes())
        self._document = document

    def _values(self, number: int) -> Iterator[tuple[Any, ...]]:
        accessor = self._document["accessors"][number]
        view = self._document["bufferViews"][accessor["bufferView"]]
        layout = struct.Struct("<" + _FORMATS[accessor["componentType"]])
        first = view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
        stride, data = max(view.get("byteStride", 0), layout.size), self._buffers[view["buffer"]]
        return (layout.unpack_from(data, first + index * stride) for index in range(accessor["count"]))


def _enters(start: Point, way: Point, run: _Run) -> bool:
    enters, leaves = 0.0, 1.0
    for at, step, low, high in zip(start, way, run.low, run.high, strict=True):
        if step:
            one, other = (low - _SLACK - at) / step, (high + _SLACK - at) / step
            enters, leaves = max(enters, min(one, other)), min(leaves, max(one, other))
        if enters > leaves or not (step or low <= at <= high):
            return False
    return True


def _crosses(start: Point, way: Point, a: Point, b: Point, c: Point) -> bool:
    """The test of Möller and Trumbore."""
    edge, other, offset = subtract(b, a), subtract(c, a), subtract(start, a)
    across = cross(way, other)
    if not (volume := dot(edge, across)):
        return False
    along = cross(offset, edge)
    u, v = dot(offset, across) / volume, dot(way, along) / volume
    return u >= -_SLACK and v >= -_SLACK and u + v <= 1 + _SLACK and 0 < dot(other, along) / volume < 1
