"""A window or an offscreen buffer, with a camera. There is no ShowBase, and so no global state."""

import sys
from pathlib import Path
from typing import Self

from panda3d import core as p3d

SIZE = (1280, 720)
VERTICAL_FIELD_OF_VIEW = 62

# A driver is a module, then a pipe in it unless the module's default one is meant. Best first.
SOFTWARE = "p3tinydisplay TinyOffscreenGraphicsPipe"
_WINDOW_PIPES = ("pandagl", "p3tinydisplay")
# On Linux, offscreen OpenGL needs no display server.
_OFFSCREEN_PIPES = ("p3headlessgl" if sys.platform == "linux" else "pandagl", SOFTWARE)
_SETTINGS = """
notify-level fatal
default-directnotify-level error
model-cache-dir
textures-power-2 none
text-encoding utf8
"""


class NoDisplay(OSError):
    pass


def _make_pipe(driver: str) -> p3d.GraphicsPipe | None:
    module, _, pipe = driver.partition(" ")
    selection = p3d.GraphicsPipeSelection.get_global_ptr()
    return selection.make_pipe(pipe, module) if pipe else selection.make_module_pipe(module)


class Display:
    def __init__(self, flags: int, title: str, pipes: tuple[str, ...]) -> None:
        p3d.load_prc_file_data("waypoints", _SETTINGS)
        self._engine = p3d.GraphicsEngine.get_global_ptr()
        self.output = self._open(flags, title, pipes)
        self.has_shaders = self.output.get_gsg().get_supports_glsl()
        self.lens = p3d.PerspectiveLens()
        self.lens.set_near_far(0.05, 2000)
        self.camera = p3d.NodePath(p3d.Camera("eye", self.lens))
        self.output.make_display_region().set_camera(self.camera)
        self._size = (0, 0)
        self.fit_lens()

    @classmethod
    def window(cls, title: str) -> Self:
        return cls(p3d.GraphicsPipe.BF_require_window, title, _WINDOW_PIPES)

    @classmethod
    def offscreen(cls, pipes: tuple[str, ...] = _OFFSCREEN_PIPES) -> Self:
        return cls(p3d.GraphicsPipe.BF_refuse_window, "offscreen", pipes)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._engine.remove_window(self.output)

    @property
    def size(self) -> tuple[int, int]:
        return self._size

    def fit_lens(self) -> bool:
        """Follow the window's shape. Returns whether it has changed."""
        size = max(self.output.get_x_size(), 1), max(self.output.get_y_size(), 1)
        if size == self._size:
            return False
        self._size = size
        self.lens.set_film_size(*size)
        self.lens.set_min_fov(VERTICAL_FIELD_OF_VIEW)
        return True

    def render(self) -> None:
        self._engine.render_frame()

    def picture(self) -> p3d.PNMImage:
        image = p3d.PNMImage()
        for _ in range(2):  # The second frame brings the first to the front.
            self.render()
        self.output.get_screenshot(image)
        image.remove_alpha()
        return image

    def save_picture(self, path: Path) -> None:
        stream = p3d.StringStream()
        self.picture().write(stream, "picture.png")
        path.write_bytes(stream.get_data())

    def _open(self, flags: int, title: str, pipes: tuple[str, ...]) -> p3d.GraphicsOutput:
        window = p3d.WindowProperties.get_default()
        window.set_size(*SIZE)
        window.set_title(title)
        wanted = p3d.FrameBufferProperties()
        wanted.set_rgba_bits(8, 8, 8, 0)
        wanted.set_rgb_color(True)
        wanted.set_depth_bits(24)
        wanted.set_multisamples(4)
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
