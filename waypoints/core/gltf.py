"""Reads a glTF file's nodes, lights and clips, and the other files that it needs, without Panda3D."""

import json
import math
import re
import struct
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fsm import Invalid, Text, fold
from fsm.source.problems import suggest
from waypoints.core.geometry import Box, Frame, Point, enclosing

IMAGES = (".png", ".jpg", ".jpeg")
MAX_DEPTH = 64

# Extensions that change how data is stored. Without them a file would load blank or scrambled.
_COMPRESSIONS = re.compile("draco|meshopt|quantization|basisu|webp|avif|gpu_instancing")


class Unsupported(ValueError):
    pass


@dataclass(frozen=True)
class GltfLight:
    is_sun: bool
    color: Point
    strength: float
    range: float


@dataclass(frozen=True)
class GltfNode:
    index: int
    label: str
    name: str
    """The label as a name: "Door.001" is `door_001`."""
    parent: int | None
    frame: Frame
    """In the model's space, with Z up. The axes carry the scale."""
    box: Box | None
    """Round its own mesh, if it has one."""
    light: GltfLight | None
    is_empty: bool
    """Whether it is an "empty": a node with no mesh, light, camera or children, and not a bone."""
    is_rig: bool
    is_bone: bool
    is_animated: bool
    """Whether a clip moves it or one of its ancestors, or it is skinned."""


@dataclass(frozen=True, eq=False)
class GltfFile:
    path: Path
    nodes: Mapping[int, GltfNode]
    """Parents first."""
    clips: Mapping[str, int]
    """By folded name."""
    needs: tuple[tuple[str, tuple[str, ...]], ...]
    """Each other file's URI, with the suffixes that it may have."""

    def box(self) -> Box | None:
        return enclosing(node.box for node in self.nodes.values() if node.box)


def read_gltf(path: Path) -> GltfFile:
    """Raises Unsupported, or anything at all if the file is damaged."""
    document = json.loads(_json_of(path))
    if unreadable := [name for name in document.get("extensionsRequired", ()) if _COMPRESSIONS.search(name)]:
        raise Unsupported(unreadable[0])
    needs = [(buffer.get("uri", "data:"), (".bin",)) for buffer in document.get("buffers", ())]
    images = [(image.get("uri", "data:"), IMAGES) for image in document.get("images", ())]
    clips = {fold(clip.get("name", f"anim{n}")): n for n, clip in enumerate(document.get("animations", ()))}
    nodes = {node.index: node for node in _nodes(document)}
    other_files = tuple(need for need in (*needs, *images) if not need[0].startswith("data:"))
    return GltfFile(path, nodes, clips, other_files)


def _json_of(path: Path) -> bytes:
    with path.open("rb") as file:
        header = file.read(20)
        if not header.startswith(b"glTF"):
            return header + file.read()
        length, json_length = struct.unpack("<8xII4x", header)
        if length > path.stat().st_size or json_length > length:
            raise ValueError("cut off")
        return file.read(json_length)


def _nodes(document: dict[str, Any]) -> Iterator[GltfNode]:
    bones = {joint for skin in document.get("skins", ()) for joint in skin["joints"]}
    clips = document.get("animations", ())
    animated = {channel["target"].get("node", -1) for clip in clips for channel in clip["channels"]}
    seen: set[int] = set()

    def walk(index: int, parent: int | None, outer: Frame, depth: int) -> Iterator[GltfNode]:
        if index in seen or depth > MAX_DEPTH:
            raise ValueError("the nodes are not a tree")
        seen.add(index)
        if parent in animated:
            animated.add(index)
        node = document["nodes"][index]
        frame = outer.inner(_local_frame(node))
        children = node.get("children", ())
        light = _light(document, node)
        label = str(node.get("name", f"node{index}"))
        yield GltfNode(
            index=index,
            label=label,
            name=name_for(label),
            parent=parent,
            frame=frame,
            box=_mesh_box(document, node["mesh"], frame) if "mesh" in node else None,
            light=light,
            is_empty=not (children or light or index in bones or {"mesh", "camera"} & node.keys()),
            is_rig=index not in bones and not bones.isdisjoint(children),
            is_bone=index in bones,
            is_animated=index in animated or "skin" in node,
        )
        for child in children:
            yield from walk(child, index, frame, depth + 1)

    for root in (document.get("scenes") or [{}])[document.get("scene", 0)].get("nodes", ()):
        yield from walk(root, None, Frame(), 0)


def name_for(label: str) -> str:
    return "".join(letter if f"_{letter}".isidentifier() else "_" for letter in fold(label)) or "_"


def z_up(x: float, y: float, z: float) -> Point:
    return float(x), -float(z), float(y)


def _local_frame(node: dict[str, Any]) -> Frame:
    if matrix := node.get("matrix"):
        columns = [matrix[start : start + 3] for start in (0, 4, 8, 12)]
    else:
        x, y, z, w = node.get("rotation", (0, 0, 0, 1))
        turned = [
            (1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)),
            (2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)),
            (2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)),
        ]
        scales = zip(turned, node.get("scale", (1, 1, 1)), strict=True)
        columns = [[part * scale for part in axis] for axis, scale in scales]
        columns.append(node.get("translation", (0, 0, 0)))
    if not all(math.isfinite(part) for column in columns for part in column):
        raise ValueError("a transform is not finite")
    right, up, back, origin = columns
    return Frame(z_up(*origin), (z_up(*right), z_up(*(-part for part in back)), z_up(*up)))


def _mesh_box(document: dict[str, Any], mesh: int, frame: Frame) -> Box | None:
    primitives = document["meshes"][mesh]["primitives"]
    positions = [document["accessors"][part["attributes"]["POSITION"]] for part in primitives]
    corners = [
        Box(z_up(*found.get(end, (0, 0, 0))), (0, 0, 0)) for found in positions for end in ("min", "max")
    ]
    local = enclosing(corners)
    return frame.around(local) if local else None


def _light(document: dict[str, Any], node: dict[str, Any]) -> GltfLight | None:
    """Exporters disagree on units by a factor of hundreds, so only the order of strengths is kept."""
    if not (reference := node.get("extensions", {}).get("KHR_lights_punctual")):
        return None
    light = document["extensions"]["KHR_lights_punctual"]["lights"][reference["light"]]
    red, green, blue = (min(max(part, 0), 1) ** (1 / 2.2) for part in light.get("color", (1, 1, 1)))
    is_sun, intensity = light["type"] == "directional", max(light.get("intensity", 1), 0)
    ordinary = intensity / (683 if is_sun else 3000)  # Blender's sun at strength 1, and its 55 W bulb.
    strength = min(max(0.7 * ordinary**0.1, 0.35), 0.95) if intensity else 0
    reach = min(max(8 * ordinary**0.15, 4), 14)
    return GltfLight(is_sun, (red, green, blue), strength, max(float(light.get("range", reach)), 0.1))


def find_clip(model: GltfFile | None, reference: Text) -> str:
    if model is None:
        raise Invalid("Only an object with a 'model', or a node of one, has clips.", reference.place)
    if fold(reference) not in model.clips:
        hint = suggest(fold(reference), model.clips) or " It has none."
        raise Invalid(f"{model.path.name} has no clip called '{reference}'.{hint}", reference.place)
    return fold(reference)
