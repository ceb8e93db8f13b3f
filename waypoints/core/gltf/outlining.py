"""Works out a model's outline from its JSON. Vertices are decoded only if the JSON lacks a mesh's size."""

import math
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from fsm import fold
from waypoints.core.geometry import ORIGIN, Box, Frame, Point, enclosing
from waypoints.core.gltf import schema
from waypoints.core.gltf.accessors import Accessors
from waypoints.core.gltf.container import open_container
from waypoints.core.gltf.meshes import read_instances
from waypoints.core.gltf.outline import Damaged, GltfFile, GltfLight, GltfNode, TooLarge, name_for
from waypoints.core.gltf.support import left_out, require_readable_pictures

MAX_DEPTH = 64
MAX_TRIANGLES = 10_000_000
_FARTHEST = 1e15


def read_outline(
    path: Path, find: Callable[[str, tuple[str, ...]], Path], pictures: tuple[str, ...]
) -> GltfFile:
    """Reads a model's outline. Raises BadModel or OSError.

    `find` returns the file for a URI, given the suffixes that the file may have. `pictures` are the suffixes
    that a picture may have.
    """
    document = (container := open_container(path)).document
    require_readable_pictures(document)
    unread = {index for texture in document.textures for index in (texture.ktx2, texture.avif)}
    needs: list[tuple[str | None, tuple[str, ...]]] = [(buffer.uri, (".bin",)) for buffer in document.buffers]
    needs += [(image.uri, pictures) for index, image in enumerate(document.images) if index not in unread]
    files = {
        uri: find(uri, suffixes) for uri, suffixes in needs if uri is not None and not uri.startswith("data:")
    }
    nodes = {node.index: node for node in _nodes(Accessors(path, files, container))}
    if sum(_triangles_in(document, document.nodes[index]) for index in nodes) > MAX_TRIANGLES:
        raise TooLarge(f"{MAX_TRIANGLES:,} triangles, with each copy counted")
    clips = {clip_name(clip, number): number for number, clip in enumerate(document.animations)}
    return GltfFile(path, files, nodes, clips, tuple(left_out(document)))


def clip_name(clip: schema.Animation, number: int) -> str:
    return fold(f"anim{number}" if clip.name is None else clip.name)


def tree_of(document: schema.Document) -> Iterator[tuple[int, int | None]]:
    """Each node of the main scene with its parent, parents first."""
    seen: set[int] = set()

    def walk(index: int, parent: int | None, depth: int) -> Iterator[tuple[int, int | None]]:
        if index in seen:
            raise Damaged(f"node {index} has two parents, or is inside itself")
        if depth > MAX_DEPTH:
            raise TooLarge(f"{MAX_DEPTH} nodes inside one another")
        seen.add(index)
        yield index, parent
        for child in document.nodes[index].children:
            yield from walk(child, index, depth + 1)

    for root in document.scenes[document.scene].nodes if document.scenes else ():
        yield from walk(root, None, 0)


def _nodes(data: Accessors) -> Iterator[GltfNode]:
    document, frames = data.document, dict[int | None, Frame]({None: Frame()})
    bones = {joint for skin in document.skins for joint in skin.joints}
    animated = {channel.target.node for clip in document.animations for channel in clip.channels} - {None}
    boxes: dict[int, Box | None] = {}
    for index, parent in tree_of(document):
        node = document.nodes[index]
        animated |= {index} if parent in animated else set()
        frames[index] = frame = frames[parent].inner(local_frame(node))
        if max(abs(part) for vector in (frame.origin, *frame.axes) for part in vector) > _FARTHEST:
            raise Damaged(f"node {index} is impossibly large or far away")
        if node.mesh is not None and node.mesh not in boxes:
            boxes[node.mesh] = _mesh_box(data, document.meshes[node.mesh])
        box = None if node.mesh is None else boxes[node.mesh]
        box = box and _round_instances(data, node, box)
        label = f"node{index}" if node.name is None else node.name
        yield GltfNode(
            index=index,
            label=label,
            name=name_for(label),
            parent=parent,
            frame=frame,
            box=box and frame.around(box),
            light=None if node.light is None else _light(document.lights[node.light]),
            is_empty=not (node.children or index in bones) and node.light is node.mesh is node.camera is None,
            is_rig=index not in bones and not bones.isdisjoint(node.children),
            is_bone=index in bones,
            is_animated=index in animated or node.skin is not None,
        )


def _z_up(x: float, y: float, z: float) -> Point:
    return float(x), -float(z), float(y)


def local_frame(node: schema.Node) -> Frame:
    if node.matrix:
        columns = [node.matrix[start : start + 3] for start in (0, 4, 8, 12)]
    else:
        length = math.hypot(*node.rotation) or 1
        x, y, z, w = (part / length for part in node.rotation)
        turned = [
            (1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)),
            (2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)),
            (2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)),
        ]
        columns = [[part * scale for part in axis] for axis, scale in zip(turned, node.scale, strict=True)]
        columns.append(list(node.translation))
    right, up, back, origin = columns
    return Frame(_z_up(*origin), (_z_up(*right), _z_up(*(-part for part in back)), _z_up(*up)))


def _mesh_box(data: Accessors, mesh: schema.Mesh) -> Box | None:
    positions = (part.attributes["POSITION"] for part in mesh.primitives if "POSITION" in part.attributes)
    return enclosing(Box(_z_up(*corner), ORIGIN) for index in positions for corner in data.bounds(index))


def _round_instances(data: Accessors, node: schema.Node, box: Box) -> Box | None:
    if (matrices := read_instances(data, node)) is None:
        return box
    if not len(matrices):
        return None
    centres, halves = (
        np.array(box.centre) @ matrices[:, :3] + matrices[:, 3],
        np.array(box.half) @ abs(matrices[:, :3]),
    )
    ends = (centres - halves).min(0).tolist(), (centres + halves).max(0).tolist()
    return enclosing(Box((x, y, z), ORIGIN) for x, y, z in ends)


def _triangles_in(document: schema.Document, node: schema.Node) -> int:
    """A rough count, since lines and strips are counted as if they were separate triangles."""
    primitives = document.meshes[node.mesh].primitives if node.mesh is not None else ()
    lists = (part.attributes.get("POSITION") if part.indices is None else part.indices for part in primitives)
    copies = max((document.accessors[index].count for index in (node.instances or {}).values()), default=1)
    return copies * sum(1 + document.accessors[index].count // 3 for index in lists if index is not None)


def _light(light: schema.Light) -> GltfLight:
    """Exporters disagree on units by a factor of hundreds, so only the order of strengths is kept."""
    red, green, blue = (min(max(part, 0), 1) ** (1 / 2.2) for part in light.color)
    is_sun, intensity = light.type == "directional", max(light.intensity, 0)
    ordinary = intensity / (683 if is_sun else 3000)  # Blender's sun at strength 1, and its 55 W bulb.
    outer = min(max(light.spot.outer_cone_angle, 0.01), math.pi / 2)
    return GltfLight(
        is_sun=is_sun,
        color=(red, green, blue),
        strength=min(max(0.7 * ordinary**0.1, 0.35), 0.95) if intensity else 0,
        range=min(max(8 * ordinary**0.15, 4), 14) if light.range is None else min(max(light.range, 0.1), 1e6),
        cone=2 * math.degrees(outer) if light.type == "spot" else None,
        softness=min(max(1 - light.spot.inner_cone_angle / outer, 0), 1),
    )
