"""Reads and verifies pictures and fonts without Panda3D, which may crash or go blank on a damaged one."""

import warnings
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from fsm import RunError
from fsm.source.nodes import NOWHERE
from waypoints.core.assets import Asset

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST_SIDE = 16384
MAX_PIXELS = LARGEST_SIDE * LARGEST_SIDE // 2


class DamagedPicture(Exception):
    """A picture inside a model cannot be read."""


def default_font() -> Asset:
    import font_source_sans_pro

    return Asset(Path(font_source_sans_pro.font_files_ttf["SourceSansProSemibold"]), NOWHERE)


def damaged(asset: Asset, what: str) -> RunError:
    return RunError(f"{asset.path.name} is damaged, or is not {what}. Export it again.", asset.named_at)


def read_picture(asset: Asset, embedded: bytes | None = None, *, largest: int = LARGEST_SIDE) -> "Image":
    """Reads a picture: upright, as RGB or RGBA, and scaled down until neither side is over `largest`.

    If the asset is a model, `embedded` is the data of a picture inside it. The result's `info["full size"]`
    is the size before scaling.
    """
    from PIL import Image, ImageOps

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            _opened(asset, embedded) as spent,
            _opened(asset, embedded) as picture,
        ):
            spent.verify()  # Decoding alone ignores a PNG's checksums.
            if (shrink := largest / max(picture.size)) < 1 and not picture.info.get("progressive"):
                # A JPEG can be decoded at a half, a quarter or an eighth of its size, to save memory.
                picture.draft(
                    None, (max(int(picture.width * shrink), 1), max(int(picture.height * shrink), 1))
                )
            reduction = spent.width / picture.width
            if picture.width * picture.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            if embedded is None:  # glTF ignores a picture's EXIF orientation.
                ImageOps.exif_transpose(picture, in_place=True)
            # Converting 16-bit grey directly would clip it to white.
            upright = picture.point(lambda level: level / 257) if picture.mode.startswith("I") else picture
            upright = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
            upright.info["full size"] = round(upright.width * reduction), round(upright.height * reduction)
            upright.thumbnail((largest, largest))
            return upright
    except Image.DecompressionBombError:
        limit = "16,384 by 8,192 pixels, or 32,768 by 16,384 for a JPEG that is not progressive"
        raise RunError(f"{asset.path.name} is over the limit of {limit}.", asset.named_at) from None
    except Exception:
        raise (
            damaged(asset, "a PNG, JPEG or WebP picture") if embedded is None else DamagedPicture
        ) from None


def _opened(asset: Asset, embedded: bytes | None) -> "Image":
    from PIL import Image, JpegImagePlugin

    try:
        return Image.open(
            asset.path if embedded is None else BytesIO(embedded), formats=["PNG", "JPEG", "WEBP"]
        )
    except Image.DecompressionBombError:
        # Raising Pillow's limit would affect the whole program. Its JPEG class skips the check instead.
        with suppress(SyntaxError):
            if (
                embedded is None
                and max((huge := JpegImagePlugin.JpegImageFile(asset.path)).size) <= 2 * LARGEST_SIDE
            ):
                return huge
        raise


def verify_font(font: Asset) -> None:
    """Raises RunError if the font is damaged. HarfBuzz would accept a cut-off font, and draw blanks."""
    from fontTools.ttLib import TTFont

    try:
        with TTFont(font.path, fontNumber=0, lazy=True) as opened:
            if not (
                opened.getBestCmap()
                and all(opened.reader[table] is not None for table in opened.reader.tables)
            ):
                raise ValueError("it has no letters")
    except Exception:
        raise damaged(font, "a font") from None
