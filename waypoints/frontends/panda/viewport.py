"""The base class of anything to draw in.

`Display` opens a window or a buffer of its own, and `attach` borrows its host's window.
"""

import math

from panda3d import core as p3d

from waypoints.core.geometry import Point
from waypoints.frontends.panda.eyes import Eyes

VERTICAL_FIELD_OF_VIEW = 62
_INTERFACE_DEGREES_IN_STEREO = (62, 55)
SEEN = p3d.BitMask32.bit(0)
"""The camera mask of the player's eye."""
CASTS_SHADOWS = p3d.BitMask32.bit(1)
"""The camera mask of shadows. Light passes through a node that is hidden from it."""
REFLECTED = p3d.BitMask32.bit(2)
"""The camera mask of the probe. A node hidden from it has no reflection, corner shading or bloom."""
CACHED = p3d.BitMask32.bit(3)
"""The camera mask of the cached view."""
OUR_CAMERAS = SEEN | CASTS_SHADOWS | REFLECTED | CACHED


def draw_afresh(node: p3d.NodePath) -> None:
    """Keeps a node out of the cached view, and has it drawn on top of that view in each frame."""
    node.hide(CACHED)
    node.show_through(SEEN)


def draw_once(buffer: p3d.GraphicsOutput) -> None:
    """Has the buffer drawn in the next frame, and not in those after it."""
    buffer.set_active(True)
    buffer.set_one_shot(True)


class NoDisplay(OSError):
    pass


def is_software(output: p3d.GraphicsOutput) -> bool:
    driver = output.get_gsg().get_driver_renderer().lower()
    return any(name in driver for name in ("llvmpipe", "softpipe", "swiftshader", "basic render"))


class Viewport:
    camera: "p3d.NodePath[p3d.Camera]"

    def __init__(self, host: p3d.GraphicsOutput) -> None:
        self.host = self.output = host
        self.is_slow = is_software(host)
        self.has_shaders = host.get_gsg().get_supports_glsl()
        self.largest_texture = host.get_gsg().get_max_texture_dimension()
        self.may_cache_the_view = False
        """Whether drawing is slow enough to be worth caching, and only the game changes the scenery."""
        self.zoom = 1.0
        """The magnification. It has no effect in stereo."""
        self._fitted_zoom = 1.0
        self.eyes: Eyes | None = None
        self.lens = p3d.PerspectiveLens()
        self.lens.set_near_far(0.05, 2000)
        self.size = (0, 0)
        self._buffers: dict[str, p3d.GraphicsOutput] = {}

    def show(self, root: p3d.NodePath, head: p3d.NodePath) -> None:
        """Draw this scene from now on, as seen from the head."""
        self.camera.reparent_to(head)

    def set_sky(self, color: Point) -> None:
        self.output.set_clear_color((*color, 1))

    def fit_lens(self) -> bool:
        """Follow the window's shape and the zoom. Returns whether either has changed."""
        size = max(self.output.get_x_size(), 1), max(self.output.get_y_size(), 1)
        if (size, self.zoom) == (self.size, self._fitted_zoom):
            return False
        self.size, self._fitted_zoom = size, self.zoom
        if self.eyes:
            self.lens.set_fov(*_INTERFACE_DEGREES_IN_STEREO)
        else:
            self.lens.set_film_size(*size)
            half_view = math.tan(math.radians(VERTICAL_FIELD_OF_VIEW / 2)) / self.zoom
            self.lens.set_min_fov(2 * math.degrees(math.atan(half_view)))
        return True

    def depth_buffer(self, name: str, width: int, height: int) -> tuple[p3d.GraphicsOutput, p3d.Texture]:
        """A buffer for shadows. It replaces any earlier buffer of that name."""
        wanted = p3d.FrameBufferProperties()
        wanted.set_depth_bits(24)
        buffer, texture = self._buffer(name, (width, height), wanted, sort=-10), p3d.Texture(name)
        texture.set_auto_texture_scale(p3d.ATS_none)
        buffer.add_render_texture(texture, p3d.GraphicsOutput.RTM_bind_or_copy, p3d.GraphicsOutput.RTP_depth)
        buffer.set_clear_color_active(False)
        buffer.set_one_shot(True)
        texture.set_minfilter(p3d.SamplerState.FT_shadow)
        texture.set_magfilter(p3d.SamplerState.FT_shadow)
        return buffer, texture

    def picture_buffer(
        self, name: str, width: int, height: int
    ) -> tuple[p3d.GraphicsOutput, p3d.Texture, p3d.Texture]:
        """A buffer with its colour and depth textures, which keep their contents from frame to frame."""
        wanted, textures = p3d.FrameBufferProperties(), (p3d.Texture(name), p3d.Texture(f"{name} depths"))
        wanted.set_rgba_bits(8, 8, 8, 8)
        wanted.set_depth_bits(24)
        buffer = self._buffer(name, (width, height), wanted, sort=-2)
        for texture in textures:
            texture.set_auto_texture_scale(p3d.ATS_none)
            texture.set_wrap_u(p3d.SamplerState.WM_clamp)
            texture.set_wrap_v(p3d.SamplerState.WM_clamp)
        buffer.add_render_texture(textures[0], buffer.RTM_bind_or_copy, buffer.RTP_color)
        buffer.add_render_texture(textures[1], buffer.RTM_bind_or_copy, buffer.RTP_depth)
        textures[1].set_minfilter(p3d.SamplerState.FT_nearest)
        textures[1].set_magfilter(p3d.SamplerState.FT_nearest)
        buffer.disable_clears()
        return buffer, *textures

    def cube_buffer(self, name: str, pixels: int, sort: int) -> tuple[p3d.GraphicsOutput, p3d.Texture]:
        """A cube map whose colours can be brighter than white. It replaces any buffer of that name."""
        wanted = p3d.FrameBufferProperties()
        wanted.set_rgba_bits(16, 16, 16, 16)
        wanted.set_float_color(True)
        wanted.set_depth_bits(24)
        buffer, texture = self._buffer(name, (pixels, pixels), wanted, sort), p3d.Texture(name)
        texture.setup_cube_map(pixels, p3d.Texture.T_half_float, p3d.Texture.F_rgba16)
        texture.set_minfilter(p3d.SamplerState.FT_linear_mipmap_linear)
        texture.set_wrap_u(p3d.SamplerState.WM_clamp)
        texture.set_wrap_v(p3d.SamplerState.WM_clamp)
        buffer.add_render_texture(texture, p3d.GraphicsOutput.RTM_bind_or_copy)
        buffer.disable_clears()
        buffer.set_one_shot(True)
        return buffer, texture

    def close_buffers(self) -> None:
        while self._buffers:
            self.host.get_engine().remove_window(self._buffers.popitem()[1])

    def _buffer(
        self, name: str, size: tuple[int, int], wanted: p3d.FrameBufferProperties, sort: int
    ) -> p3d.GraphicsOutput:
        if name in self._buffers:
            self.host.get_engine().remove_window(self._buffers[name])
        shape, flags = p3d.WindowProperties(size=size), p3d.GraphicsPipe.BF_refuse_window
        buffer = self.host.get_engine().make_output(
            self.host.get_pipe(), name, sort, wanted, shape, flags, self.host.get_gsg(), self.host
        )
        if buffer is None:
            raise NoDisplay("The graphics driver cannot make an offscreen buffer.")
        self._buffers[name] = buffer
        return buffer
