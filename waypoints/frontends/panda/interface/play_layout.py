"""Lays out what is seen during play: choices and lines below, items and buttons above, and any notice."""

from functools import partial
from typing import NamedTuple

from panda3d import core as p3d

from waypoints.frontends.panda.interface.blocks import GAP, NOTHING, Block, column, fitted, row
from waypoints.frontends.panda.interface.canvas import Canvas
from waypoints.frontends.panda.interface.close_ups import item_icon
from waypoints.frontends.panda.text.drawing import START
from waypoints.presenter.messages import Panels, SpeakerLook, Target

MARGIN = 0.05
CHOICES_IN_A_PAGE = 9
"""Each choice on a page has a number key, from 1 to 9."""
_WIDEST_TEXT, _NARROWEST_COLUMN, _WIDEST_COLUMN, _WIDEST_CORNER = 2.5, 0.6, 1.3, 0.85
_LEAST_ROOM_FOR_CHOICES, _MOST_ROOM_FOR_CHOICES = 0.5, 1.25


class Rectangle(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float


def draw_play(
    canvas: Canvas, parent: p3d.NodePath, panels: Panels, subtitle_size: float, asker: Rectangle | None
) -> None:
    """`asker` is the speaker's rectangle on the interface, which the choices should not cover."""
    floors = _draw_dialogue(canvas, parent, panels, subtitle_size, asker)
    top, right = canvas.half_height - MARGIN, canvas.half_width - MARGIN
    width = min(right - GAP, _WIDEST_CORNER)
    items = _items(canvas, panels, width, top - floors[0] - GAP)
    buttons = [
        canvas.panel(label, canvas.styles.item, width, Target("button", name))
        for name, label in panels["shortcuts"]
    ]
    lines = [canvas.panel(line, canvas.styles.label, width) for line in panels["live_lines"]]
    corner = canvas.paged("live lines", [*buttons, *lines], top - floors[1] - GAP, align=1)
    items.draw_at(parent, items.width / 2 - right, top - items.height / 2)
    corner.draw_at(parent, right - corner.width / 2, top - corner.height / 2)
    gap = Rectangle(items.width - right + 2 * GAP, right - corner.width - 2 * GAP, max(floors), top)
    if (
        gap.right - gap.left < 0.9
        and (below := top - max(items.height, corner.height) - GAP) - max(floors) > 0.3
    ):
        gap = Rectangle(-right, right, max(floors), below)
    draw_notice(canvas, parent, panels, gap)


def draw_notice(canvas: Canvas, parent: p3d.NodePath, panels: Panels, room: Rectangle) -> None:
    if panels["notice"]:
        style = canvas.styles.error if panels["notice_is_error"] else canvas.styles.notice
        width = min(max(room.right - room.left, 0.6), 2)
        notice = fitted(canvas.panel(panels["notice"], style, width), width, max(room.top - room.bottom, 0.3))
        notice.draw_at(
            parent,
            min(max(0, room.left + notice.width / 2), room.right - notice.width / 2),
            room.top - notice.height / 2,
        )


def subtitles(canvas: Canvas, panels: Panels, size: float, width: float) -> list[Block]:
    spoken = zip(panels["subtitles"], panels["speakers"], strict=True)
    return [_subtitle(canvas, text, speaker, size, min(width, _WIDEST_TEXT)) for text, speaker in spoken]


def _subtitle(canvas: Canvas, text: str, speaker: SpeakerLook, size: float, width: float) -> Block:
    style = canvas.styles.subtitle._replace(size=canvas.styles.subtitle.size * size)
    lead = (len(speaker["name"]) + 1, speaker["color"]) if speaker["name"] and speaker["color"] else None
    side = min(style.size * 4, width / 5)
    portrait = canvas.picture(canvas.art.picture_named(speaker["portrait"]), side * 1.2, side)
    return row([portrait, canvas.panel(text, style, width - portrait.width - GAP, lead=lead)], align=-1)


def _draw_dialogue(
    canvas: Canvas, parent: p3d.NodePath, panels: Panels, size: float, asker: Rectangle | None
) -> tuple[float, float]:
    """Draws the subtitles and the choices. Returns how high they reach on the left, and on the right."""
    right, bottom, room = canvas.half_width - MARGIN, MARGIN - canvas.half_height, 1.5 * canvas.half_height

    def lines(width: float, height: float) -> Block:
        return canvas.paged("subtitles", subtitles(canvas, panels, size, width), max(height, 0.3))

    def in_the_middle(most: float) -> Block:
        choices = _choices(canvas, panels, min(2 * right, _WIDEST_TEXT), max(most, _LEAST_ROOM_FOR_CHOICES))
        return column([lines(2 * right, room - choices.height), choices])

    whole = in_the_middle(most := min(room - 0.4, _MOST_ROOM_FOR_CHOICES))
    is_in_the_way = (
        asker and asker.bottom < bottom + whole.height and asker.left < whole.width / 2 > -asker.right
    )
    if asker and panels["choices"] and is_in_the_way:
        free = {1: right - asker.right - MARGIN, -1: asker.left + right - MARGIN}
        # The right is preferred, since the items are on the left.
        for side in (side for side in free if free[side] >= max(_NARROWEST_COLUMN, free[-side] / 2)):
            choices = _choices(canvas, panels, min(free[side], _WIDEST_COLUMN, right), most + 0.1)
            choices.draw_at(parent, side * (right - choices.width / 2), bottom + choices.height / 2)
            beside = lines(2 * right - choices.width - MARGIN, room)
            x = -side * max(choices.width + MARGIN + beside.width / 2 - right, 0)
            beside.draw_at(parent, x, bottom + beside.height / 2)
            high, low = bottom + max(choices.height, beside.height), bottom + beside.height
            return (low, high) if side > 0 else (high, low)
        # With no room beside the speaker, the choices and their question stay below the speaker's face.
        chest = asker.top - min((asker.top - asker.bottom) / 3, 0.6)
        whole = in_the_middle(min(most, chest - bottom - lines(2 * right, room).height))
    whole.draw_at(parent, 0, bottom + whole.height / 2)
    # Narrow dialogue leaves both sides free, all the way down.
    top = bottom + whole.height if whole.width / 2 > right - _WIDEST_CORNER else bottom
    return top, top


def _choices(canvas: Canvas, panels: Panels, width: float, height: float) -> Block:
    """Each page is numbered from 1."""
    if not panels["choices"]:
        return NOTHING
    style = canvas.styles.button

    def draw_number(parent: p3d.NodePath) -> None:
        number = 1 + sum(bool(panel.target and panel.target.kind == "option") for panel in canvas.panels)
        canvas.text(str(number), style).draw(holder := parent.attach_new_node("number"))
        holder.set_alpha_scale(0.6)

    def buttons(least: float) -> list[Block]:
        button = partial(
            canvas.panel, least=(least, 0), align=START, before=Block(style.size, style.size, draw_number)
        )
        return [button(label, style, width, Target("option", name)) for name, label in panels["choices"]]

    widest = max(min(width, _WIDEST_COLUMN), *(block.width for block in buttons(0)))
    return canvas.paged("choices", buttons(widest), height, most=CHOICES_IN_A_PAGE)


def _items(canvas: Canvas, panels: Panels, width: float, height: float) -> Block:
    styles = canvas.styles
    uses = [
        (panels["examine"], Target("examine", panels["in_hand"])),
        (panels["use_on"], Target("button", "reach")),
    ]
    buttons = [canvas.panel(label, styles.label, width, target) for label, target in uses if label]
    items = [
        canvas.panel(
            label, styles.item, width, Target("item", name), align=START, before=item_icon(canvas, name)
        )
        for name, label in panels["items"]
    ]
    # Room is kept for the buttons, or taking an item in hand could move it to another page.
    room = max(min(height, 1.5 * canvas.half_height) - 0.24, 0.36)
    return column([canvas.paged("items", items, room, align=-1), *buttons], align=-1)
