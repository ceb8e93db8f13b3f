"""Loads glTF models. Panda3D's generic loader may pick an importer that lays them on their side."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from gltf import GltfSettings, _converter
from gltf._converter import Converter
from gltf.parseutils import parse_gltf_file
from panda3d import core as p3d

from fsm import RunError, fold
from waypoints.core import media
from waypoints.core.assets import Asset
from waypoints.frontends.panda.scene.clips import Channel, read_channels

_NODE_TAG = "gltf_node"
_MOST_ZEROS = 100_000

# It prints its doubts with the file's own text in them, which could hold a terminal's escape codes.
_converter.print = lambda *_: None


class LoadedModel(NamedTuple):
    root: p3d.NodePath
    clips: Mapping[str, list[Channel]]
    """What each clip does to whole nodes, which the converter drops. Skinned clips are in `root`."""


def nodes_of(copy: p3d.NodePath) -> dict[int, p3d.NodePath]:
    """By their number in the file."""
    return {int(node.get_tag(_NODE_TAG)): node for node in copy.find_all_matches(f"**/={_NODE_TAG}")}


def load_model(asset: Asset, *, linear_light: bool) -> LoadedModel:
    """Raises RunError if it is damaged."""
    try:
        document = parse_gltf_file(asset.path)
        _simplify(document)
        _embed_files(document, dict(asset.files))
        settings = GltfSettings(no_srgb=not linear_light)
        converter = Converter(p3d.Filename.from_os_specific(str(asset.path)), settings)
        _verify_data(document, converter, asset)
        converter.update(document)
        clips = {
            fold(clip.get("name", f"anim{number}")): read_channels(clip, document, converter)
            for number, clip in enumerate(document.get("animations", ()))
        }
    except RunError:
        raise
    except Exception as error:
        raise media.damaged(asset, "a glTF model that can be read") from error
    root: p3d.NodePath = converter.active_scene
    for material in root.find_all_materials() if not linear_light else ():
        material.set_metallic(0)  # Without shaders, metal is black.
    return LoadedModel(root, clips)


def _simplify(document: dict[str, Any]) -> None:
    """Numbers the nodes, drops what the game does itself, and mends what the converter would choke on."""
    for number, node in enumerate(document.get("nodes", ())):
        node["extras"] = {_NODE_TAG: number}
        node.pop("extensions", None)
        node.pop("camera", None)
    for clip in document.get("animations", ()):
        clip["channels"] = [channel for channel in clip["channels"] if "node" in channel["target"]]
    materials = document.setdefault("materials", [])
    for primitive in (primitive for mesh in document.get("meshes", ()) for primitive in mesh["primitives"]):
        primitive.setdefault("material", len(materials))
    materials.append({"pbrMetallicRoughness": {"baseColorFactor": [0.8, 0.8, 0.8, 1], "metallicFactor": 0}})
    for key in ("extensions", "cameras"):
        document.pop(key, None)


def _embed_files(document: dict[str, Any], files: Mapping[str, Path]) -> None:
    """The converter gets no path to follow: only the bytes of files that were found inside the game."""
    # It reads a buffer of any other media type as zeros, and tells a picture's format from its bytes.
    for key, media_type in (("buffers", "application/octet-stream"), ("images", "image/any")):
        for entry in document.get(key, ()):
            if (uri := entry.get("uri")) is not None and not isinstance(entry.get("_glb_bin"), bytes):
                is_data = uri.startswith("data:")
                data = uri.partition(",")[2] if is_data else b64encode(files[uri].read_bytes()).decode()
                entry["uri"] = f"data:{media_type};base64,{data}"


def _verify_data(document: dict[str, Any], converter: Any, asset: Asset) -> None:
    """The converter fills in missing data with zeros, and a damaged picture with nothing."""
    for number, buffer in enumerate(document.get("buffers", ())):
        converter.load_buffer(number, buffer)
    for view in document.get("bufferViews", ()):
        if len(converter.buffers[view["buffer"]]) < view.get("byteOffset", 0) + view["byteLength"]:
            raise ValueError("a buffer is cut off")
    held = sum(map(len, converter.buffers.values()))
    if any(accessor["count"] > held + _MOST_ZEROS for accessor in document.get("accessors", ())):
        raise ValueError("an accessor claims more than the buffers hold")
    for image in document.get("images", ()):
        if "uri" not in image:
            media.read_picture(asset, bytes(converter.get_buffer_view(document, image["bufferView"])))
        else:
            media.read_picture(asset, b64decode(image["uri"].partition(",")[2]))
