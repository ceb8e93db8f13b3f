"""Draws the views of two eyes side by side in one picture, and mirrors the left one in a window."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from panda3d import core as p3d


class View(NamedTuple):
    pose: p3d.TransformState
    """Relative to the head."""
    angles: tuple[float, float, float, float]
    """The angles of the left, right, bottom and top edges, in radians from straight ahead."""


class Eyes:
    def __init__(self, output: p3d.GraphicsOutput, between: "p3d.NodePath[p3d.Camera]") -> None:
        """Each eye's camera is a copy of the camera `between` them, with its own position and lens."""
        self.cameras = []
        for side in range(2):
            camera = p3d.Camera("eye", p3d.PerspectiveLens())
            camera.set_camera_mask(between.node().get_camera_mask())
            camera.get_lens().set_near_far(between.node().get_lens().near, between.node().get_lens().far)
            self.cameras.append(between.attach_new_node(camera))
            output.make_display_region(side / 2, (side + 1) / 2, 0, 1).set_camera(self.cameras[-1])

    def look(self, views: Sequence[View]) -> None:
        for camera, (pose, angles) in zip(self.cameras, views, strict=True):
            left, right, bottom, top = map(math.tan, angles)
            camera.set_transform(pose)
            lens = camera.node().get_lens()
            lens.set_film_size(right - left, top - bottom)
            lens.set_focal_length(1)
            lens.set_film_offset((right + left) / 2, (top + bottom) / 2)


class Mirror:
    """Fills a window with the middle of the left eye's picture."""

    def __init__(self, window: p3d.GraphicsOutput, both_eyes: p3d.Texture, size: tuple[int, int]) -> None:
        self._window = window
        self._width, self._height = size[0] / 2, size[1]
        maker = p3d.CardMaker("mirror")
        maker.set_frame(-self._width / 2, self._width / 2, -self._height / 2, self._height / 2)
        maker.set_uv_range((0, 0), (0.5, 1))
        self._scene = p3d.NodePath("mirror")
        card = self._scene.attach_new_node(maker.generate())
        card.set_texture(both_eyes)
        card.set_y(2)
        self._lens = p3d.OrthographicLens()
        window.make_display_region().set_camera(self._scene.attach_new_node(p3d.Camera("mirror", self._lens)))

    def fit(self) -> None:
        width, height = max(self._window.get_x_size(), 1), max(self._window.get_y_size(), 1)
        scale = min(self._width / width, self._height / height)
        self._lens.set_film_size(width * scale, height * scale)
