"""Owns the plane in front of the player that the interface is drawn on, and finds what a ray is on there.

Text keeps one readable size in any shape of window, and what does not fit is paged. The presenter does not
know which page is shown.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from panda3d import core as p3d

from waypoints.core.geometry import turn_between
from waypoints.frontends.panda import meshes
from waypoints.frontends.panda.interface.blocks import fitted
from waypoints.frontends.panda.interface.canvas import Canvas, Drag, Handle, Panel
from waypoints.frontends.panda.interface.close_ups import HeldItem
from waypoints.frontends.panda.interface.menu_layout import MenuLayout
from waypoints.frontends.panda.interface.play_layout import (
    MARGIN,
    Rectangle,
    draw_notice,
    draw_play,
    subtitles,
)
from waypoints.frontends.panda.interface.styles import Styles
from waypoints.frontends.panda.picking import Ray
from waypoints.frontends.panda.scene.artwork import Artwork
from waypoints.presenter.messages import Message, Panels, Target

_NARROWEST_HALF_WIDTH, _LOWEST_HALF_HEIGHT = 0.66, 0.62
_FEWEST_PIXELS_A_UNIT = 260
"""This keeps the smallest text at least 13 pixels to the em."""
_SECONDS_TO_TURN = 0.08


class Hud:
    def __init__(
        self, hud_anchor: p3d.NodePath, art: Artwork, corners_of: Callable[[str], Sequence[p3d.Point3]]
    ) -> None:
        """`corners_of` gives the corners of the box round an object, in world space."""
        self.plane = hud_anchor.attach_new_node("hud")
        self.plane.set_y(1)
        self.plane.set_depth_test(False)
        self.plane.set_depth_write(False)
        self.plane.set_transparency(p3d.TransparencyAttrib.M_alpha)
        self.plane.set_bin("fixed", 100)  # Nodes of equal order are drawn in scene-graph order.
        self.half_width = self.half_height = 1.0
        self.art = art
        self._corners_of = corners_of
        self._styles = Styles(art.game.theme.look)
        self._contents: tuple[Panels, Mapping[str, Any]] | None = None
        self._is_stale = True
        self._pages: dict[str, int] = {}
        self._canvas = self._new_canvas()
        self._page = self.plane.attach_new_node("page")
        self._asker: Rectangle | None = None
        self._held_items: list[HeldItem] = []
        self._turned = p3d.Vec2()
        self._video = ""
        self._label, self._label_size = self.plane.attach_new_node("label"), p3d.Vec2()
        self._dwell = meshes.disc(0.8, 1)
        self._dwell.reparent_to(self.plane)
        self._dwell.set_color(self._styles.accent)
        self._dwell.hide()

    @property
    def panels(self) -> list[Panel]:
        return self._canvas.panels

    @property
    def handles(self) -> list[Handle]:
        return self._canvas.handles

    @property
    def pages_shown(self) -> dict[str, int]:
        return {name: pager.page for name, pager in self._canvas.pagers.items()}

    def fit(self, lens: p3d.Lens, pixels: tuple[int, int] | None = None) -> None:
        """A window of an ordinary shape and size is two units high. Stereo has no size in `pixels`."""
        corner, far = p3d.Point3(), p3d.Point3()
        lens.extrude(p3d.Point2(1, 1), corner, far)
        shape = corner.x / corner.z
        wanted = min(pixels[1] / 2 / _FEWEST_PIXELS_A_UNIT, 1) if pixels else 1
        half_height = max(wanted, _LOWEST_HALF_HEIGHT, _NARROWEST_HALF_WIDTH / shape)
        self.plane.set_scale(corner.z / corner.y / half_height)
        self._is_stale |= not math.isclose(
            self.half_width + 2 * self.half_height, (shape + 2) * half_height, abs_tol=1e-4
        )
        self.half_width, self.half_height = shape * half_height, half_height

    def show(self, contents: Panels, settings: Mapping[str, Any]) -> bool:
        """Returns whether anything changed."""
        if (contents, settings) == self._contents and not self._is_stale:
            return False
        self._forget_old_pages(contents)
        self._contents, self._is_stale = (contents, settings), False
        self._page.remove_node()
        self._page, self._canvas = self.plane.attach_new_node("page", sort=-1), self._new_canvas()
        self._held_items, self._video = [], ""
        # A menu must be readable in the dark of a move too.
        self.plane.set_bin("fixed", 2000 if contents["menu"] else 100)
        if contents["menu"]:
            layout = MenuLayout(self._canvas, contents["menu"], self._video_texture)
            layout.draw(self._page)
            self._held_items = layout.held_items
            self._draw_over_a_menu(contents, settings["subtitle_size"])
        else:
            draw_play(self._canvas, self._page, contents, settings["subtitle_size"], self._asker)
        return True

    def animate(self, elapsed: float, turned: Sequence[float], media_time: int) -> bool:
        """Turns the item in the hand, and plays the video. Returns whether the video has reached its end."""
        if self._held_items:
            way = p3d.Vec2(turn_between(self._turned.x, turned[0]), turned[1] - self._turned.y)
            self._turned += way * (1 - math.exp(-elapsed / _SECONDS_TO_TURN))
            self._held_items[0].turn(*self._turned)
        if not self._video:
            return False
        if video := self.art.video(self._video):
            video.show(media_time)
        return not video or media_time >= video.milliseconds

    def turn_page(self, pager: str, by: int) -> None:
        if found := self._canvas.pagers.get(pager):
            self._pages[pager], self._is_stale = (found.page + by) % found.pages, True

    def scroll(self, by: int, spot: p3d.Point3 | None) -> bool:
        """Turns the page at a spot, or else the page of the menu or the choices.

        Returns whether the scroll was used up, as it always is while a menu is open.
        """
        pagers = self._canvas.pagers
        under = [
            name
            for name, pager in pagers.items()
            if spot is not None and pager.area.contains(self.plane, spot)
        ]
        is_covered = bool(self._contents and self._contents[0]["menu"])
        others = [name for name in ("text", "buttons", "media", "choices", "items") if name in pagers]
        for name in (under or (others if is_covered or spot is None else []))[:1]:
            self.turn_page(name, by if 0 <= pagers[name].page + by < pagers[name].pages else 0)
            return True
        return is_covered

    def grab(self, spot: p3d.Point3) -> Callable[[p3d.Point3], Message | None] | None:
        """Starts a drag, if the spot is on a handle. Returns a function that takes each later spot."""
        for area, grab in (handle for handle in self.handles if handle.area.contains(self.plane, spot)):
            # The handle's node is replaced as it is dragged, so only its place is kept.
            to_local, drag = self.plane.get_mat(area.node), grab(area.local(self.plane, spot))
            return partial(_drag_to, drag, p3d.Mat4(to_local))
        return None

    def point(self, ray: Ray) -> tuple[Target | None, p3d.Point3]:
        """The button under a ray, and where the ray meets the plane."""
        world, spot = self.plane.get_top(), p3d.Point3()
        origin = self.plane.get_relative_point(world, ray.origin)
        onward = origin + self.plane.get_relative_vector(world, ray.direction)
        if origin.y >= 0 or onward.y <= origin.y:  # The ray points away, so the label goes to that side.
            return None, p3d.Point3(math.copysign(self.half_width, onward.x - origin.x), 0, 0)
        p3d.Plane((0, 1, 0), (0, 0, 0)).intersects_line(spot, origin, onward)
        return next((p.target for p in self.panels if p.target and p.contains(self.plane, spot)), None), spot

    def hover(self, target: Target | None, label: str, spot: p3d.Point3) -> None:
        in_hand, styles = Target("item", self._contents[0]["in_hand"] if self._contents else ""), self._styles
        self._dwell.set_pos(spot)
        for panel in self.panels:
            if panel.target:
                panel.paint({target: styles.pointed_at, in_hand: styles.held}.get(panel.target, panel.style))
        if self._label.get_python_tag("label") != label:
            self._label.set_python_tag("label", label)
            self._label.node().remove_all_children()
            if label:
                block = fitted(
                    self._new_canvas().panel(label, styles.label, min(2 * self.half_width, 1.4)), math.inf, 1
                )
                block.draw_at(self._label, 0, 0)
                self._label_size = p3d.Vec2(block.width, block.height)
        edge, top = self.half_width - self._label_size.x / 2, self.half_height - self._label_size.y / 2
        self._label.set_pos(
            min(max(spot.x, -edge), edge), 0, min(max(spot.z + 0.09 + self._label_size.y / 2, -top), top)
        )

    def show_dwell(self, progress: float) -> None:
        """A ring that closes on the pointer as a gaze turns into a press."""
        if 0 < progress < 1:
            self._dwell.set_scale(0.08 * (1.1 - progress))
            self._dwell.show()
        else:
            self._dwell.hide()

    def _new_canvas(self) -> Canvas:
        return Canvas(self.art, self._styles, (self.half_width, self.half_height), self._pages)

    def _forget_old_pages(self, contents: Panels) -> None:
        """Puts new contents on their first page.

        The speaker is located only when choices first appear, so that the choices do not follow the speaker
        about.
        """
        before = self._contents[0] if self._contents else None
        if not before or before["choices"] != contents["choices"] or before["menu"]:
            self._pages.pop("choices", None)
            self._asker = self._rectangle_round(contents["asker"])
        if not before or before["subtitles"] != contents["subtitles"]:
            self._pages.pop("subtitles", None)
        if not before or _subject(before) != _subject(contents):
            self._turned = p3d.Vec2()
            for name in ("text", "buttons", "media"):
                self._pages.pop(name, None)

    def _rectangle_round(self, name: str) -> Rectangle | None:
        """Where an object is seen on the plane, or None if it is not in view."""
        anchor, scale = self.plane.get_parent(), self.plane.get_sx()
        corners = [anchor.get_relative_point(anchor.get_top(), corner) for corner in self._corners_of(name)]
        if not corners or min(corner.y for corner in corners) <= 0:
            return None
        across, up = ([corner[axis] / corner.y / scale for corner in corners] for axis in (0, 2))
        found = Rectangle(min(across), max(across), min(up), max(up))
        is_in_view = found.left < self.half_width and found.right > -self.half_width
        return found if is_in_view else None

    def _draw_over_a_menu(self, contents: Panels, subtitle_size: float) -> None:
        """Draws the notice and the latest subtitle. A menu leaves no room for more lines."""
        right, top = self.half_width - MARGIN, self.half_height - MARGIN / 2
        for line in subtitles(self._canvas, contents, subtitle_size, 2 * right)[-1:]:
            shown = fitted(line, 2 * right, 0.3)
            shown.draw_at(self._page, 0, shown.height / 2 - top)
        draw_notice(self._canvas, self._page, contents, Rectangle(-right, right, 0, top))

    def _video_texture(self, file: str) -> p3d.Texture | None:
        self._video = file
        return video.texture if (video := self.art.video(file)) else None


def _drag_to(drag: Drag, to_local: p3d.Mat4, spot: p3d.Point3) -> Message | None:
    return drag(p3d.Point2(to_local.xform_point(spot).xz))


def _subject(contents: Panels) -> object:
    """What a menu is about, which stays the same as its buttons' labels change."""
    menu = contents["menu"]
    return menu and (menu["title"], menu["text"], menu.get("content"), [name for name, _ in menu["buttons"]])
