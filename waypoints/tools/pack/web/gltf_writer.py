"""Writes nodes and built-in shapes as a glTF file. Each shape's mesh is stored once, so the file is small."""

import math
from array import array
from base64 import b64encode
from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain
from typing import Any

from waypoints.core.assets import Asset
from waypoints.core.geometry import Point
from waypoints.features.objects.appearance import Piece
from waypoints.presenter.meshes import shape_mesh

Json = dict[str, Any]
_FLOAT, _UNSIGNED_SHORT = 5126, 5123


class GltfWriter:
    """Every node has Z up, under one `root` that turns them to glTF's Y up."""

    def __init__(self, address_of: Callable[[Asset], str]) -> None:
        self._address_of = address_of
        self._data = bytearray()
        self._lists: dict[str, list[Any]] = {}
        self._shape, self._mesh = cache(self._add_shape), cache(self._add_mesh)
        self._material, self._texture = cache(self._add_material), cache(self._add_texture)
        self.root: Json = {"rotation": _quaternion((0, -90, 0))}
        self._append("nodes", self.root)

    def add_node(self, parent: Json, extras: Json, at: Point = (0, 0, 0), rotate: Point = (0, 0, 0)) -> Json:
        node = {"translation": at, "rotation": _quaternion(rotate), "extras": extras}
        parent.setdefault("children", []).append(self._append("nodes", node))
        return node

    def add_pieces(self, parent: Json, pieces: Iterable[Piece], *, all_glow: bool = False) -> None:
        for piece in pieces:
            surface = piece.material
            finish = (
                surface.opacity,
                surface.roughness,
                surface.metallic,
                surface.tile or 0,
                piece.glow or all_glow,
            )
            material = self._material(piece.color, *finish, surface.texture, surface.normal_map)
            node = self.add_node(parent, {}, piece.at, piece.rotate)
            node |= {"scale": piece.size, "mesh": self._mesh(piece.shape, material)}

    def document(self, extras: Json) -> Json:
        uri = f"data:application/octet-stream;base64,{b64encode(self._data).decode()}"
        buffers = {"buffers": [{"uri": uri, "byteLength": len(self._data)}]} if self._data else {}
        scenes = [{"nodes": [0], "extras": extras}]
        return {"asset": {"version": "2.0"}, "scene": 0, "scenes": scenes, **self._lists, **buffers}

    def _append(self, kind: str, entry: Json) -> int:
        self._lists.setdefault(kind, []).append(entry)
        return len(self._lists[kind]) - 1

    def _accessor(self, numbers: "array[Any]", kind: str, count: int, **more: object) -> int:
        self._data += bytes(-len(self._data) % 4)
        view = {"buffer": 0, "byteOffset": len(self._data), "byteLength": len(numbers) * numbers.itemsize}
        self._data += numbers.tobytes()
        component = _FLOAT if numbers.typecode == "f" else _UNSIGNED_SHORT
        accessor = {"bufferView": self._append("bufferViews", view), "componentType": component}
        return self._append("accessors", {**accessor, "type": kind, "count": count, **more})

    def _add_shape(self, shape: str) -> Json:
        mesh = shape_mesh(shape)
        count, ends = len(mesh.positions), {"min": [-0.5] * 3, "max": [0.5] * 3}
        attributes = {
            "POSITION": self._accessor(array("f", chain(*mesh.positions)), "VEC3", count, **ends),
            "NORMAL": self._accessor(array("f", chain(*mesh.normals)), "VEC3", count),
            "TEXCOORD_0": self._accessor(
                array("f", chain(*((u, 1 - v) for u, v in mesh.uvs))), "VEC2", count
            ),
        }
        indices = self._accessor(array("H", mesh.indices), "SCALAR", len(mesh.indices))
        return {"attributes": attributes, "indices": indices}

    def _add_mesh(self, shape: str, material: int) -> int:
        return self._append("meshes", {"primitives": [{**self._shape(shape), "material": material}]})

    def _add_texture(self, picture: Asset) -> int:
        # The glTF file is in the same folder as the pictures.
        image = self._append("images", {"uri": self._address_of(picture).rpartition("/")[2]})
        return self._append("textures", {"source": image})

    def _add_material(
        self,
        color: Point,
        opacity: float,
        roughness: float,
        metallic: float,
        tile: float,
        glows: bool,
        texture: Asset | None,
        normals: Asset | None,
    ) -> int:
        """`extras` holds the `Finish` that the page reads. The standard keys are for other viewers."""
        pbr: Json = {"baseColorFactor": [*(part**2.2 for part in color), opacity]}
        pbr |= {"roughnessFactor": roughness, "metallicFactor": metallic}
        pbr |= {"baseColorTexture": {"index": self._texture(texture)}} if texture else {}
        extras = {"color": color, "opacity": opacity, "roughness": roughness, "metallic": metallic}
        extras |= {"tile": tile, "glows": glows}
        maps = {
            "texture": texture and self._address_of(texture),
            "normals": normals and self._address_of(normals),
        }
        mode = "BLEND" if opacity < 1 else "OPAQUE"
        return self._append(
            "materials", {"pbrMetallicRoughness": pbr, "alphaMode": mode, "extras": {**extras, **maps}}
        )


def _quaternion(rotate: Point) -> list[float]:
    """The quaternion of a heading about Z, a pitch about X and a roll about Y."""
    (sh, ch), (sp, cp), (sr, cr) = (
        (math.sin(it), math.cos(it)) for it in (math.radians(it / 2) for it in rotate)
    )
    parts = ch * sp * cr - sh * cp * sr, ch * cp * sr + sh * sp * cr, sh * cp * cr + ch * sp * sr
    return [round(part, 6) for part in (*parts, ch * cp * cr - sh * sp * sr)]
