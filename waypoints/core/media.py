"""Reads and verifies pictures and fonts without Panda3D, which may crash or go blank on a damaged one."""

import warnings
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

import font_source_sans_pro

from fsm import RunError
from fsm.source.nodes import NOWHERE
from waypoints.core.assets import Asset

if TYPE_CHECKING:
    from PIL.Image import Image

DEFAULT_FONT = Asset(Path(font_source_sans_pro.font_files_ttf["SourceSansProSemibold"]), NOWHERE)
MAX_PIXELS = 16384 * 8192


def damaged(asset: Asset, what: str) -> RunError:
    return RunError(f"{asset.path.name} is damaged, or is not {what}. Export it again.", asset.named_at)


def read_picture(asset: Asset, embedded: bytes | None = None) -> "Image":
    """The right way up, as RGB or RGBA. `embedded` is a picture inside the asset, which is then a model."""
    from PIL import Image, ImageOps

    def opened() -> Image.Image:
        return Image.open(asset.path if embedded is None else BytesIO(embedded), formats=["PNG", "JPEG"])

    try:
        with warnings.catch_warnings(action="ignore"), opened() as spent, opened() as picture:
            spent.verify()  # Decoding alone ignores a PNG's checksums.
            if picture.width * picture.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(picture)
            if upright.mode.startswith("I"):  # Converting 16-bit grey directly would clip it to white.
                upright = upright.point(lambda level: level / 257)
            return upright.convert("RGBA" if upright.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise RunError(
            f"{asset.path.name} is over the limit of 16,384 by 8,192 pixels.", asset.named_at
        ) from None
    except Exception:
        raise damaged(
            asset, "a PNG or JPEG picture" if embedded is None else "a model with whole pictures"
        ) from None


def letters_of(font: Asset) -> set[str]:
    from fontTools.ttLib import TTFont

    try:
        with TTFont(font.path, lazy=True) as opened:
            return set(map(chr, opened.getBestCmap()))
    except Exception:
        raise damaged(font, "a font") from None
