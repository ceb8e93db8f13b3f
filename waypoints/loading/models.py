"""Checks a glTF file's header, and the files that it refers to, without Panda3D."""

import json
import struct
from pathlib import Path
from urllib.parse import unquote

from fsm.source.nodes import Text
from fsm.source.problems import Invalid
from waypoints.loading.files import find_asset

# Panda3D's own model formats can carry pickled Python, so only glTF is allowed.
_MODELS = (".glb", ".gltf")
_IMAGES = (".png", ".jpg", ".jpeg")


def find_model(game: Path, written: Text) -> Path:
    path = find_asset(game, written, _MODELS)
    try:
        document = json.loads(_json_of(path))
        parts = [
            (entry["uri"], suffixes)
            for key, suffixes in (("buffers", (".bin",)), ("images", _IMAGES))
            for entry in document.get(key, ())
            if not entry.get("uri", "data:").startswith("data:")
        ]
    except (OSError, ValueError, TypeError, AttributeError, RecursionError, struct.error):
        raise Invalid(
            f"'{written}' is damaged, or is not a glTF file. Export it again.", written.place
        ) from None
    for uri, suffixes in parts:
        try:
            # The loader decodes an image's URI, and takes a buffer's as it stands.
            find_asset(game, Text(unquote(uri) if suffixes == _IMAGES else uri), suffixes, base=path.parent)
        except Invalid as error:
            raise Invalid(f"'{written}' needs another file. {error.message}", written.place) from None
    return path


def _json_of(path: Path) -> bytes:
    with path.open("rb") as file:
        header = file.read(20)
        if not header.startswith(b"glTF"):
            return header + file.read()
        length, json_length = struct.unpack("<8xII4x", header)
        if length > path.stat().st_size or json_length > length:
            raise ValueError("cut off")
        return file.read(json_length)
