"""Adds files to a site, each named by a hash of its contents, so that no browser keeps an outdated one.

Pictures and sounds are first brought into forms that every browser can show.
"""

import hashlib
import json
import logging
from io import BytesIO
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from fsm.source.nodes import NOWHERE
from waypoints.core.assets import Asset
from waypoints.core.media import read_picture

LARGEST_SIDE = 8192
"""The longest side of a picture, in pixels. A phone has too little memory for more."""
_LARGEST_WHOLE_FONT = 1_000_000


class SiteFiles:
    def __init__(self, site: Path) -> None:
        self._site = site
        (site / "files").mkdir(parents=True)
        self._pictures: dict[Path, dict[str, Any]] = {}

    def add(self, contents: bytes, suffix: str) -> str:
        """Writes a file, and returns its address relative to the page."""
        address = f"files/{hashlib.sha256(contents).hexdigest()[:16]}{suffix.lower()}"
        (self._site / address).write_bytes(contents)
        return address

    def copy(self, file: Path) -> str:
        return self.add(file.read_bytes(), file.suffix)

    def add_json(self, data: object, suffix: str = ".json") -> str:
        return self.add(as_json(data).encode(), suffix)

    def size_of(self, address: str) -> int:
        return (self._site / address).stat().st_size

    def sound(self, asset: Asset) -> dict[str, Any]:
        from waypoints.core.sound_decoder import as_mp3  # Only a game with sounds needs the decoder.

        contents, seconds = as_mp3(asset)
        return {"url": self.add(contents, ".mp3"), "seconds": seconds}

    def font(self, path: Path, letters: str) -> str:
        """A large font is cut down to these letters, since every player fetches every font."""
        if path.stat().st_size <= _LARGEST_WHOLE_FONT:
            return self.copy(path)
        from fontTools import subset

        logging.getLogger("fontTools").setLevel(logging.ERROR)  # It warns of each table that it drops.
        options = subset.Options(font_number=0, layout_features=["*"], name_IDs=["*"])
        subsetter = subset.Subsetter(options)
        subsetter.populate(text=letters)
        with subset.load_font(str(path), options) as font:
            subsetter.subset(font)
            subset.save_font(font, smaller := BytesIO(), options)
        return self.add(smaller.getvalue(), ".otf")

    def picture(self, path: Path) -> dict[str, Any]:
        if path not in self._pictures:
            self._pictures[path] = self._picture(path)
        return self._pictures[path]

    def _picture(self, path: Path) -> dict[str, Any]:
        """Raises RunError. In the result, "size" is the original's size, and "xmp" has a panorama's tags."""
        picture = read_picture(Asset(path, NOWHERE), largest=LARGEST_SIDE)
        size, metadata = picture.info["full size"], picture.info.keys() & {"exif", "xmp"}
        # A photograph's metadata may say where its author lives, and browsers differ on turning it upright.
        if size == picture.size and not metadata:
            url = self.copy(path)
        else:
            picture.save(smaller := BytesIO(), "WEBP", quality=90)
            url = self.add(smaller.getvalue(), ".webp")
        return {"url": url, "size": size, "xmp": picture.info.get("xmp", b"")}


def as_json(data: object) -> str:
    return json.dumps(to_jsonable_python(data), separators=(",", ":"))
