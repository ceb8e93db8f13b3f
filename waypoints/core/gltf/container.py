"""Opens a `.glb` or `.gltf` file, and validates its JSON."""

import json
import struct
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from waypoints.core.gltf.outline import BadModel, Damaged, TooLarge
from waypoints.core.gltf.schema import Document

MAX_JSON_BYTES = 200_000_000
MAX_ENTRIES = 200_000
_HEADERS = struct.Struct("<4sIII4s")
_CHUNK_HEADER_BYTES = 8


class Container(NamedTuple):
    document: Document
    attached_at: int | None
    """Where a `.glb`'s own buffer starts in the file."""


def open_container(path: Path) -> Container:
    """Raises BadModel or OSError."""
    size = path.stat().st_size
    with path.open("rb") as file:
        header, attached_at = file.read(_HEADERS.size), None
        if header.startswith(b"glTF"):
            _, version, whole, json_size, _ = _HEADERS.unpack(header.ljust(_HEADERS.size, b"\xff"))
            _require_version(str(version))
            if not _HEADERS.size + json_size <= whole <= size:
                raise Damaged("it is cut off")
            size, attached_at = json_size, _HEADERS.size + json_size + _CHUNK_HEADER_BYTES
        else:
            file.seek(0)
        if size > MAX_JSON_BYTES:
            raise TooLarge(f"{MAX_JSON_BYTES // 10**6} MB of text. Export it as a .glb")
        return Container(_validated(file.read(size)), attached_at)


def _validated(text: bytes) -> Document:
    if not text.strip():
        raise Damaged("it is empty")
    try:
        raw = json.loads(text)
    except (ValueError, RecursionError) as error:
        if b'"asset"' in text and isinstance(error, UnicodeDecodeError):
            raise BadModel("is not UTF-8 text. Save it again with the encoding set to UTF-8.") from None
        if isinstance(error, json.JSONDecodeError) and (
            error.doc.lstrip()[:1] == "{" or '"asset"' in error.doc
        ):
            raise Damaged(f"its JSON goes wrong at line {error.lineno}, column {error.colno}") from None
        raw = None
    if not isinstance(raw, dict):
        is_a_pointer = text.startswith(b"version https://git-lfs")
        raise BadModel("is not a glTF file." + " It is a stand-in: run 'git lfs pull'." * is_a_pointer)
    if isinstance(asset := raw.get("asset"), dict):
        _require_version(str(asset.get("version", 2)))
    if sum(len(entries) for entries in raw.values() if isinstance(entries, list)) > MAX_ENTRIES:
        raise TooLarge(f"{MAX_ENTRIES:,} nodes, meshes, accessors and other entries")
    try:
        return Document.model_validate(raw, context=raw)
    except ValidationError as error:
        first = error.errors()[0]
        where = "".join(f"[{key}]" if isinstance(key, int) else f".{key[:40]}" for key in first["loc"])
        what = first["msg"].removeprefix("Value error, ")
        raise Damaged(f"at {where.lstrip('.')}, {what[0].lower()}{what[1:]}") from None


def _require_version(version: str) -> None:
    if version.partition(".")[0] == "1":
        raise BadModel("is glTF 1.0. Export it as glTF 2.0.")
