"""Draws a sign's text on the front of its object, wrapped and scaled to fit."""

from panda3d import core as p3d

from waypoints.features.objects.definitions import Body
from waypoints.frontends.panda.text.drawing import Typesetter
from waypoints.frontends.panda.text.layout import Line, lay_out

_ROOM_ROUND_CAPITALS = 0.62
"""How much of a line's height its capital letters leave empty."""
# If letters would be smaller than this, in metres, the text is wrapped onto more rows.
_SMALL = 0.1
_MOST_ROWS = 8
_DARK_INK, _LIGHT_INK = (0.08, 0.07, 0.06), (0.97, 0.94, 0.85)


class SignText:
    def __init__(self, parent: p3d.NodePath, body: Body, typesetter: Typesetter, front: p3d.Vec2) -> None:
        assert body.sign is not None
        self._size, self._front, self._written = body.sign.size, front, ""
        self._typesetter = typesetter
        red, green, blue = body.pieces[0].color if body.pieces else (0, 0, 0)
        is_pale = 0.3 * red + 0.6 * green + 0.1 * blue > 0.6
        self._node = parent.attach_new_node("sign text")
        self._node.set_color(*body.sign.color or (_DARK_INK if is_pale else _LIGHT_INK), 1)

    def write(self, text: str) -> None:
        if text == self._written:
            return
        self._written, fonts, wanted = text, self._typesetter.fonts, self._size or _SMALL
        lines = lay_out(text, fonts)
        if self._largest_size(lines) < wanted:
            widest = max(line.width for line in lines)
            widths = (widest / rows + 1.5 for rows in range(2, _MOST_ROWS + 1))
            layouts = [lines, *(lay_out(text, fonts, width, breaks_words=False) for width in widths)]
            lines = max(layouts, key=lambda layout: min(self._largest_size(layout), wanted))
        self._node.node().remove_all_children()
        self._typesetter.draw(lines).reparent_to(self._node)
        self._node.set_scale(self._size or max(self._largest_size(lines), 0.001))

    def _largest_size(self, lines: list[Line]) -> float:
        width, height = (
            max(line.width for line in lines),
            sum(line.height for line in lines) - _ROOM_ROUND_CAPITALS,
        )
        return min(0.86 * self._front.x / max(width, 0.1), 0.66 * self._front.y / height)
