"""Lays out whatever covers the game: a menu, a card, a puzzle, an item, a floor plan or the title screen."""

import math
from collections.abc import Callable, Mapping, Sequence

from panda3d import core as p3d

from waypoints.frontends.panda import meshes
from waypoints.frontends.panda.interface.blocks import (
    GAP,
    NOTHING,
    Block,
    card,
    column,
    fitted,
    layered,
    row,
    space,
)
from waypoints.frontends.panda.interface.canvas import Canvas
from waypoints.frontends.panda.interface.close_ups import HeldItem, floor_plan, item_in_hand
from waypoints.frontends.panda.interface.play_layout import MARGIN
from waypoints.frontends.panda.interface.puzzle_blocks import puzzle_block
from waypoints.frontends.panda.interface.styles import Style
from waypoints.frontends.panda.text.drawing import CENTRE, START
from waypoints.presenter.messages import Menu, Target

_PADDING, _SECTION_GAP = 0.06, 0.036
_BUTTON_WIDTH, _TEXT_WIDTH, _WIDEST = 1.05, 1.8, 2.9
_WIDE_ENOUGH_FOR_TWO = 2.1
_ROOM_FOR_A_LINE = 0.16


class MenuLayout:
    def __init__(self, canvas: Canvas, menu: Menu, video: Callable[[str], p3d.Texture | None]) -> None:
        """`video` gives the texture that a video's file is played in."""
        self.held_items: list[HeldItem] = []
        self._canvas = canvas
        self._menu = menu
        self._video = video
        self._styles = styles = canvas.styles
        self._is_paper = menu.get("look") == "paper"
        self._text_styles: Mapping[str, Style] = styles.on_paper if self._is_paper else styles.on_a_panel
        self._padding = min(_PADDING, canvas.half_width / 18)
        self._width = min(2 * (canvas.half_width - MARGIN / 2 - self._padding), _WIDEST)
        self._raised = _ROOM_FOR_A_LINE / 2 * (canvas.half_height > 0.9)
        self._height = 2 * (canvas.half_height - MARGIN - self._padding - self._raised)

    def draw(self, parent: p3d.NodePath) -> None:
        canvas, styles = self._canvas, self._styles
        view = 2 * canvas.half_width + 0.2, 2 * canvas.half_height + 0.2
        title_screen = canvas.art.game.theme.title_screen if self._menu.get("is_over_the_title") else None
        if backdrop := canvas.art.picture(title_screen.picture if title_screen else None):
            _cover(parent, backdrop, *view)
        if self._menu.get("look") == "title":
            card(*view, (*styles.veil[:3], 0.4 if backdrop else 0.8), 0 if backdrop else 0.1).draw(parent)
            self._title_screen(has_a_picture=bool(backdrop)).draw(parent)
            return
        card(*view, styles.veil, 0 if backdrop else 0.1).draw(parent)
        inside = self._inside()
        size = (
            max(inside.width, min(_BUTTON_WIDTH, self._width)) + 2 * self._padding,
            inside.height + 2 * self._padding,
        )
        edge = card(size[0] + 0.008, size[1] + 0.008, styles.edge, 0.04)
        layered(edge, card(*size, styles.paper if self._is_paper else styles.card, 0.036), inside).draw_at(
            parent, 0, self._raised
        )

    def _inside(self) -> Block:
        menu, width = self._menu, self._width
        title = self._styles.paper_title if self._is_paper else self._styles.title
        head = fitted(self._canvas.text(menu["title"], title, min(width, 2.2)), width, self._height / 4)
        if head.height:
            head = column([head, card(0.3, 0.006, self._text_styles["heading"].ink, 0)])
        room = self._height - head.height - 2 * _SECTION_GAP
        if "plan" in menu:
            return column([head, self._plan(room)], _SECTION_GAP)
        is_in_a_row = self._is_paper or "puzzle" in menu or "item" in menu
        text_width = min(width, _TEXT_WIDTH)
        if is_in_a_row:
            buttons = self._row_of_buttons(text_width)
        else:
            needed = column(self._text(text_width), 0).height
            buttons = self._list_of_buttons(width, room - min(needed, room * 0.6))
        return column([head, self._body(room - buttons.height), buttons], _SECTION_GAP)

    def _body(self, height: float) -> Block:
        canvas, menu, width = self._canvas, self._menu, self._width
        if "puzzle" in menu:
            # Room is kept for a complaint, so that the keys stay where they are when one appears.
            question, _, _ = menu["text"].partition("\n")
            text = fitted(
                canvas.text(menu["text"], self._text_styles["text"], min(width, 1.6)), width, height / 3
            )
            slot = Block(
                0,
                max(
                    min(
                        canvas.text(question or " ", self._text_styles["text"], min(width, 1.6)).height
                        + 0.085,
                        height / 3,
                    ),
                    text.height,
                ),
            )
            return column(
                [
                    layered(slot, text),
                    puzzle_block(canvas, menu["puzzle"], min(width, 1.8), height - slot.height - GAP),
                ]
            )
        if "item" in menu:
            text = canvas.paged("text", self._text(min(width, _TEXT_WIDTH)), height * 0.35, 0)
            size = min(width, height - text.height - GAP, 1.15)
            return column([item_in_hand(canvas, menu["item"], menu["spots"], size, self.held_items), text])
        content = menu.get("content", ())
        has_media = menu["is_note"] and content
        if has_media and content[-1][0] == "text" and width >= _WIDE_ENOUGH_FOR_TWO:
            half = (width - _PADDING) / 2
            media = canvas.paged("media", self._content(content[:-1], half, min(height - 0.26, 1)), height, 0)
            text = canvas.paged(
                "text",
                self._content(content[-1:], min(width - _PADDING - media.width, _TEXT_WIDTH), 0),
                height,
                0,
            )
            return row([media, text], _PADDING, align=1)
        tallest = height - 0.26 if has_media else 0.6
        return canvas.paged("text", self._text(min(width, _TEXT_WIDTH), tallest), height, 0)

    def _text(self, width: float, tallest_picture: float = 0.6) -> list[Block]:
        rows = [("text", self._menu["text"])] * bool(self._menu["text"]) + list(self._menu.get("content", ()))
        return self._content(rows, width, tallest_picture)

    def _content(self, rows: Sequence[Sequence[str]], width: float, tallest_picture: float) -> list[Block]:
        """On paper, text of more than one line is aligned as in a book."""
        canvas, blocks = self._canvas, list[Block]()
        is_short = len(rows) == 1 and len(canvas.lines(rows[0][1], self._text_styles["text"], width)) == 1
        for number, (kind, text) in enumerate(rows):
            if kind in ("picture", "video"):
                texture = self._video(text) if kind == "video" else canvas.art.picture_named(text)
                picture = canvas.picture(texture, width, max(tallest_picture, 0.2))
                has_a_caption = [following for following, _ in rows[number + 1 : number + 2]] == ["faint"]
                blocks += [
                    space(GAP),
                    picture._replace(height=picture.height + 2 * GAP, keeps_with_next=has_a_caption),
                ]
                continue
            is_a_caption = number > 0 and rows[number - 1][0] == "picture" and kind == "faint"
            align = START if self._is_paper and not (is_short or is_a_caption) else CENTRE
            blocks += [space(_SECTION_GAP)] * (kind == "heading") + canvas.lines(
                text, self._text_styles[kind], width, align
            )
            blocks += [space(GAP)] * is_a_caption
        return blocks

    def _buttons(self, width: float, least: float) -> list[Block]:
        style = self._styles.button
        return [
            self._canvas.panel(label, style, width, Target("button", name), least=(least, 0))
            for name, label in self._menu["buttons"]
        ]

    def _row_of_buttons(self, width: float) -> Block:
        whole = row(self._buttons(width, min(0.42, (width + GAP) / len(self._menu["buttons"]) - GAP)))
        return whole if whole.width <= width + 1e-6 else column(self._buttons(width, width))

    def _list_of_buttons(self, width: float, height: float) -> Block:
        """Lays the buttons out in as few columns as will fit, or else in pages."""
        if not self._menu["buttons"]:
            return NOTHING
        each = min(max(_BUTTON_WIDTH, *(block.width for block in self._buttons(min(width, 2.2), 0))), width)
        buttons = self._buttons(each + 1e-6, each)
        for count in range(1, int((width + GAP) / (each + GAP)) + 1):
            rows = math.ceil(len(buttons) / count)
            whole = row(
                [column(buttons[start : start + rows]) for start in range(0, len(buttons), rows)], align=1
            )
            if whole.height <= height:
                return whole
        return self._canvas.paged("buttons", buttons, height)

    def _plan(self, height: float) -> Block:
        canvas, menu, width = self._canvas, self._menu, self._width
        is_wide = width >= _WIDE_ENOUGH_FOR_TWO
        list_width = width * 0.3 if is_wide else width
        where = canvas.text(menu["text"], self._text_styles["faint"], list_width)
        picture = floor_plan(
            canvas,
            menu["plan"],
            menu["spots"],
            *((width - list_width - _PADDING, height) if is_wide else (width, height / 2)),
        )
        room = height - where.height - GAP - (0 if is_wide else picture.height + _SECTION_GAP)
        places = column([where, canvas.paged("buttons", self._buttons(list_width, list_width), room)])
        return (
            row([picture, places], _PADDING, align=1) if is_wide else column([picture, places], _SECTION_GAP)
        )

    def _title_screen(self, *, has_a_picture: bool) -> Block:
        canvas, styles, menu = self._canvas, self._styles, self._menu
        width, tallest = self._width - 0.1, self._height * 0.3
        name = canvas.picture(canvas.art.picture(canvas.art.game.theme.look.logo), min(width, 1.7), tallest)
        if not name.height:
            # A long title is made smaller before it is broken into lines.
            name = fitted(canvas.text(menu["title"], styles.game_title, width * 1.35), width, tallest)
        text = canvas.text(menu["text"], styles.subtitle, min(width, 2))
        head = column([name, fitted(text, width, tallest) if menu["text"] else NOTHING], _SECTION_GAP)
        if has_a_picture:
            # A card behind the title keeps it readable over a picture of any colour.
            head = layered(card(head.width + 0.16, head.height + 0.1, styles.subtitle.paper, 0.04), head)
        return column([head, self._list_of_buttons(width, self._height - head.height - 0.1)], 0.1)


def _cover(parent: p3d.NodePath, texture: p3d.Texture, width: float, height: float) -> None:
    """Fills the rectangle with the middle of a picture."""
    excess = texture.get_x_size() / texture.get_y_size() / (width / height)
    across, up = min(1 / excess, 1), min(excess, 1)
    node, stage = meshes.picture_card(width, height), p3d.TextureStage.get_default()
    node.reparent_to(parent)
    node.set_texture(texture)
    node.set_tex_scale(stage, across, up)
    node.set_tex_offset(stage, (1 - across) / 2, (1 - up) / 2)
