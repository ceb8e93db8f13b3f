"""Makes blocks of text, buttons and pictures, and records which can be pressed, dragged or paged.

There is one canvas for each time that the interface is laid out.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from panda3d import core as p3d

from waypoints.core.geometry import Point
from waypoints.frontends.panda import meshes
from waypoints.frontends.panda.interface.blocks import GAP, NOTHING, Block, column, fitted, in_pages, row
from waypoints.frontends.panda.interface.styles import Style, Styles
from waypoints.frontends.panda.scene.artwork import Artwork
from waypoints.frontends.panda.text.drawing import CENTRE
from waypoints.frontends.panda.text.layout import Line, lay_out
from waypoints.presenter.messages import Message, Target

PAGE = "page"
"""The kind of target that turns a page. Its name is the pager's, then a space, then "back" or "on"."""
_PADDING_ACROSS, _PADDING_UP = 0.65, 0.24
_LARGE_TEXT = 0.09

Drag = Callable[[p3d.Point2], Message | None]
"""Takes the pointer's position, from the middle of the dragged handle, and returns any message to send."""


@dataclass
class Area:
    """A rectangle that has been drawn, with its middle at its node's origin."""

    node: p3d.NodePath
    width: float
    height: float

    def local(self, space: p3d.NodePath, point: p3d.Point3) -> p3d.Point2:
        return p3d.Point2(self.node.get_relative_point(space, point).xz)

    def contains(self, space: p3d.NodePath, point: p3d.Point3) -> bool:
        x, z = self.local(space, point)
        return abs(x) <= self.width / 2 and abs(z) <= self.height / 2


@dataclass
class Panel(Area):
    """Text on a card. It is a button if it has a target."""

    target: Target | None
    style: Style
    card: p3d.NodePath
    text: p3d.NodePath

    def paint(self, style: Style) -> None:
        self.card.set_color(style.paper)
        for text in (self.text, *self.node.find_all_matches("**/number/text")):
            text.set_color(style.ink)


class Handle(NamedTuple):
    area: Area
    grab: Callable[[p3d.Point2], Drag]


class Pager(NamedTuple):
    area: Area
    page: int
    pages: int


class Canvas:
    def __init__(
        self, art: Artwork, styles: Styles, half_size: tuple[float, float], pages: Mapping[str, int]
    ) -> None:
        """`pages` has the page that each pager has been turned to."""
        self.art = art
        self.styles = styles
        self.half_width, self.half_height = half_size
        self.panels: list[Panel] = []
        self.handles: list[Handle] = []
        self.pagers: dict[str, Pager] = {}
        self._pages = pages

    def lines(self, text: str, style: Style, width: float, align: str = CENTRE) -> list[Block]:
        """A block for each line, so that the text can be paged."""
        return [
            self._plain([line], style, align, width if align != CENTRE else 0)
            if line.text
            else Block(0, style.size * 0.7)
            for line in self._lay_out(text, style, width)
        ]

    def text(self, text: str, style: Style, width: float = math.inf) -> Block:
        return self._plain(self._lay_out(text, style, width), style, CENTRE, 0) if text else NOTHING

    def panel(
        self,
        text: str,
        style: Style,
        width: float,
        target: Target | None = None,
        *,
        least: tuple[float, float] = (0, 0),
        align: str = CENTRE,
        before: Block = NOTHING,
        lead: tuple[int, Point] | None = None,
    ) -> Block:
        """Text on a card, which is at most `width` wide and has at `least` that size.

        `before` is a block, such as an icon, that is drawn on the card ahead of the text.
        """
        indent, padding = before.width + GAP * bool(before.width), 2 * _PADDING_ACROSS * style.size
        lines = self._lay_out(text, style, width - padding - indent)
        text_width, text_height = _size(lines, style)
        size = (
            max(text_width + padding + indent, least[0]),
            max(max(text_height, before.height) + 2 * _PADDING_UP * style.size, least[1]),
        )
        side = -1 if lines[0].is_right_to_left else 1

        def draw(parent: p3d.NodePath) -> None:
            card = meshes.rounded_card(*size, style.size * 0.36)
            card.reparent_to(parent)
            label = self._draw(parent, lines, style, align, size[0] - padding - indent, lead)
            label.set_x(side * indent / 2)
            before.draw_at(parent, -side * (size[0] - padding * 0.7 - before.width) / 2, 0)
            self.panels.append(Panel(parent, *size, target, style, card, label))
            self.panels[-1].paint(style)

        return Block(*size, draw)

    def key(
        self, text: str, target: Target, width: float, height: float, style: Style | None = None
    ) -> Block:
        """A button of a fixed size. Its label is made smaller if it must be."""
        style = style or self.styles.button
        text_width, text_height = _size(self._lay_out(text, style, math.inf), style)
        scale = min(0.9 * width / max(text_width, 1e-6), height / text_height, 1)
        button = self.panel(
            text, style._replace(size=style.size * scale), math.inf, target, least=(width, height)
        )

        def draw(parent: p3d.NodePath) -> None:
            button.draw(parent)
            panel = self.panels[-1]
            panel.card.set_scale(width / panel.width, 1, height / panel.height)
            panel.width, panel.height = width, height

        return Block(width, height, draw)

    def picture(self, texture: p3d.Texture | None, width: float, height: float) -> Block:
        """A picture, as large as fits without changing its proportions."""
        if texture is None:
            return NOTHING
        across, up = (
            texture.get_x_size() - texture.get_pad_x_size(),
            texture.get_y_size() - texture.get_pad_y_size(),
        )
        scale = min(width / across, height / up)

        def draw(parent: p3d.NodePath) -> None:
            node = meshes.picture_card(across * scale, up * scale)
            node.reparent_to(parent)
            node.set_texture(texture)
            node.set_tex_scale(p3d.TextureStage.get_default(), texture.get_tex_scale())

        return Block(across * scale, up * scale, draw)

    def handle(self, block: Block, grab: Callable[[p3d.Point2], Drag]) -> Block:
        """The same block, which can be dragged."""

        def draw(parent: p3d.NodePath) -> None:
            block.draw(parent)
            self.handles.append(Handle(Area(parent, block.width, block.height), grab))

        return block._replace(draw=draw)

    def paged(
        self,
        name: str,
        blocks: Sequence[Block],
        height: float,
        gap: float = GAP,
        align: float = 0,
        most: int | None = None,
    ) -> Block:
        """A column of the blocks. If they do not fit, it shows one page, above buttons that turn it."""
        pages = in_pages(blocks, height, gap, most)
        if len(pages) == 1:
            return fitted(column(pages[0], gap, align), math.inf, height)
        room = height - self._page_buttons(name, 0, 1).height - GAP
        pages = in_pages(blocks, room, gap, most)
        number = self._pages.get(name, 0) % len(pages)
        # Every page takes the same room, so the buttons stay under the pointer.
        columns = [fitted(column(page, gap, align), math.inf, room) for page in pages]
        width, tallest, shown = (
            max(it.width for it in columns),
            max(it.height for it in columns),
            columns[number],
        )
        sheet = Block(
            width,
            tallest,
            lambda parent: shown.draw_at(
                parent, align * (width - shown.width) / 2, (tallest - shown.height) / 2
            ),
        )
        whole = column([sheet, self._page_buttons(name, number, len(pages))], align=align)

        def draw(parent: p3d.NodePath) -> None:
            whole.draw(parent)
            self.pagers[name] = Pager(Area(parent, whole.width, whole.height), number, len(pages))

        return whole._replace(draw=draw)

    def _page_buttons(self, name: str, number: int, count: int) -> Block:
        style = self.styles.item
        back, on = (
            self.key(arrow, Target(PAGE, f"{name} {way}"), 0.15, 0.096, style)
            for arrow, way in (("\u2190", "back"), ("\u2192", "on"))
        )
        return row(
            [back, self.panel(f"{number + 1} / {count}", self.styles.label, 1, least=(0.24, 0.096)), on]
        )

    def _lay_out(self, text: str, style: Style, width: float) -> list[Line]:
        typesetter = self.art.typesetter
        return lay_out(
            text,
            typesetter.heading_fonts if style.is_heading else typesetter.fonts,
            max(width / style.size, 3),
        )

    def _plain(self, lines: Sequence[Line], style: Style, align: str, width: float) -> Block:
        text_width, height = _size(lines, style)
        return Block(
            max(text_width, width),
            height,
            lambda parent: self._draw(parent, lines, style, align, width),
            style.is_heading,
        )

    def _draw(
        self,
        parent: p3d.NodePath,
        lines: Sequence[Line],
        style: Style,
        align: str,
        width: float,
        lead: tuple[int, Point] | None = None,
    ) -> p3d.NodePath:
        node = self.art.typesetter.draw(
            lines, align, width / style.size, lead=lead, is_large=style.size > _LARGE_TEXT
        )
        node.reparent_to(parent)
        node.set_scale(style.size)
        node.set_color(style.ink)
        return node


def _size(lines: Sequence[Line], style: Style) -> tuple[float, float]:
    return max(line.width for line in lines) * style.size, sum(line.height for line in lines) * style.size
