"""Opens a list of fonts, which ends with the built-in one, and finds the first that can draw a letter."""

from collections.abc import Iterable
from functools import cache

import uharfbuzz as hb

from waypoints.core import media
from waypoints.core.assets import Asset

_MISSING_GLYPH = 0


class Font:
    def __init__(self, asset: Asset) -> None:
        """Raises RunError if the font is damaged."""
        try:
            self.face = hb.Face(hb.Blob(asset.path.read_bytes()))
        except OSError:
            raise media.damaged(asset, "a font") from None
        self.letters = frozenset(map(chr, self.face.unicodes))
        if not self.letters:
            raise media.damaged(asset, "a font")
        # An emoji font has digits and a wide space, but only as parts of its pictures.
        self._is_for_emoji = (
            self.face.has_color_png or self.face.has_color_paint
        ) and "A" not in self.letters
        self.harfbuzz = hb.Font(self.face)
        self.em: int = self.face.upem
        self.ink_of = cache(self._ink_of)

    def can_draw(self, grapheme: str) -> bool:
        """HarfBuzz can build a letter from its parts, and needs no glyph for a space or an invisible mark."""
        if self._is_for_emoji and grapheme.isascii():
            return False
        if self.letters.issuperset(grapheme):
            return True
        buffer = hb.Buffer()
        buffer.add_str(grapheme)
        buffer.guess_segment_properties()
        hb.shape(self.harfbuzz, buffer)
        return all(glyph.codepoint != _MISSING_GLYPH for glyph in buffer.glyph_infos)

    def _ink_of(self, glyph: int) -> tuple[float, float]:
        """The glyph's top and bottom."""
        extents = self.harfbuzz.get_glyph_extents(glyph)
        return (
            (extents.y_bearing / self.em, (extents.y_bearing + extents.height) / self.em)
            if extents
            else (0, 0)
        )


class FontList:
    def __init__(self, assets: Iterable[Asset] = (), language: str = "") -> None:
        """`language` chooses between the forms that one letter has in, say, Chinese and Japanese."""
        self.fonts = [*map(Font, assets), _built_in()]
        self.language = language.replace("_", "-")
        self.font_for = cache(self._font_for)

    def _font_for(self, grapheme: str) -> Font | None:
        """A letter and its accents come from one font. None if no font has them."""
        return next((font for font in self.fonts if font.can_draw(grapheme)), None)


@cache
def _built_in() -> Font:
    return Font(media.default_font())
