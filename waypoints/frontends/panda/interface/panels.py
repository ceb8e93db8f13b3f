"""Draws a piece of text on a rounded card. Every button, label and subtitle is such a panel."""

from functools import cache
from typing import NamedTuple

from panda3d import core as p3d

from waypoints.core import media
from waypoints.core.assets import Asset
from waypoints.core.geometry import Point
from waypoints.core.printable_text import drawable
from waypoints.frontends.panda import meshes
from waypoints.presenter.messages import Target

Rgba = tuple[float, float, float, float]

_PADDING = 0.5
_PORTRAIT_GAP = 0.016
_MAX_CHARACTERS = 2000
_GLYPH_PIXELS, _MARGIN_PIXELS = 56, 4


class Style(NamedTuple):
    size: float
    ink: Rgba = (0.97, 0.95, 0.9, 1)
    paper: Rgba = (0.03, 0.03, 0.05, 0.8)


@cache
def load_font(asset: Asset | None) -> p3d.DynamicTextFont:
    """The game's own, or the default. Raises RunError if it is damaged."""
    asset = asset or media.DEFAULT_FONT
    font = p3d.DynamicTextFont(p3d.Filename.from_os_specific(str(asset.path)))
    if not font.is_valid():
        raise media.damaged(asset, "a font")
    font.set_pixels_per_unit(_GLYPH_PIXELS)
    font.set_page_size(1024, 1024)
    font.set_texture_margin(_MARGIN_PIXELS)
    font.set_minfilter(p3d.SamplerState.FT_linear_mipmap_linear)
    return font


def centred_text(font: p3d.TextFont) -> p3d.TextNode:
    text = p3d.TextNode("text")
    text.set_font(font)
    text.set_align(p3d.TextNode.A_center)
    shift = _MARGIN_PIXELS / _GLYPH_PIXELS  # Panda3D moves each glyph right and down by its margin.
    text.set_transform(p3d.Mat4.translate_mat(-shift, 0, shift))
    return text


def _marked_up(text: str, lead: tuple[str, Point] | None) -> str:
    """`drawable` takes Panda3D's markup out of the author's text, so only this can put any in."""
    if lead is None:
        return drawable(text)
    start, color = lead
    properties, name = p3d.TextProperties(), f"speaker {color}"
    properties.set_text_color(*color, 1)
    p3d.TextPropertiesManager.get_global_ptr().set_properties(name, properties)
    return f"\x01{name}\x01{drawable(start)}\x02{drawable(text.removeprefix(start))}"


class Panel:
    """The origin of its node is the card's centre."""

    def __init__(
        self,
        parent: p3d.NodePath,
        font: p3d.TextFont,
        text: str,
        style: Style,
        max_width: float,
        target: Target | None = None,
        min_width: float = 0,
        lead: tuple[str, Point] | None = None,
    ) -> None:
        """`lead` is the start of the text, with a colour of its own."""
        self.target = target
        self.style = style
        self._text = centred_text(font)
        self._text.set_wordwrap(max(max_width / style.size - 2 * _PADDING, 4))
        self._text.set_wtext(_marked_up(text[:_MAX_CHARACTERS], lead) or " ")
        rows = self._text.get_num_rows() - 1
        line = font.get_line_height()
        self.width = max((self._text.get_width() + 2.6 * _PADDING) * style.size, min_width)
        self.height = (rows * line + 0.75 + 2 * _PADDING) * style.size
        self.node = parent.attach_new_node("panel")
        right, top = self.width / 2, self.height / 2
        self._card = meshes.rounded_card(-right, right, -top, top, style.size * 0.4)
        self._card.reparent_to(self.node)
        self._label = self.node.attach_new_node(self._text)
        self._label.set_scale(style.size)
        self._label.set_z((rows * line / 2 - 0.32) * style.size)
        self.paint(style)

    def add_portrait(self, picture: p3d.Texture, height: float) -> None:
        """Stands it to the left of the card, on the same baseline, and keeps the two centred."""
        width = height * min(max(picture.get_x_size() / picture.get_y_size(), 0.5), 1.5)
        maker, left, bottom = p3d.CardMaker("portrait"), -self.width / 2 - _PORTRAIT_GAP, -self.height / 2
        maker.set_frame(left - width, left, bottom, bottom + height)
        self.node.attach_new_node(maker.generate()).set_texture(picture)
        growth = max(height - self.height, 0)
        for child in self.node.get_children():
            child.set_pos(child.get_pos() + p3d.Vec3((width + _PORTRAIT_GAP) / 2, 0, -growth / 2))
        self.width, self.height = self.width + width + _PORTRAIT_GAP, self.height + growth

    def paint(self, style: Style) -> None:
        self._card.set_color(style.paper)
        self._text.set_text_color(style.ink)

    def contains(self, space: p3d.NodePath, point: p3d.Point3) -> bool:
        local = self.node.get_relative_point(space, point)
        return abs(local.x) <= self.width / 2 and abs(local.z) <= self.height / 2
