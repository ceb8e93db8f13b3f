"""Decodes a glTF file's numbers: plain, interleaved, sparse, quantised, or compressed by Draco or meshopt."""

import binascii
from base64 import b64decode
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from waypoints.core.gltf import schema
from waypoints.core.gltf.container import Container, open_container
from waypoints.core.gltf.outline import Damaged, TooLarge

Floats = NDArray[np.float32]
Integers = NDArray[np.uint32]

MAX_NUMBERS = 150_000_000
_LARGEST_NUMBER = 1e15
_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT2": 4, "MAT3": 9, "MAT4": 16}


class Accessors:
    """Reads the data of one glTF file. Its methods raise BadModel or OSError."""

    def __init__(self, path: Path, files: Mapping[str, Path], container: Container | None = None) -> None:
        """`files` has the file that was found for each URI. No other path is ever followed."""
        self.document, self._attached_at = container or open_container(path)
        self._path, self._files = path, files
        self._buffers: dict[int, memoryview] = {}
        self._views: dict[int, memoryview] = {}
        self._decompressed: dict[int, NDArray[Any]] = {}
        self._numbers = 0

    def spend(self, numbers: int) -> None:
        """Counts numbers towards the limit.

        Call this before making an array: a tiny file can ask for a lot.
        """
        self._numbers += numbers
        if self._numbers > MAX_NUMBERS:
            raise TooLarge(f"{MAX_NUMBERS:,} numbers, once it is decoded")

    def floats(self, index: int, *widths: int, count: int | None = None) -> Floats:
        """An accessor's values, with a row for each element. The rows must have one of these widths."""
        stored = self._read(index, widths, count)
        with np.errstate(invalid="ignore"):
            values = stored.astype(np.float32)
        if self.document.accessors[index].normalized and stored.dtype.kind != "f":
            values = np.maximum(values / np.float32(np.iinfo(stored.dtype).max), -1)
        if not np.abs(values).max(initial=0) < _LARGEST_NUMBER:
            raise Damaged(f"accessor {index} holds a value that is huge, or is no number")
        return values

    def integers(self, index: int, width: int, count: int | None = None) -> Integers:
        if (stored := self._read(index, (width,), count)).dtype.kind == "f":
            raise Damaged(f"accessor {index} should hold whole numbers")
        return stored.astype(np.uint32)

    def bounds(self, index: int) -> list[list[float]]:
        """The lowest and highest corners of an accessor of positions, taken from the JSON if it has them."""
        accessor = self.document.accessors[index]
        ends = np.array([accessor.min, accessor.max] if len(accessor.min) == len(accessor.max) == 3 else [])
        if not (ends.size and np.abs(ends).max() < _LARGEST_NUMBER):
            points = self.floats(index, 3)
            ends = np.array([points.min(0), points.max(0)] if len(points) else [])
        elif accessor.normalized and (kind := np.dtype(_COMPONENTS[accessor.component_type])).kind != "f":
            ends = np.maximum(ends / np.iinfo(kind).max, -1)
        return list(ends.tolist())

    def decompress(self, primitive: schema.Primitive) -> None:
        """If Draco holds the primitive's accessors, makes them readable."""
        if not (draco := primitive.draco):
            return
        import DracoPy

        wanted = {
            primitive.attributes[name]: id
            for name, id in draco.attributes.items()
            if name in primitive.attributes
        }
        self.spend(sum(self.document.accessors[index].count * 4 for index in wanted))
        data = bytes(self.view(draco.buffer_view))
        try:
            mesh = DracoPy.decode(data)
            self._decompressed |= {
                index: mesh.get_attribute_by_unique_id(id)["data"] for index, id in wanted.items()
            }
            if primitive.indices is not None:
                self._decompressed[primitive.indices] = np.asarray(mesh.faces).reshape(-1, 1)
        except Exception:  # DracoPy's errors have no common base class.
            raise Damaged(f"the Draco mesh in buffer view {draco.buffer_view} cannot be decoded") from None

    def picture(self, index: int) -> bytes:
        image = self.document.images[index]
        if image.buffer_view is not None:
            return bytes(self.view(image.buffer_view))
        if image.uri is None:
            raise Damaged(f"picture {index} has no data")
        return self._fetch(image.uri)

    def view(self, index: int) -> memoryview:
        if index not in self._views:
            view = self.document.buffer_views[index]
            packed = view.meshopt or view.newer_meshopt
            self._views[index] = self._unpacked(packed, index) if packed else self._slice(view, index)
        return self._views[index]

    def _read(self, index: int, widths: tuple[int, ...], count: int | None) -> NDArray[Any]:
        accessor = self.document.accessors[index]
        width, kind = _WIDTHS[accessor.type], _COMPONENTS[accessor.component_type]
        if index in self._decompressed:
            values = self._decompressed[index]
        elif accessor.buffer_view is None:
            self.spend(accessor.count * width)
            values = np.zeros((accessor.count, width), kind)
        else:
            values = self._array(
                index, accessor.buffer_view, accessor.byte_offset, (accessor.count, width), kind
            )
        self.spend(values.size)
        if values.ndim != 2 or values.shape[1] not in widths or count not in (None, len(values)):
            raise Damaged(f"accessor {index} has the wrong type or length for its use")
        if sparse := accessor.sparse:
            at, new = sparse.indices, sparse.values
            rows = self._array(
                index, at.buffer_view, at.byte_offset, (sparse.count, 1), _COMPONENTS[at.component_type]
            )
            if (rows >= len(values)).any() or values.shape[1] != width:
                raise Damaged(f"accessor {index} replaces a value that it does not have")
            values = values.copy()
            values[rows[:, 0]] = self._array(
                index, new.buffer_view, new.byte_offset, (sparse.count, width), kind
            )
        return values

    def _array(
        self, accessor: int, view: int, offset: int, shape: tuple[int, int], kind: str
    ) -> NDArray[Any]:
        data, size = self.view(view), np.dtype(kind).itemsize
        stride = max(self.document.buffer_views[view].byte_stride, size * shape[1])
        if not shape[0]:
            return np.zeros(shape, kind)
        if offset + stride * (shape[0] - 1) + size * shape[1] > len(data):
            raise Damaged(f"accessor {accessor} reaches past the end of its data")
        return np.ndarray(shape, kind, data, offset, (stride, size))

    def _slice(self, part: schema.Slice, view: int) -> memoryview:
        if part.buffer not in self._buffers:
            if (uri := self.document.buffers[part.buffer].uri) is not None:
                self._buffers[part.buffer] = memoryview(self._fetch(uri))
            elif self._attached_at is not None:
                self._buffers[part.buffer] = memoryview(self._path.read_bytes())[self._attached_at :]
            else:
                raise Damaged(f"buffer {part.buffer} has no data")
        data, end = self._buffers[part.buffer], part.byte_offset + part.byte_length
        if end > len(data):
            raise Damaged(f"buffer view {view} reaches past the end of its buffer")
        return data[part.byte_offset : end]

    def _unpacked(self, packed: schema.Meshopt, view: int) -> memoryview:
        import meshopt

        self.spend(packed.count * packed.byte_stride // 4)
        data = bytes(self._slice(packed, view))
        try:
            rows = meshopt.decode_gltf_buffer(
                data, packed.count, packed.byte_stride, packed.mode, packed.filter
            )
        except (ValueError, TypeError, RuntimeError):
            raise Damaged(f"the meshopt data in buffer view {view} cannot be decoded") from None
        return memoryview(rows.tobytes())

    def _fetch(self, uri: str) -> bytes:
        if uri in self._files:
            return self._files[uri].read_bytes()
        try:
            return b64decode(uri.partition(",")[2])
        except (binascii.Error, ValueError):
            raise Damaged("some data that is written into it is not base64") from None


def z_up(vectors: Floats) -> Floats:
    return np.stack([vectors[..., 0], -vectors[..., 2], vectors[..., 1]], axis=-1)


def z_up_scales(scales: Floats) -> Floats:
    return scales[..., [0, 2, 1]]


def z_up_rotations(quaternions: Floats) -> Floats:
    """Converts glTF's quaternions to Z up, and moves their real part to the front."""
    return np.concatenate([quaternions[..., 3:], z_up(quaternions)], axis=-1)
