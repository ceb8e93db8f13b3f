"""Captures the view from the player's waypoint in a cube map, with the distance to each pixel.

The player only ever stands there, so this one capture gives both eyes their reflections, the shading in
corners and the bloom. It is drawn again only after a change in the scene.
"""

from functools import cache

from panda3d import core as p3d

from waypoints.core.geometry import Point
from waypoints.frontends.panda import meshes
from waypoints.frontends.panda.picking import let_rays_through
from waypoints.frontends.panda.quality import Quality
from waypoints.frontends.panda.scene.shaders import shader
from waypoints.frontends.panda.viewport import CASTS_SHADOWS, REFLECTED, Viewport, draw_once

# Where each face looks, and which way is up in it, as OpenGL lays a cube out.
_FACES = (
    ((1, 0, 0), (0, -1, 0)),
    ((-1, 0, 0), (0, -1, 0)),
    ((0, 1, 0), (0, 0, 1)),
    ((0, -1, 0), (0, 0, -1)),
    ((0, 0, 1), (0, -1, 0)),
    ((0, 0, -1), (0, -1, 0)),
)
_BLOOM_PIXELS = 128
_FIRST_SORT = -8  # After the shadows.
_OVERRIDING = 100


class _Cube:
    """Six cameras that draw a scene into a cube map."""

    def __init__(self, display: Viewport, name: str, scene: p3d.NodePath, pixels: int, sort: int) -> None:
        self._buffer, self.texture = display.cube_buffer(name, pixels, sort)
        self.rig, self.cameras, self.regions = scene.attach_new_node(name), [], []
        lens = p3d.PerspectiveLens(90, 90)
        lens.set_near_far(0.05, 2000)
        for page, (ahead, up) in enumerate(_FACES):
            self.cameras.append(camera := p3d.Camera(name, lens))
            camera.set_scene(scene)
            camera.set_camera_mask(REFLECTED)
            (holder := self.rig.attach_new_node(camera)).look_at(p3d.Point3(*ahead), p3d.Vec3(*up))
            self.regions.append(region := self._buffer.make_display_region())
            region.set_target_tex_page(page)
            region.set_camera(holder)
            region.set_clear_color_active(True)
            region.set_clear_depth_active(True)

    def redraw(self) -> None:
        draw_once(self._buffer)


class Probe:
    def __init__(
        self, display: Viewport, surroundings: p3d.NodePath, head: p3d.NodePath, quality: Quality
    ) -> None:
        self._cube = cube = _Cube(display, "probe", surroundings, quality.probe_pixels, sort=_FIRST_SORT)
        # A cube cannot be read while it is drawn into, so a black one stands in. Blending is off, since alpha
        # holds the distance.
        capturing = p3d.NodePath("capturing")
        capturing.set_shader_input("is_capturing", 1, priority=_OVERRIDING)
        for name in ("probe", "occlusion"):
            capturing.set_shader_input(name, _black_cube(), priority=_OVERRIDING)
        capturing.set_transparency(p3d.TransparencyAttrib.M_none, _OVERRIDING)
        capturing.set_attrib(p3d.AlphaTestAttrib.make(p3d.RenderAttrib.M_none, 0), _OVERRIDING)
        for camera in cube.cameras:
            camera.set_initial_state(capturing.get_state())
        self._at = p3d.PTA_LVecBase3f.empty_array(1)
        surroundings.set_shader_inputs(probe=cube.texture, probe_at=self._at, is_capturing=0)
        self._cubes = [cube]
        if quality.fine_detail:
            occlusion = self._filter(display, "occlusion", cube.texture, quality.probe_pixels)
            occlusion.set_minfilter(p3d.SamplerState.FT_linear)
            surroundings.set_shader_input("occlusion", occlusion)
            self._add_bloom(display, head)

    def capture(self, eye: p3d.Point3, sky: Point) -> None:
        self._cube.rig.set_pos(eye)
        self._at[0] = eye
        for region in self._cube.regions:
            region.set_clear_color((*sky, 1))
        for cube in self._cubes:
            cube.redraw()

    def _filter(self, display: Viewport, fragment: str, source: p3d.Texture, pixels: int) -> p3d.Texture:
        """Returns a cube map that this fragment shader draws from `source`, after each capture."""
        _box_round(scene := p3d.NodePath(fragment), fragment, source, pixels)
        self._cubes.append(_Cube(display, fragment, scene, pixels, _FIRST_SORT + len(self._cubes)))
        return self._cubes[-1].texture

    def _add_bloom(self, display: Viewport, head: p3d.NodePath) -> None:
        glow = self._filter(display, "bloom_source", self._cube.texture, _BLOOM_PIXELS)
        blurred = self._filter(display, "bloom_blur", glow, _BLOOM_PIXELS)
        veil, blend = _box_round(head, "bloom", blurred), p3d.ColorBlendAttrib
        veil.set_shader_input("probe_at", self._at)
        veil.set_attrib(blend.make(blend.M_add, blend.O_one_minus_fbuffer_color, blend.O_one))
        veil.set_bin("fixed", 0)  # After the scenery, and before the fades and the interface.
        veil.hide(CASTS_SHADOWS | REFLECTED)


def _box_round(parent: p3d.NodePath, fragment: str, source: p3d.Texture, pixels: int = 0) -> p3d.NodePath:
    box = parent.attach_new_node(fragment)
    meshes.shape("box").reparent_to(box)
    let_rays_through(box)
    box.set_attrib(p3d.CullFaceAttrib.make_reverse())
    box.set_depth_test(False)
    box.set_depth_write(False)
    box.set_shader(shader("around", fragment, PIXELS=float(pixels)))
    box.set_shader_input("source", source)
    return box


@cache
def _black_cube() -> p3d.Texture:
    texture = p3d.Texture("black cube")
    texture.setup_cube_map(1, p3d.Texture.T_unsigned_byte, p3d.Texture.F_rgba8)
    texture.set_clear_color((0, 0, 0, 1))
    return texture
