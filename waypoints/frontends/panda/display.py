"""Opens a window or an offscreen buffer, with a camera. It uses no ShowBase, and so no global state."""

import sys
from typing import Self

from panda3d import core as p3d
from PIL import Image

from waypoints.frontends.panda.eyes import Eyes, Mirror
from waypoints.frontends.panda.viewport import SEEN, NoDisplay, Viewport, is_software

SIZE = (1280, 720)

# Each driver is a module's name, followed by a pipe's name unless its default pipe is meant. The best driver
# is first.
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


def _draw_a_dot(buffer: p3d.GraphicsOutput, sort: int) -> None:
    """Draws an invisible, multisampled dot in a new region that covers the buffer. See `_color_buffer`."""
    scene = p3d.NodePath("dot")
    scene.set_antialias(p3d.AntialiasAttrib.M_multisample)
    maker = p3d.CardMaker("dot")
    maker.set_frame(0, 0, 0, 0)
    scene.attach_new_node(maker.generate()).set_y(2)
    region = buffer.make_display_region()
    region.set_sort(sort)
    region.set_camera(scene.attach_new_node(p3d.Camera("dot")))


class Display(Viewport):
    def __init__(self, flags: int, title: str, size: tuple[int, int], pipes: tuple[str, ...]) -> None:
        self.configure()
        self._engine = p3d.GraphicsEngine.get_global_ptr()
        host = self._open(flags, title, size, pipes, samples=_SAMPLES)
        if is_software(host) and flags == p3d.GraphicsPipe.BF_require_window:
            # Software OpenGL pays for a window's samples even with anti-aliasing turned off.
            self._engine.remove_window(host)
            host = self._open(flags, title, size, pipes, samples=0)
        super().__init__(host)
        self._size_in_a_window: tuple[int, int] | None = None
        self._mirror: Mirror | None = None
        self._screen = p3d.Texture("screen")
        if flags == p3d.GraphicsPipe.BF_refuse_window:
            # Only a frame buffer object can be anti-aliased offscreen.
            if self.has_shaders:
                self.output = self._color_buffer("screen", size, _SAMPLES)
            self.output.add_render_texture(self._screen, p3d.GraphicsOutput.RTM_copy_ram)
        self.camera = p3d.NodePath(p3d.Camera("eye", self.lens))
        self.camera.node().set_camera_mask(SEEN)
        self._region = self.output.make_display_region()
        self._region.set_camera(self.camera)
        self.fit_lens()

    @staticmethod
    def configure() -> None:
        p3d.load_prc_file_data("waypoints", _SETTINGS)

    @classmethod
    def window(cls, title: str, size: tuple[int, int] = SIZE, *, keeps_time: bool = True) -> Self:
        """With `keeps_time`, each frame waits for the monitor's refresh."""
        p3d.ConfigVariableBool("sync-video").set_value(keeps_time)
        return cls(p3d.GraphicsPipe.BF_require_window, title, size, _WINDOW_PIPES)

    @classmethod
    def offscreen(cls, size: tuple[int, int] = SIZE, pipes: tuple[str, ...] = _OFFSCREEN_PIPES) -> Self:
        return cls(p3d.GraphicsPipe.BF_refuse_window, "offscreen", size, pipes)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close_buffers()
        self._engine.remove_window(self.host)

    def split(self, size: tuple[int, int] | None = None) -> None:
        """Draw for two eyes from now on. `lens` then only frames the interface.

        With a `size`, the eyes are drawn into a texture, and the window mirrors the left eye.
        """
        self._region.set_active(False)
        if size:
            self.output = self._color_buffer("eyes", size, 0 if self.is_slow else _SAMPLES)
            self.output.add_render_texture(self._screen, p3d.GraphicsOutput.RTM_bind_or_copy)
            self._mirror = Mirror(self.host, self._screen, size)
        self.eyes, self.size = Eyes(self.output, self.camera), (0, 0)
        self.fit_lens()

    def set_full_screen(self, is_wanted: bool) -> None:
        """Full screen uses the desktop's resolution. Leaving it restores the window's earlier size."""
        if is_wanted == (self._size_in_a_window is not None):
            return
        assert isinstance(self.host, p3d.GraphicsWindow)
        desktop = self._pipe.get_display_width(), self._pipe.get_display_height()
        size, self._size_in_a_window = self._size_in_a_window or desktop, self.size if is_wanted else None
        self.host.request_properties(p3d.WindowProperties(fullscreen=is_wanted, size=size))

    def make_current(self) -> None:
        """Makes the OpenGL context current on this thread, for calls that do not go through Panda3D."""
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
        """Keeps the window responsive while nothing needs to be drawn for the eyes."""
        self.output.set_active(False)
        self.render()
        self.output.set_active(True)

    def picture(self) -> Image.Image:
        """Draw a frame offscreen, and return it."""
        self.render()
        pixels = bytes(self._screen.get_ram_image_as("RGB"))
        return Image.frombytes("RGB", self.size, pixels, "raw", "RGB", 0, -1)

    def _color_buffer(self, name: str, size: tuple[int, int], samples: int) -> p3d.GraphicsOutput:
        buffer = self._buffer(name, size, _frame_buffer(samples), sort=-1)
        if samples:
            # A new buffer enables multisampling, and Panda3D disables it only after using it.
            _draw_a_dot(buffer, sort=-1)
            # Samples are resolved only inside the region that is drawn last, which would be one eye's.
            _draw_a_dot(buffer, sort=1)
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
            options = flags | p3d.GraphicsPipe.BF_fb_props_optional
            output = self._engine.make_output(pipe, name, 0, wanted, window, options)
            self._engine.open_windows()
            if output is not None and output.is_valid():
                self._pipe = pipe  # The output does not keep its pipe alive.
                return output
        raise NoDisplay("Nothing here can draw pictures. On Debian or Ubuntu, install libegl1 and libgl1.")
