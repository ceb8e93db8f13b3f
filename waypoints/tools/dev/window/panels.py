"""A panel of text at the edge of the dev window, for the console or for mistakes."""

from collections.abc import Sequence

from waypoints.frontends.panda.interface.blocks import card
from waypoints.frontends.panda.interface.hud import Hud
from waypoints.frontends.panda.text.drawing import LEFT
from waypoints.frontends.panda.text.layout import lay_out

_SIZE, _EDGE = 0.042, 0.04
_BACKGROUND, _ERROR_BACKGROUND = (0.02, 0.02, 0.05, 0.82), (0.45, 0.05, 0.05, 0.95)


class DevPanel:
    """A panel on the left of the window. `share` is the most of the window's width that it may take.

    `z` runs from -1 at the bottom to 1 at the top. A panel above the middle hangs down from `z`, and one
    below the middle grows upwards from `z`.
    """

    def __init__(self, hud: Hud, z: float, share: float, rows: int) -> None:
        self._hud = hud
        self._z, self._share, self._rows = z, share, rows
        self._shown: object = None
        self._node = hud.plane.attach_new_node("dev panel")
        self._node.set_scale(_SIZE)
        self._node.set_bin("fixed", 3000)

    def show(self, lines: Sequence[str], *, is_error: bool = False, keep_the_end: bool = False) -> None:
        hud, typesetter = self._hud, self._hud.art.typesetter
        if (wanted := (list(lines), is_error, hud.half_width, hud.half_height)) == self._shown:
            return
        self._shown, half = wanted, hud.half_width - _EDGE
        self._node.node().remove_all_children()
        if not any(lines):
            return
        rows = lay_out(
            "\n".join(line[:600] for line in lines), typesetter.fonts, 2 * half * self._share / _SIZE
        )
        if len(rows) > self._rows:
            rows = (
                rows[-self._rows :]
                if keep_the_end
                else [*rows[: self._rows - 1], *lay_out("…", typesetter.fonts)]
            )
        width, height = max(row.width for row in rows), sum(row.height for row in rows)
        card(width + 0.8, height + 0.2, _ERROR_BACKGROUND if is_error else _BACKGROUND, 0.2).draw(self._node)
        typesetter.draw(rows, LEFT).reparent_to(self._node)
        rise = (height / 2 - 1) * _SIZE * (1 if self._z < 0 else -1)
        self._node.set_pos(width * _SIZE / 2 - half, 0, self._z * hud.half_height + rise)
