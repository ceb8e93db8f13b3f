"""Draws the shadow maps of lamps and of the sun. They are drawn again only after a change in the scene."""

import math
from collections.abc import Sequence

from panda3d import core as p3d

from waypoints.frontends.panda.quality import Quality
from waypoints.frontends.panda.viewport import CASTS_SHADOWS, Viewport, draw_once

KEPT_IN_SHADOWS = 101
"""A texture with this priority is kept when shadows are drawn, so light passes through its holes."""

LAMP_NEAR = 0.05
# Each tile's view is a little wider than a cube's face, so that soft edges never read the next tile.
LAMP_SPREAD = 1.04
SUN_METRES = 44

_FACES = ((-90, 0, 0), (90, 0, 0), (0, 0, 0), (180, 0, 0), (0, 90, 0), (0, -90, 0))
_SUN_DEPTH = 200


class _Atlas:
    """A depth texture in tiles, each with a camera."""

    def __init__(
        self, display: Viewport, name: str, scenery: p3d.NodePath, columns: int, rows: int, pixels: int
    ) -> None:
        self._buffer, self.texture = display.depth_buffer(name, columns * pixels, rows * pixels)
        plain = p3d.NodePath("state")
        plain.set_shader_off(100)
        plain.set_texture_off(KEPT_IN_SHADOWS - 1)
        plain.set_attrib(p3d.ColorWriteAttrib.make(p3d.ColorWriteAttrib.C_off), 100)
        self.cameras = []
        for row, column in (divmod(number, columns) for number in range(rows * columns)):
            camera = p3d.Camera(name)
            camera.set_scene(scenery)
            camera.set_camera_mask(CASTS_SHADOWS)
            camera.set_initial_state(plain.get_state())
            self.cameras.append(scenery.attach_new_node(camera))
            tile = column / columns, (column + 1) / columns, row / rows, (row + 1) / rows
            self._buffer.make_display_region(*tile).set_camera(self.cameras[-1])

    def redraw(self) -> None:
        draw_once(self._buffer)


class LampShadows(_Atlas):
    def __init__(self, display: Viewport, scenery: p3d.NodePath, quality: Quality) -> None:
        lamps, pixels = quality.shadowed_lamps, quality.lamp_shadow_pixels
        super().__init__(display, "lamp shadows", scenery, len(_FACES), lamps, pixels)

    def aim(self, lamps: Sequence[tuple[p3d.Point3, float]]) -> None:
        """Draws the shadows of these lamps, each given as its position and its range."""
        for number, camera in enumerate(self.cameras):
            row, face = divmod(number, len(_FACES))
            camera.node().set_active(row < len(lamps))
            if row < len(lamps):
                camera.set_pos_hpr(lamps[row][0], _FACES[face])
                lens = camera.node().get_lens()
                lens.set_fov(*[2 * math.degrees(math.atan(LAMP_SPREAD))] * 2)
                lens.set_near_far(LAMP_NEAR, max(lamps[row][1], 2 * LAMP_NEAR))
        self.redraw()


class SunShadows(_Atlas):
    def __init__(self, display: Viewport, scenery: p3d.NodePath, pixels: int) -> None:
        super().__init__(display, "sun shadows", scenery, 1, 1, pixels)
        self._lens = p3d.OrthographicLens()
        self._lens.set_film_size(SUN_METRES, SUN_METRES)
        self._lens.set_near_far(0, _SUN_DEPTH)
        self.cameras[0].node().set_lens(self._lens)

    def aim(self, eye: p3d.Point3, to_sun: p3d.Vec3) -> p3d.Mat4:
        """Returns the matrix from the world into the map."""
        [camera] = self.cameras
        camera.set_pos(eye + to_sun * _SUN_DEPTH / 2)
        camera.look_at(eye)
        self.redraw()
        into_map = p3d.Mat4.scale_mat(0.5) * p3d.Mat4.translate_mat(0.5, 0.5, 0.5)
        return camera.get_transform().get_inverse().get_mat() * self._lens.get_projection_mat() * into_map
