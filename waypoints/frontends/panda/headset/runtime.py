"""Finds the OpenXR runtime and its headset, or says what is missing."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import xr

from waypoints.frontends.panda.headset import NoHeadset

_NO_RUNTIME = (
    "OpenXR found no runtime. Install your headset's software, such as SteamVR, Meta Quest Link or Monado,"
    " and make it the active OpenXR runtime in its settings. To preview without one, use --stereo."
)
_NOT_RUNNING = (
    "OpenXR's runtime is installed but does not answer. Start it, connect the headset, and try again."
)
_NO_OPENGL = (
    "This OpenXR runtime does not support OpenGL. Make one that does, such as SteamVR, the active runtime."
)
_NO_HEADSET = "OpenXR found no headset. Connect it, switch it on, and try again."


class Runtime(NamedTuple):
    instance: Any
    system: Any


@contextmanager
def open_runtime(title: str) -> Iterator[Runtime]:
    try:
        offered = {found.extension_name.decode() for found in xr.enumerate_instance_extension_properties()}
    except xr.XrException:
        raise NoHeadset(_NO_RUNTIME) from None
    if xr.KHR_OPENGL_ENABLE_EXTENSION_NAME not in offered:
        raise NoHeadset(_NO_OPENGL)
    wanted = [xr.KHR_OPENGL_ENABLE_EXTENSION_NAME, *offered & {xr.EXT_USER_PRESENCE_EXTENSION_NAME}]
    name = title.encode()[: xr.MAX_APPLICATION_NAME_SIZE - 1].decode(errors="ignore") or "waypoints"
    application = xr.ApplicationInfo(application_name=name, engine_name="panda3d-waypoints")
    settings = xr.InstanceCreateInfo(application_info=application, enabled_extension_names=wanted)
    try:
        instance = xr.create_instance(settings)
    except xr.XrException:
        raise NoHeadset(_NOT_RUNNING) from None
    try:
        try:
            system = xr.get_system(instance, xr.SystemGetInfo(xr.FormFactor.HEAD_MOUNTED_DISPLAY))
        except xr.XrException:
            raise NoHeadset(_NO_HEADSET) from None
        yield Runtime(instance, system)
    finally:
        with suppress(xr.XrException):  # The instance may already have been lost.
            xr.destroy_instance(instance)
