"""Lays out subtitles, choices, items and menus on a plane in front of the player."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from panda3d import core as p3d

from waypoints.frontends.panda import meshes
from waypoints.frontends.panda.interface.panels import Panel, Style
from waypoints.frontends.panda.picking import Ray
from waypoints.presenter.messages import Menu, Panels, SpeakerLook, Target

_GOLD = (1.0, 0.83, 0.45, 1.0)
_CLEAR = (0.0, 0.0, 0.0, 0.0)
_SUBTITLE = Style(0.068)
_BUTTON = Style(0.062, _GOLD, (0.13, 0.12, 0.15, 0.94))
_ITEM = _BUTTON._replace(size=0.054)
_ACTIVE = Style(0, (0.08, 0.06, 0.03, 1), _GOLD)
_HELD = _ACTIVE._replace(paper=(1, 1, 1, 1))
_LABEL = Style(0.054)
_NOTICE = Style(0.046)
_ERROR = Style(0.046, paper=(0.5, 0.07, 0.07, 0.95))
_TITLE = Style(0.13, _GOLD, _CLEAR)
_PAPER = Style(0.066, (0.16, 0.12, 0.1, 1), (0.94, 0.9, 0.8, 1))
_MARGIN, _GAP = 0.06, 0.016
_NARROWEST_NOTICE = 0.4


class Hud:
    """The plane is two units high."""

    def __init__(
        self, hud_anchor: p3d.NodePath, font: p3d.TextFont, portrait: Callable[[str], p3d.Texture | None]
    ) -> None:
        """`portrait` loads a picture by its file."""
        self._portrait = portrait
        self.plane = hud_anchor.attach_new_node("hud")
        self.plane.set_y(1)
        self.plane.set_depth_test(False)
        self.plane.set_depth_write(False)
        self.plane.set_transparency(p3d.TransparencyAttrib.M_alpha)
        self.plane.set_bin("fixed", 100)  # Equals are drawn in scene-graph order.
        self.panels: list[Panel] = []
        self._font = font
        self.half_width = 1.0
        self._contents: tuple[Panels, object] | None = None
        self._page = self.plane.attach_new_node("page")
        self._label: tuple[str, Panel] | None = None
        self._dwell = meshes.ring(0.8, 1)
        self._dwell.reparent_to(self.plane)
        self._dwell.set_p(90)
        self._dwell.set_color(_GOLD)
        self._dwell.hide()

    def fit(self, lens: p3d.Lens) -> None:
        corner, far = p3d.Point3(), p3d.Point3()
        lens.extrude(p3d.Point2(1, 1), corner, far)
        self.plane.set_scale(corner.z / corner.y)
        self.half_width = corner.x / corner.z
        self._contents = None

    def show(self, contents: Panels, settings: Mapping[str, Any]) -> bool:
        """Returns whether anything changed."""
        if (contents, settings) == self._contents:
            return False
        self._contents, subtitle_size = (contents, settings), settings["subtitle_size"]
        self._page.remove_node()
        self._page = self.plane.attach_new_node("page", sort=-1)
        self.panels = []
        width, bottom = min(2 * (self.half_width - _MARGIN), 2.5), _MARGIN - 1
        left, right = _MARGIN - self.half_width, self.half_width - _MARGIN
        if contents["menu"]:
            self._menu(contents["menu"], width)
            self.plane.set_bin("fixed", 2000)  # A menu must be readable in the dark of a move too.
        else:
            self.plane.set_bin("fixed", 100)
            left, right = self._corners(contents)
            choices = enumerate(contents["choices"], 1)
            numbered = [(name, f"{number}.  {label}") for number, (name, label) in choices]
            bottom += self._stack(self._buttons("option", numbered, width), bottom, room=1.1)
        style = _SUBTITLE._replace(size=_SUBTITLE.size * subtitle_size)
        spoken = zip(contents["subtitles"], contents["speakers"], strict=True)
        lines = [self._subtitle(line, speaker, style, width) for line, speaker in spoken]
        self._stack(lines, bottom, room=0.2 if contents["menu"] else 0.6 * subtitle_size)
        if contents["notice"]:
            room = max(min(right - left - 4 * _GAP, width * 0.8), _NARROWEST_NOTICE)
            notice = self._panel(contents["notice"], _ERROR if contents["notice_is_error"] else _NOTICE, room)
            half = notice.width / 2 + _GAP
            notice.node.set_pos(min(max(0, left + half), right - half), 0, 1 - _MARGIN - notice.height / 2)
        return True

    def point(self, ray: Ray) -> tuple[Target | None, p3d.Point3]:
        """The button under a ray, and where the ray meets the plane."""
        world, spot = self.plane.get_top(), p3d.Point3()
        origin = self.plane.get_relative_point(world, ray.origin)
        onward = origin + self.plane.get_relative_vector(world, ray.direction)
        if origin.y >= 0 or onward.y <= origin.y:  # It points away, so the label goes to that side.
            return None, p3d.Point3(math.copysign(self.half_width, onward.x - origin.x), 0, 0)
        p3d.Plane((0, 1, 0), (0, 0, 0)).intersects_line(spot, origin, onward)
        return next((p.target for p in self.panels if p.target and p.contains(self.plane, spot)), None), spot

    def hover(self, target: Target | None, label: str, spot: p3d.Point3) -> None:
        in_hand = Target("item", self._contents[0]["in_hand"] if self._contents else "")
        self._dwell.set_pos(spot)
        for panel in self.panels:
            if panel.target:
                panel.paint({target: _ACTIVE, in_hand: _HELD}.get(panel.target, panel.style))
        if self._label and self._label[0] != label:
            self._label[1].node.remove_node()
            self._label = None
        if label:
            self._label = self._label or (label, Panel(self.plane, self._font, label, _LABEL, 1.4))
            panel = self._label[1]
            edge = self.half_width - panel.width / 2
            height = min(max(spot.z + 0.14, -1), 1 - panel.height / 2)
            panel.node.set_pos(min(max(spot.x, -edge), edge), 0, height)

    def show_dwell(self, progress: float) -> None:
        """A ring that closes on the pointer as a gaze turns into a press."""
        if 0 < progress < 1:
            self._dwell.set_scale(0.08 * (1.1 - progress))
            self._dwell.show()
        else:
            self._dwell.hide()

    def _panel(
        self, text: str, style: Style, width: float, target: Target | None = None, min_width: float = 0
    ) -> Panel:
        self.panels.append(Panel(self._page, self._font, text, style, width, target, min_width))
        return self.panels[-1]

    def _subtitle(self, text: str, speaker: SpeakerLook, style: Style, width: float) -> Panel:
        lead = (f"{speaker['name']}:", speaker["color"]) if speaker["name"] and speaker["color"] else None
        portrait, side = self._portrait(speaker["portrait"]) if speaker["portrait"] else None, style.size * 4
        room = width - side * 1.5 if portrait else width
        self.panels.append(panel := Panel(self._page, self._font, text, style, room, lead=lead))
        if portrait:
            panel.add_portrait(portrait, side)
        return panel

    def _buttons(self, kind: str, buttons: Sequence[tuple[str, str]], width: float) -> list[Panel]:
        narrowest = min(1.3, width)
        return [self._panel(label, _BUTTON, width, Target(kind, name), narrowest) for name, label in buttons]

    def _button_if(self, label: str, style: Style, target: Target) -> list[Panel]:
        return [self._panel(label, style, 0.8, target)] if label else []

    def _corners(self, contents: Panels) -> list[float]:
        """Puts items in the top left corner, and live lines in the right. Returns the edges of the gap."""
        items = [self._panel(label, _ITEM, 0.8, Target("item", name)) for name, label in contents["items"]]
        items += self._button_if(contents["examine"], _LABEL, Target("examine", contents["in_hand"]))
        items += self._button_if(contents["use_on"], _LABEL, Target("button", "reach"))
        lines = self._button_if(contents["menu_button"], _ITEM, Target("button", "menu"))
        lines += self._button_if(contents["skip"], _ITEM, Target("button", "skip"))
        lines += [self._panel(line, _LABEL, 0.9) for line in contents["live_lines"]]
        edges = []
        for side, panels in ((-1, items), (1, lines)):
            for panel in panels:
                panel.node.set_x(-side * panel.width / 2)
            height = min(sum(panel.height + _GAP for panel in panels), 1.8)
            self._stack(panels, 1 - _MARGIN - height, room=1.8, x=side * (self.half_width - _MARGIN))
            widest = max((panel.width for panel in panels), default=0)
            edges.append(side * (self.half_width - _MARGIN - widest))
        return edges

    def _menu(self, menu: Menu, width: float) -> None:
        veil = meshes.rounded_card(-self.half_width - 0.1, self.half_width + 0.1, -1.1, 1.1, 0.1)
        veil.reparent_to(self._page)
        veil.set_color(0.02, 0.02, 0.04, 0.5 if menu["is_note"] else 0.72)
        title = Style(0.09, _GOLD) if menu["is_note"] else _TITLE
        panels = [self._panel(menu["title"], title, width)] if menu["title"] else []
        if menu["text"] and menu["is_note"]:
            padded = f"\n{menu['text']}\n "
            panels.append(self._panel(padded, _PAPER, min(width, 1.6), min_width=min(width, 1.7)))
        elif menu["text"]:
            panels.append(self._panel(menu["text"], Style(0.078, paper=_CLEAR), min(width, 2.2)))
        panels += self._buttons("button", menu["buttons"], width)
        height = min(sum(panel.height + _GAP for panel in panels), 1.6)
        self._stack(panels, 0.08 - height / 2, room=1.6)

    def _stack(self, panels: list[Panel], bottom: float, room: float, x: float = 0) -> float:
        """The first on top. A stack that is taller than `room` shrinks to fit. Returns its height."""
        stack, height = self._page.attach_new_node("stack"), 0.0
        for panel in reversed(panels):
            panel.node.reparent_to(stack)
            panel.node.set_z(height + panel.height / 2)
            height += panel.height + _GAP
        stack.set_pos(x, 0, bottom)
        stack.set_scale(room / max(height, room))
        return min(height, room)
