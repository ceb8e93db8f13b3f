"""A window or an offscreen buffer, with a camera. There is no ShowBase, and so no global state."""

import re
import sys
from typing import Self

from panda3d import core as p3d
from PIL import Image

from waypoints.frontends.panda.eyes import Eyes, Mirror

SIZE = (1280, 720)
VERTICAL_FIELD_OF_VIEW = 62
_INTERFACE_DEGREES_IN_STEREO = (62, 55)
SEEN = p3d.BitMask32.bit(0)
"""The camera mask of the player's eye."""

# A driver is a module, then a pipe in it unless the module's default one is meant. Best first.
SOFTWARE = "p3tinydisplay TinyOffscreenGraphicsPipe"
_WINDOW_PIPES = ("pandagl", "p3tinydisplay")
# On Linux, offscreen OpenGL needs no display server.
_OFFSCREEN_PIPES = ("p3headlessgl" if sys.platform == "linux" else "pandagl", SOFTWARE)
_SAMPLES = 4
_SETTINGS = """
notify-level fatal
default-directnotify-level error
model-cache-dir
textures-power-2 none
text-encoding utf8
audio-library-name p3openal_audio
"""


class NoDisplay(OSError):
    pass


def _make_pipe(driver: str) -> p3d.GraphicsPipe | None:
    module, _, pipe = driver.partition(" ")
    selection = p3d.GraphicsPipeSelection.get_global_ptr()
    return selection.make_pipe(pipe, module) if pipe else selection.make_module_pipe(module)


def _frame_buffer(samples: int) -> p3d.FrameBufferProperties:
    wanted = p3d.FrameBufferProperties()
    wanted.set_rgba_bits(8, 8, 8, 0)
    wanted.set_rgb_color(True)
    wanted.set_depth_bits(24)
    wanted.set_multisamples(samples)
    return wanted


def _let_smoothing_be_turned_off(buffer: p3d.GraphicsOutput) -> None:
    """A new buffer turns it on unnoticed, and Panda3D turns off only what it has used, so draw a dot."""
    scene = p3d.NodePath("dot")
    scene.set_antialias(p3d.AntialiasAttrib.M_multisample)
    maker = p3d.CardMaker("dot")
    maker.set_frame(0, 0, 0, 0)
    scene.attach_new_node(maker.generate()).set_y(2)
    buffer.make_display_region().set_camera(scene.attach_new_node(p3d.Camera("dot")))


class Display:
    def __init__(self, flags: int, title: str, size: tuple[int, int], pipes: tuple[str, ...]) -> None:
        self.configure()
        self._engine = p3d.GraphicsEngine.get_global_ptr()
        self.host = self._open(flags, title, size, pipes, samples=_SAMPLES)
        renderer = self.host.get_gsg().get_driver_renderer()
        self.is_slow = bool(re.search("llvmpipe|softpipe|swiftshader|basic render", renderer, re.IGNORECASE))
        if self.is_slow and flags == p3d.GraphicsPipe.BF_require_window:
            # Software OpenGL pays for a window's samples even with anti-aliasing turned off.
            self._engine.remove_window(self.host)
            self.host = self._open(flags, title, size, pipes, samples=0)
        self.output = self.host
        self.eyes: Eyes | None = None
        self._mirror: Mirror | None = None
        self.has_shaders = self.host.get_gsg().get_supports_glsl()
        self._buffers: dict[str, p3d.GraphicsOutput] = {}
        self._screen = p3d.Texture("screen")
        if flags == p3d.GraphicsPipe.BF_refuse_window:
            # Only a frame buffer object can be anti-aliased offscreen.
            if self.has_shaders:
                self.output = self._buffer("screen", size, _frame_buffer(_SAMPLES), sort=-1)
            self.output.add_render_texture(self._screen, p3d.GraphicsOutput.RTM_copy_ram)
        self.lens = p3d.PerspectiveLens()
        self.lens.set_near_far(0.05, 2000)
        self.camera = p3d.NodePath(p3d.Camera("eye", self.lens))
        self.camera.node().set_camera_mask(SEEN)
        self._region = self.output.make_display_region()
        self._region.set_camera(self.camera)
        self._size = (0, 0)
        self.fit_lens()

    @staticmethod
    def configure() -> None:
        p3d.load_prc_file_data("waypoints", _SETTINGS)

    @classmethod
    def window(cls, title: str, size: tuple[int, int] = SIZE, *, keeps_time: bool = True) -> Self:
        """Unless it `keeps_time`, a frame does not wait for the monitor."""
        p3d.ConfigVariableBool("sync-video").set_value(keeps_time)
        return cls(p3d.GraphicsPipe.BF_require_window, title, size, _WINDOW_PIPES)

    @classmethod
    def offscreen(cls, size: tuple[int, int] = SIZE, pipes: tuple[str, ...] = _OFFSCREEN_PIPES) -> Self:
        return cls(p3d.GraphicsPipe.BF_refuse_window, "offscreen", size, pipes)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for output in (*self._buffers.values(), self.host):
            self._engine.remove_window(output)

    @property
    def size(self) -> tuple[int, int]:
        return self._size

    def fit_lens(self) -> bool:
        """Follow the window's shape. Returns whether it has changed."""
        size = max(self.output.get_x_size(), 1), max(self.output.get_y_size(), 1)
        if size == self._size:
            return False
        self._size = size
        if self.eyes:
            self.lens.set_fov(*_INTERFACE_DEGREES_IN_STEREO)
        else:
            self.lens.set_film_size(*size)
            self.lens.set_min_fov(VERTICAL_FIELD_OF_VIEW)
        return True

    def split(self, size: tuple[int, int] | None = None) -> None:
        """Draw for two eyes from now on. `lens` then only frames the interface.

        With a `size` they are drawn into a texture, and the window mirrors the left one.
        """
        self._region.set_active(False)
        if size:
            self.output = self._buffer("eyes", size, _frame_buffer(0 if self.is_slow else _SAMPLES), sort=-1)
            self.output.add_render_texture(self._screen, p3d.GraphicsOutput.RTM_bind_or_copy)
            self._mirror = Mirror(self.host, self._screen, size)
        self.eyes, self._size = Eyes(self.output, self.camera), (0, 0)
        self.fit_lens()

    def make_current(self) -> None:
        """Makes its OpenGL context this thread's, for calls that do not go through Panda3D."""
        self.render()  # Closing an earlier window takes effect in the next frame, and releases the context.
        self.render()

    def texture_name(self) -> int:
        """OpenGL's name for the texture that the eyes are drawn into."""
        gsg = self.host.get_gsg()
        return self._screen.prepare_now(0, gsg.get_prepared_objects(), gsg).get_native_id()

    def render(self) -> None:
        if self._mirror:
            self._mirror.fit()
        self._engine.render_frame()

    def render_window_only(self) -> None:
        """Keeps the window answering while the eyes need nothing drawn."""
        self.output.set_active(False)
        self.render()
        self.output.set_active(True)

    def picture(self) -> Image.Image:
        """Draw a frame offscreen, and return it."""
        self.render()
        return Image.frombytes(
            "RGB", self._size, bytes(self._screen.get_ram_image_as("RGB")), "raw", "RGB", 0, -1
        )

    def depth_buffer(self, name: str, width: int, height: int) -> tuple[p3d.GraphicsOutput, p3d.Texture]:
        """For shadows. It replaces any earlier one of that name."""
        wanted = p3d.FrameBufferProperties()
        wanted.set_depth_bits(24)
        buffer, texture = self._buffer(name, (width, height), wanted, sort=-10), p3d.Texture(name)
        buffer.add_render_texture(texture, p3d.GraphicsOutput.RTM_bind_or_copy, p3d.GraphicsOutput.RTP_depth)
        buffer.set_clear_color_active(False)
        buffer.set_one_shot(True)
        texture.set_minfilter(p3d.SamplerState.FT_shadow)
        texture.set_magfilter(p3d.SamplerState.FT_shadow)
        return buffer, texture

    def _buffer(
        self, name: str, size: tuple[int, int], wanted: p3d.FrameBufferProperties, sort: int
    ) -> p3d.GraphicsOutput:
        if name in self._buffers:
            self._engine.remove_window(self._buffers[name])
        shape, flags = p3d.WindowProperties(size=size), p3d.GraphicsPipe.BF_refuse_window
        buffer = self._engine.make_output(
            self._pipe, name, sort, wanted, shape, flags, self.host.get_gsg(), self.host
        )
        if buffer is None:
            raise NoDisplay("The graphics driver cannot make an offscreen buffer.")
        if wanted.multisamples:
            _let_smoothing_be_turned_off(buffer)
        self._buffers[name] = buffer
        return buffer

    def _open(
        self, flags: int, title: str, size: tuple[int, int], pipes: tuple[str, ...], samples: int
    ) -> p3d.GraphicsOutput:
        window = p3d.WindowProperties.get_default()
        window.set_size(*size)
        window.set_title(title)
        wanted = _frame_buffer(samples)
        wanted.set_back_buffers(int(flags == p3d.GraphicsPipe.BF_require_window))
        for name in pipes:
            pipe = _make_pipe(name)
            if pipe is not None and not pipe.is_valid() and flags == p3d.GraphicsPipe.BF_require_window:
                break  # The driver is there and the display is not, so no other driver will find one.
            if pipe is None or not pipe.is_valid():
                continue
            output = self._engine.make_output(
                pipe, name, 0, wanted, window, flags | p3d.GraphicsPipe.BF_fb_props_optional
            )
            self._engine.open_windows()
            if output is not None and output.is_valid():
                self._pipe = pipe  # The output does not keep its pipe alive.
                return output
        raise NoDisplay("Nothing here can draw pictures. On Debian or Ubuntu, install libegl1 and libgl1.")
