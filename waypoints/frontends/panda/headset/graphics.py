"""Shares Panda3D's OpenGL context with the OpenXR runtime, and hands it each finished picture."""

import ctypes
import sys
from typing import Any

import xr
from OpenGL import GL

from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.headset import NoHeadset
from waypoints.frontends.panda.headset.runtime import Runtime

# The picture is in sRGB already. These formats tell the compositor so, and the bytes are copied unchanged.
_FORMATS = (GL.GL_SRGB8_ALPHA8, GL.GL_SRGB8)
_KINDS_OF_ERROR = 8  # OpenGL keeps a separate flag for each kind of error.
_FRAME_BUFFERS = (
    (GL.GL_READ_FRAMEBUFFER, GL.GL_READ_FRAMEBUFFER_BINDING),
    (GL.GL_DRAW_FRAMEBUFFER, GL.GL_DRAW_FRAMEBUFFER_BINDING),
)


def binding(runtime: Runtime, display: Display) -> Any:
    """The graphics binding for `xrCreateSession`. Keep a reference to it until that call has returned."""
    needed = xr.get_opengl_graphics_requirements_khr(*runtime).min_api_version_supported
    gsg, least = display.host.get_gsg(), max((3, 0), (needed.major, needed.minor))
    if not display.has_shaders or (gsg.get_driver_version_major(), gsg.get_driver_version_minor()) < least:
        raise NoHeadset(f"OpenXR needs OpenGL {least[0]}.{least[1]} or later. Update your graphics driver.")
    display.make_current()
    if sys.platform == "win32":
        from OpenGL import WGL

        return xr.GraphicsBindingOpenGLWin32KHR(WGL.wglGetCurrentDC(), WGL.wglGetCurrentContext())
    from OpenGL import GLX

    server, context, number = GLX.glXGetCurrentDisplay(), GLX.glXGetCurrentContext(), ctypes.c_int()
    GLX.glXQueryContext(server, context, GLX.GLX_SCREEN, screen := ctypes.c_int())
    GLX.glXQueryContext(server, context, GLX.GLX_FBCONFIG_ID, number)
    wanted = (ctypes.c_int * 3)(GLX.GLX_FBCONFIG_ID, number.value, 0)
    config = GLX.glXChooseFBConfig(server, screen.value, wanted, ctypes.c_int())[0]
    GLX.glXGetFBConfigAttrib(server, config, GLX.GLX_VISUAL_ID, number)
    return xr.GraphicsBindingOpenGLXlibKHR(server, number.value, config, GLX.glXGetCurrentDrawable(), context)


def clear_errors() -> None:
    """SteamVR on Linux leaves an OpenGL error set after `xrEndFrame`. PyOpenGL would blame our next call."""
    for _ in range(_KINDS_OF_ERROR):
        if GL.glGetError() == GL.GL_NO_ERROR:
            return


class Swapchain:
    """One swapchain holds both eyes' pictures, side by side."""

    def __init__(self, runtime: Runtime, session: Any, display: Display) -> None:
        stereo = xr.ViewConfigurationType.PRIMARY_STEREO
        eye = xr.enumerate_view_configuration_views(*runtime, stereo)[0]
        widest = xr.get_system_properties(*runtime).graphics_properties.max_swapchain_image_width
        self._eye = min(eye.recommended_image_rect_width, widest // 2), eye.recommended_image_rect_height
        self._size = 2 * self._eye[0], self._eye[1]
        offered = list(xr.enumerate_swapchain_formats(session))
        if (format := next((found for found in _FORMATS if found in offered), None)) is None:
            raise NoHeadset(
                "This OpenXR runtime takes no sRGB pictures. Make another one the active runtime."
            )
        usage = xr.SwapchainUsageFlags.COLOR_ATTACHMENT_BIT | xr.SwapchainUsageFlags.TRANSFER_DST_BIT
        wanted = xr.SwapchainCreateInfo(
            usage_flags=usage,
            format=format,
            width=self._size[0],
            height=self._size[1],
            sample_count=1,
            face_count=1,
            array_size=1,
            mip_count=1,
        )
        self._handle = xr.create_swapchain(session, wanted)
        images = xr.enumerate_swapchain_images(self._handle, xr.SwapchainImageOpenGLKHR)
        self._images = [found.image for found in images]
        self._display = display
        display.split(self._size)
        self._frame_buffers = GL.glGenFramebuffers(2)

    def part(self, side: int) -> Any:
        area = xr.Rect2Di(xr.Offset2Di(side * self._eye[0], 0), xr.Extent2Di(*self._eye))
        return xr.SwapchainSubImage(self._handle, area)

    def fill(self) -> None:
        """Copies what the display has just drawn into the swapchain's next image."""
        image = self._images[xr.acquire_swapchain_image(self._handle, xr.SwapchainImageAcquireInfo())]
        xr.wait_swapchain_image(self._handle, xr.SwapchainImageWaitInfo(xr.INFINITE_DURATION))
        # Panda3D caches what it last bound and enabled, so that state is restored afterwards.
        before = [(target, GL.glGetIntegerv(name)) for target, name in _FRAME_BUFFERS]
        enabled = [name for name in (GL.GL_SCISSOR_TEST, GL.GL_FRAMEBUFFER_SRGB) if GL.glIsEnabled(name)]
        textures = (self._display.texture_name(), image)
        for (target, _), frame_buffer, texture in zip(
            _FRAME_BUFFERS, self._frame_buffers, textures, strict=True
        ):
            GL.glBindFramebuffer(target, frame_buffer)
            GL.glFramebufferTexture2D(target, GL.GL_COLOR_ATTACHMENT0, GL.GL_TEXTURE_2D, texture, 0)
        for name in enabled:
            GL.glDisable(name)
        GL.glBlitFramebuffer(0, 0, *self._size, 0, 0, *self._size, GL.GL_COLOR_BUFFER_BIT, GL.GL_NEAREST)
        for name in enabled:
            GL.glEnable(name)
        for target, frame_buffer in before:
            GL.glBindFramebuffer(target, frame_buffer)
        xr.release_swapchain_image(self._handle, xr.SwapchainImageReleaseInfo())
