"""Lays out subtitles, choices, the inventory, notices and the ending, on a sheet in front of the player."""

from collections.abc import Sequence
from dataclasses import dataclass

from panda3d import core as p3d

from waypoints.game.definitions import Ending
from waypoints.view import meshes
from waypoints.view.panels import Panel, Style
from waypoints.view.picking import Ray, Target

_GOLD = (1.0, 0.83, 0.45, 1.0)
_CLEAR = (0.0, 0.0, 0.0, 0.0)
_SUBTITLE = Style(0.068)
_CHOICE = Style(0.062, _GOLD, (0.1, 0.09, 0.12, 0.92))
_ITEM = Style(0.054, _GOLD, (0.1, 0.09, 0.12, 0.92))
_ACTIVE = Style(0, (0.08, 0.06, 0.03, 1), _GOLD)
_LABEL = Style(0.054)
_NOTICE = Style(0.046)
_ERROR = Style(0.046, paper=(0.5, 0.07, 0.07, 0.95))
_MARGIN, _GAP = 0.06, 0.016


@dataclass(frozen=True)
class Contents:
    subtitles: Sequence[str] = ()
    choices: Sequence[str] = ()
    items: Sequence[tuple[str, str]] = ()
    """Names and labels."""
    in_hand: str = ""
    notice: str = ""
    notice_is_error: bool = False
    ending: Ending | None = None


class Hud:
    """The sheet is two units high, and `half_width` to each side."""

    def __init__(self, head: p3d.NodePath) -> None:
        self.sheet = head.attach_new_node("hud")
        self.sheet.set_y(1)
        self.sheet.set_depth_test(False)
        self.sheet.set_depth_write(False)
        self.sheet.set_transparency(p3d.TransparencyAttrib.M_alpha)
        self.sheet.set_bin("fixed", 100)  # Equals are drawn in scene-graph order.
        self.panels: list[Panel] = []
        self._half_width = 1.0
        self._contents: Contents | None = None
        self._page = self.sheet.attach_new_node("page")
        self._label: tuple[str, Panel] | None = None

    def fit(self, lens: p3d.Lens) -> None:
        corner, far = p3d.Point3(), p3d.Point3()
        lens.extrude(p3d.Point2(1, 1), corner, far)
        self.sheet.set_scale(corner.z / corner.y)
        self._half_width = corner.x / corner.z
        self._contents = None

    def show(self, contents: Contents) -> bool:
        """Returns whether anything changed."""
        if contents == self._contents:
            return False
        self._contents = contents
        self._page.remove_node()
        self._page = self.sheet.attach_new_node("page", sort=-1)
        self.panels = []
        if contents.ending:
            self._ending(contents.ending)
        else:
            self._inventory(contents)
        width = min(2 * (self._half_width - _MARGIN), 2.5)
        lines = [self._panel(line, _SUBTITLE, width) for line in contents.subtitles]
        choices = self._stack(self._choices(contents.choices, width), bottom=_MARGIN - 1, room=1.1)
        above_choices = choices.get_tight_bounds(self.sheet)
        self._stack(lines, bottom=above_choices[1].z + _GAP if above_choices else _MARGIN - 1, room=0.6)
        if contents.notice:
            notice = self._panel(
                contents.notice, _ERROR if contents.notice_is_error else _NOTICE, width * 0.8
            )
            notice.node.set_z(1 - _MARGIN - notice.height / 2)
        return True

    def point(self, ray: Ray) -> tuple[Target | None, p3d.Point3]:
        """The button under a ray, and where the ray meets the sheet."""
        world, spot = self.sheet.get_top(), p3d.Point3()
        origin = self.sheet.get_relative_point(world, ray.origin)
        p3d.Plane((0, 1, 0), (0, 0, 0)).intersects_line(
            spot, origin, origin + self.sheet.get_relative_vector(world, ray.direction)
        )
        return next((p.target for p in self.panels if p.target and p.contains(self.sheet, spot)), None), spot

    def hover(self, target: Target | None, label: str, spot: p3d.Point3 | None) -> None:
        in_hand = Target("item", self._contents.in_hand if self._contents else "")
        for panel in self.panels:
            if panel.target:
                panel.paint(_ACTIVE if panel.target in (target, in_hand) else panel.style)
        if self._label and self._label[0] != label:
            self._label[1].node.remove_node()
            self._label = None
        if label and spot is not None:
            self._label = self._label or (label, Panel(self.sheet, label, _LABEL, 1.4))
            panel = self._label[1]
            edge = self._half_width - panel.width / 2
            panel.node.set_pos(min(max(spot.x, -edge), edge), 0, min(spot.z + 0.14, 1 - panel.height / 2))

    def _panel(
        self, text: str, style: Style, width: float, target: Target | None = None, min_width: float = 0
    ) -> Panel:
        self.panels.append(Panel(self._page, text, style, width, target, min_width))
        return self.panels[-1]

    def _choices(self, choices: Sequence[str], width: float) -> list[Panel]:
        return [
            self._panel(f"{number}.  {text}", _CHOICE, width, Target("choice", text), min(1.3, width))
            for number, text in enumerate(choices, 1)
        ]

    def _inventory(self, contents: Contents) -> None:
        panels = [self._panel(label, _ITEM, 0.7, Target("item", name)) for name, label in contents.items]
        for panel in panels:
            panel.node.set_x(panel.width / 2)
        height = min(sum(panel.height + _GAP for panel in panels), 1.8)
        self._stack(panels, bottom=1 - _MARGIN - height, room=1.8).set_x(_MARGIN - self._half_width)

    def _ending(self, ending: Ending) -> None:
        veil = meshes.rounded_card(-self._half_width - 1, self._half_width + 1, -2, 2, 0)
        veil.reparent_to(self._page)
        veil.set_color(0.02, 0.02, 0.04, 0.72)
        width = min(2 * (self._half_width - _MARGIN), 2.2)
        heading = Style(0.15, _GOLD if ending.win else (0.95, 0.5, 0.45, 1), _CLEAR)
        panels = [
            self._panel("The end" if ending.win else "Game over", heading, width),
            self._panel(ending.text, Style(0.082, paper=_CLEAR), width),
        ]
        self._stack(panels, bottom=max(0.15 - sum(panel.height for panel in panels) / 2, -0.3), room=1.1)

    def _stack(self, panels: list[Panel], bottom: float, room: float) -> p3d.NodePath:
        """The first on top. A stack that is taller than `room` shrinks to fit."""
        stack, height = self._page.attach_new_node("stack"), 0.0
        for panel in reversed(panels):
            panel.node.reparent_to(stack)
            panel.node.set_z(height + panel.height / 2)
            height += panel.height + _GAP
        stack.set_z(bottom)
        stack.set_scale(room / max(height, room))
        return stack
