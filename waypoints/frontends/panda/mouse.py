"""Turns the mouse's movement and buttons into a ray, clicks, and drags that look round or turn things."""

from panda3d import core as p3d

from waypoints.frontends.panda.game_view import GameView
from waypoints.frontends.panda.picking import Ray
from waypoints.frontends.panda.viewport import Viewport

_DEGREES_PER_PIXEL = 0.13
# A press that moves further than this is a drag, not a click.
_DRAG_PIXELS = 6


class Mouse:
    def __init__(self, viewport: Viewport, view: GameView) -> None:
        self._viewport = viewport
        self._view = view
        self._at = p3d.Vec2()
        self._pressed_at: p3d.Vec2 | None = None
        self._is_holding = self._is_dragging = self._has_moved = self._is_in_window = False

    def move(self, at: p3d.Vec2, is_in_window: bool) -> p3d.Vec2:
        """`at` is in pixels from the top left. Returns how many degrees a drag turns the view by."""
        if at != self._at:
            self._has_moved, self._view.aim.focus = True, None
        self._is_dragging |= self._pressed_at is not None and (at - self._pressed_at).length() > _DRAG_PIXELS
        is_looking = self._is_dragging and not self._is_holding
        turn = (at - self._at) * _DEGREES_PER_PIXEL / self._viewport.zoom if is_looking else p3d.Vec2()
        self._at, self._is_in_window = at, is_in_window
        return turn

    def leave(self) -> None:
        self._is_in_window = False

    def press(self) -> None:
        self._pressed_at, self._has_moved = self._at, True
        self._is_holding = self._view.grab(self.ray())

    def release(self) -> bool:
        """Returns whether that was a click."""
        is_click = self._pressed_at is not None and not self._is_dragging
        self._pressed_at, self._is_dragging, self._is_holding = None, False, False
        self._view.let_go()
        if is_click:
            self._has_moved, self._view.aim.focus = True, None
        return is_click

    def ray(self) -> Ray | None:
        """The ray through the mouse, or straight ahead while the mouse is outside the window."""
        view, uses_mouse = self._view, self._has_moved and self._is_in_window
        if (self._is_dragging and not self._is_holding) or (
            not uses_mouse and view.menu and not view.settings["gaze_dwell"]
        ):
            return None
        (width, height), camera, root = self._viewport.size, self._viewport.camera, view.graph.root
        spot, near, far = p3d.Point2(), p3d.Point3(), p3d.Point3()
        if uses_mouse:
            spot.set(2 * self._at.x / width - 1, 1 - 2 * self._at.y / height)
        self._viewport.lens.extrude(spot, near, far)
        return Ray(camera.get_pos(root), root.get_relative_vector(camera, p3d.Vec3(far)).normalized())
