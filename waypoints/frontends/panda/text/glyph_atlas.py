"""Rasterises glyphs as they are first needed, and packs them in rows into shared textures."""

from functools import cache
from io import BytesIO
from typing import NamedTuple

import uharfbuzz as hb
from panda3d import core as p3d
from PIL import Image

from waypoints.frontends.panda.text.fonts import Font

_PAGE, _MARGIN = 1024, 4
_LARGEST_GLYPH = _PAGE - 2 * _MARGIN


class Sprite(NamedTuple):
    page: "Page"
    box: tuple[float, float, float, float]
    """Left, right, bottom and top, in ems from the glyph's origin."""
    uvs: tuple[float, float, float, float]


class Page:
    """One texture of glyphs. Its picture is kept bottom row first, as Panda3D and HarfBuzz both have it."""

    def __init__(self, mode: str) -> None:
        self.has_colors = mode == "RGBA"
        self._picture = Image.new(mode, (_PAGE, _PAGE))
        self._x = self._y = self._row_height = 0
        self._has_changed = False
        self._texture = texture = p3d.Texture("glyphs")
        pixel_format = p3d.Texture.F_rgba8 if self.has_colors else p3d.Texture.F_alpha
        texture.setup_2d_texture(_PAGE, _PAGE, p3d.Texture.T_unsigned_byte, pixel_format)
        sampler = p3d.SamplerState()
        sampler.set_minfilter(p3d.SamplerState.FT_linear_mipmap_linear)
        sampler.set_lod_bias(-0.6)  # Small text is blurred otherwise.
        texture.set_default_sampler(sampler)

    def texture(self) -> p3d.Texture:
        if self._has_changed:
            self._texture.set_ram_image(self._picture.tobytes("raw", "BGRA" if self.has_colors else "L"))
            self._has_changed = False
        return self._texture

    def add(self, glyph: Image.Image) -> tuple[float, float, float, float] | None:
        """Returns the glyph's texture coordinates, with a margin, or None if the page is full."""
        width, height = glyph.width + 2 * _MARGIN, glyph.height + 2 * _MARGIN
        if self._x + width > _PAGE:
            self._x, self._y, self._row_height = 0, self._y + self._row_height, 0
        if self._y + height > _PAGE:
            return None
        left, bottom = self._x, self._y
        self._picture.paste(glyph, (left + _MARGIN, bottom + _MARGIN))
        self._x, self._row_height, self._has_changed = left + width, max(self._row_height, height), True
        half = _MARGIN / 2
        return (
            (left + half) / _PAGE,
            (left + width - half) / _PAGE,
            (bottom + half) / _PAGE,
            (bottom + height - half) / _PAGE,
        )


class GlyphAtlas:
    def __init__(self) -> None:
        self._pages: dict[str, Page] = {}
        self.sprite = cache(self._sprite)

    def _sprite(self, font: Font, glyph: int, pixels: int) -> Sprite | None:
        """`pixels` is the size of an em. None for a glyph with no ink."""
        extents = font.harfbuzz.get_glyph_extents(glyph)
        if not (extents and extents.width and extents.height):
            return None
        scale = min(pixels, (_LARGEST_GLYPH - 2) * font.em / max(abs(extents.width), abs(extents.height)))
        if (drawn := _rasterised(font, glyph, scale)) is None:
            return None
        picture, left, bottom = drawn
        page = self._pages.get(picture.mode)
        if not (page and (uvs := page.add(picture))):
            page = self._pages[picture.mode] = Page(picture.mode)
            uvs = page.add(picture)
            assert uvs is not None
        half = _MARGIN / 2
        edges = left - half, left + picture.width + half, bottom - half, bottom + picture.height + half
        return Sprite(page, (edges[0] / scale, edges[1] / scale, edges[2] / scale, edges[3] / scale), uvs)


def _rasterised(font: Font, glyph: int, scale: float) -> tuple[Image.Image, float, float] | None:
    """The glyph's picture, and its left and bottom edges in pixels. An emoji keeps its own colours."""
    units, extents = font.em / scale, font.harfbuzz.get_glyph_extents(glyph)
    if font.face.has_color_png and (png := font.harfbuzz.get_glyph_color_png(glyph)):
        size = max(round(extents.width / units), 1), max(round(-extents.height / units), 1)
        try:
            picture = Image.open(BytesIO(png.data), formats=["PNG"]).convert("RGBA").resize(size)
        except (OSError, ValueError, Image.DecompressionBombError):
            return None
        bottom = (extents.y_bearing + extents.height) / units
        return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM), extents.x_bearing / units, bottom
    has_colors = font.face.glyph_has_color_paint(glyph) or font.face.get_glyph_color_layers(glyph)
    raster = hb.RasterPaint() if has_colors else hb.RasterDraw()
    raster.scale_factor = units, units
    raster.set_glyph_extents(extents)
    (raster.paint_glyph if has_colors else raster.draw_glyph)(font.harfbuzz, glyph)
    if (image := raster.render()) is None:
        return None
    left, bottom, width, height, stride = image.extents
    modes = ("RGBA", "BGRa") if has_colors else ("L", "L")
    return (
        Image.frombytes(modes[0], (width, height), bytes(image.buffer), "raw", modes[1], stride),
        left,
        bottom,
    )
