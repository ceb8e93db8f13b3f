"""Draws a sign's text on the front of its object, wrapped and scaled to fit."""

import textwrap

from panda3d import core as p3d

from waypoints.core.printable_text import drawable
from waypoints.features.objects.definitions import Body
from waypoints.frontends.panda.interface.panels import centred_text

_CAPITAL_HEIGHT = 0.66
# Letters that would be smaller than this, in metres, are worth more rows.
_SMALL = 0.1
_MOST_ROWS = 8
_DARK_INK, _LIGHT_INK = (0.08, 0.07, 0.06), (0.97, 0.94, 0.85)


class SignText:
    def __init__(self, parent: p3d.NodePath, body: Body, font: p3d.TextFont, front: p3d.Vec2) -> None:
        assert body.sign is not None
        self._size, self._front, self._written = body.sign.size, front, ""
        red, green, blue = body.pieces[0].color if body.pieces else (0, 0, 0)
        is_pale = 0.3 * red + 0.6 * green + 0.1 * blue > 0.6
        self._text = centred_text(font)
        self._text.set_text_color(*body.sign.color or (_DARK_INK if is_pale else _LIGHT_INK), 1)
        self._node = parent.attach_new_node(self._text)

    def write(self, text: str) -> None:
        if text == self._written:
            return
        self._written, text = text, drawable(text)
        if self._lay_out(text) < (self._size or _SMALL):
            layouts = [text, *(_wrapped(text, rows) for rows in range(2, _MOST_ROWS + 1))]
            text = max(layouts, key=lambda layout: min(self._lay_out(layout), self._size or _SMALL))
        largest = self._lay_out(text)
        self._node.set_scale(self._size or max(largest, 0.001))
        self._node.set_z((self._height() / 2 - _CAPITAL_HEIGHT) * self._node.get_sz())

    def _lay_out(self, text: str) -> float:
        """Returns the largest size at which it fits."""
        self._text.set_wtext(text)
        by_width = 0.86 * self._front.x / max(self._text.get_width(), 0.1)
        return min(by_width, 0.66 * self._front.y / self._height())

    def _height(self) -> float:
        return max(self._text.get_num_rows() - 1, 0) * self._text.get_line_height() + _CAPITAL_HEIGHT


def _wrapped(text: str, rows: int) -> str:
    width = len(text) // rows + 3
    return "\n".join(textwrap.fill(line, width, break_long_words=False) for line in text.split("\n"))
