"""A panel of text at the edge of the dev window, for the inspector, the event log or the console."""

from collections.abc import Sequence

from panda3d import core as p3d

from waypoints.core.printable_text import drawable
from waypoints.frontends.panda.interface.hud import Hud
from waypoints.frontends.panda.interface.panels import load_font

_SIZE, _EDGE = 0.042, 0.04
_BACKGROUND, _ERROR_BACKGROUND = (0.02, 0.02, 0.05, 0.82), (0.45, 0.05, 0.05, 0.95)


class DevPanel:
    """`x` is -1 for the left side or 1 for the right. `share` is its largest share of the window's width.

    `z` is the height of its top, or of its last line if it is below the middle, where it grows upwards.
    """

    def __init__(self, hud: Hud, x: int, z: float, share: float, rows: int) -> None:
        self._hud = hud
        self._x, self._z, self._share, self._rows = x, z, share, rows
        self._shown: object = None
        self._text = p3d.TextNode("text")
        self._text.set_font(load_font(None))
        self._text.set_card_as_margin(0.4, 0.4, 0.2, 0.2)
        self._node = hud.plane.attach_new_node(self._text)
        self._node.set_scale(_SIZE)
        self._node.set_bin("fixed", 3000)

    def show(self, lines: Sequence[str], *, is_error: bool = False, keep_the_end: bool = False) -> None:
        if (wanted := (list(lines), is_error, self._hud.half_width)) == self._shown:
            return
        self._shown, text, half = wanted, self._text, self._hud.half_width - _EDGE
        if not any(lines):  # Panda3D leaves an empty text's size undefined.
            self._node.hide()
            return
        text.set_card_color(_ERROR_BACKGROUND if is_error else _BACKGROUND)
        text.set_wordwrap(2 * half * self._share / _SIZE)
        text.set_wtext(drawable("\n".join(line[:600] for line in lines)))
        if len(rows := text.get_wordwrapped_wtext().split("\n")) > self._rows:
            text.set_wtext("\n".join(rows[-self._rows :] if keep_the_end else [*rows[: self._rows - 1], "…"]))
        x = -half if self._x < 0 else half - text.get_width() * _SIZE
        self._node.set_pos(x, 0, self._z + (text.get_height() - 1) * _SIZE * (self._z < 0))
        self._node.show()
