"""Keeps a picture of the scenery all round the eye, so that looking round costs little with no graphics card.

On a flat screen the eye only turns. The picture is a cube of tiles, each drawn when it is first needed. Any
change in the scenery discards every tile, and the scenery is drawn in the ordinary way until it is still
again.
"""

import math
from itertools import product
from typing import NamedTuple

from panda3d import core as p3d

from waypoints.core.geometry import Point
from waypoints.frontends.panda.picking import let_rays_through
from waypoints.frontends.panda.scene.shaders import shader
from waypoints.frontends.panda.viewport import CACHED, SEEN, Viewport

_FACES = (0, 0), (90, 0), (180, 0), (270, 0), (0, 90), (0, -90)
_COLUMNS, _ROWS, _TILES_A_SIDE = 3, 2, 4
_LARGEST_FACE = 2048
_MOST_TILES_A_FRAME = 6
# Each face reaches a little past its edge, so that no pixel is blended with another face's.
_SPREAD = 1.005


class _Tile(NamedTuple):
    region: p3d.DisplayRegion
    corners: list[p3d.LVecBase3f]
    """Directions from the eye."""


class ViewCache:
    def __init__(self, viewport: Viewport, root: p3d.NodePath, surroundings: p3d.NodePath) -> None:
        self._viewport, self._surroundings = viewport, surroundings
        self._cameras, self._cube = (
            surroundings.attach_new_node("cache cameras"),
            root.attach_new_node("cached view"),
        )
        self._cube.set_bin("background", 1)
        self._cube.set_attrib(p3d.DepthTestAttrib.make(p3d.RenderAttrib.M_always))
        self._cube.set_shader(
            shader("cached_view", "cached_view", NEAR=viewport.lens.near, FAR=viewport.lens.far)
        )
        self._cube.hide()
        self._buffer: p3d.GraphicsOutput | None = None
        self._tiles: list[_Tile] = []
        self._missing: list[_Tile] = []
        self._drawing: list[_Tile] = []
        self._pixels = 0
        self._pose = p3d.TransformState.make_identity()

    def update(self, sky: Point, *, is_still: bool) -> None:
        """Call it before each frame is drawn."""
        viewport, before = self._viewport, self._pose
        self._pose = viewport.camera.get_transform(self._surroundings)
        is_still &= self._pose.get_pos() == before.get_pos()
        if self._buffer and self._buffer.is_active():  # No frame has been drawn since the last call.
            self._missing += self._drawing
        for tile in self._drawing:
            tile.region.set_active(False)
        self._drawing, is_shown = [], False
        if not is_still:
            self._missing = list(self._tiles)
        elif viewport.zoom == 1:
            self._fit()
            needed = self._in_view(self._missing)
            ahead, has_turned = self._pose.get_quat().get_forward(), self._pose.get_mat() != before.get_mat()
            spare = (
                [] if has_turned else sorted(self._missing, key=lambda tile: -ahead.dot(tile.corners[0]))[:1]
            )
            self._drawing, is_shown = (
                needed[:_MOST_TILES_A_FRAME] or spare,
                len(needed) <= _MOST_TILES_A_FRAME,
            )
        self._draw(sky)
        (self._cube.show if is_shown else self._cube.hide)()
        self._surroundings.hide(SEEN) if is_shown else self._surroundings.show(SEEN)

    def _draw(self, sky: Point) -> None:
        for node in (self._cameras, self._cube):
            node.set_pos(self._pose.get_pos())
        for tile in self._drawing:
            tile.region.set_clear_color((*sky, 1))
            tile.region.set_active(True)
        self._missing = [tile for tile in self._missing if not tile.region.is_active()]
        if self._buffer:
            self._buffer.set_active(bool(self._drawing))
            self._buffer.set_one_shot(True)

    def _in_view(self, tiles: list[_Tile]) -> list[_Tile]:
        """The tiles that may be in view: all but those more than a degree beyond one edge of the view."""
        across, up = (math.radians(angle / 2 + 1) for angle in self._viewport.lens.get_fov())
        turn = self._pose.get_quat()
        inwards = [turn.xform(p3d.Vec3(side * math.cos(across), math.sin(across), 0)) for side in (1, -1)]
        inwards += [turn.xform(p3d.Vec3(0, math.sin(up), side * math.cos(up))) for side in (1, -1)]
        return [tile for tile in tiles if all(max(map(edge.dot, tile.corners)) > 0 for edge in inwards)]

    def _fit(self) -> None:
        """Sizes the cube, so that a pixel in the middle of a face matches one in the middle of the window."""
        viewport = self._viewport
        wanted = viewport.size[0] / math.tan(math.radians(viewport.lens.get_hfov() / 2))
        pixels = (
            int(min(wanted, _LARGEST_FACE, viewport.largest_texture / _COLUMNS) / _TILES_A_SIDE + 0.5)
            * _TILES_A_SIDE
        )
        if (pixels := max(pixels, _TILES_A_SIDE)) == self._pixels:
            return
        self._pixels = pixels
        self._buffer, colors, depths = viewport.picture_buffer(
            "cached view", _COLUMNS * pixels, _ROWS * pixels
        )
        self._cube.set_shader_inputs(colors=colors, depths=depths)
        for node in (self._cameras, self._cube):
            node.node().remove_all_children()
        self._tiles = []
        for number, turn in enumerate(_FACES):
            row, column = divmod(number, _COLUMNS)
            self._add_card(turn, column, row)
            for x, y in product(range(_TILES_A_SIDE), repeat=2):
                self._tiles.append(self._tile(turn, column * _TILES_A_SIDE + x, row * _TILES_A_SIDE + y))
        self._missing = list(self._tiles)

    def _add_card(self, turn: tuple[int, int], column: int, row: int) -> None:
        maker, inset = p3d.CardMaker("face"), (1 - 1 / _SPREAD) / 2
        maker.set_frame((-1, 1, -1), (1, 1, -1), (1, 1, 1), (-1, 1, 1))
        maker.set_uv_range(
            p3d.Point2((column + inset) / _COLUMNS, (row + inset) / _ROWS),
            p3d.Point2((column + 1 - inset) / _COLUMNS, (row + 1 - inset) / _ROWS),
        )
        self._cube.attach_new_node(maker.generate()).set_hpr(*turn, 0)
        let_rays_through(self._cube)

    def _tile(self, turn: tuple[int, int], column: int, row: int) -> _Tile:
        assert self._buffer is not None
        side, lens = 2 * _SPREAD / _TILES_A_SIDE, p3d.PerspectiveLens()
        left, bottom = (at % _TILES_A_SIDE * side - _SPREAD for at in (column, row))
        lens.set_film_size(side, side)
        lens.set_focal_length(1)
        lens.set_film_offset(left + side / 2, bottom + side / 2)
        lens.set_near_far(self._viewport.lens.near, self._viewport.lens.far)
        camera, plain = p3d.Camera("tile", lens), p3d.NodePath("plain")
        camera.set_scene(self._surroundings)
        camera.set_camera_mask(CACHED)
        # What is pointed at is drawn again on top, so that the pointer never spoils the cache.
        plain.set_shader_input("highlight", 0, priority=100)
        plain.set_antialias(p3d.AntialiasAttrib.M_none)
        camera.set_initial_state(plain.get_state())
        (holder := self._cameras.attach_new_node(camera)).set_hpr(*turn, 0)
        columns, rows = _COLUMNS * _TILES_A_SIDE, _ROWS * _TILES_A_SIDE
        region = self._buffer.make_display_region(
            column / columns, (column + 1) / columns, row / rows, (row + 1) / rows
        )
        region.set_camera(holder)
        region.set_clear_color_active(True)
        region.set_clear_depth_active(True)
        region.set_active(False)
        corners = product((left, left + side), (bottom, bottom + side))
        return _Tile(region, [holder.get_quat().xform(p3d.Vec3(x, 1, z).normalized()) for x, z in corners])
