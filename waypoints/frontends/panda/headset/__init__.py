"""The front end of an OpenXR headset. Only this package imports `xr` and `OpenGL`, which are optional."""

import os
import sys

_NOT_PACKED = "This game was not packed for a headset. Its author can do that with --vr."
_NOT_INSTALLED = 'OpenXR support is not installed. In the project\'s folder, run: pip install ".[vr]"'


class NoHeadset(OSError):
    """OpenXR cannot be used, or can no longer be. Its message says what to do."""


def require_openxr() -> None:
    """Raises NoHeadset if OpenXR cannot be imported. Call it before importing this package's modules."""
    os.environ.setdefault("XR_LOADER_DEBUG", "none")  # Or the loader prints its own account of each failure.
    if sys.platform == "darwin":
        raise NoHeadset("macOS has no OpenXR runtime. Use Windows or Linux, or preview with --stereo.")
    try:
        import xr  # noqa: F401
    except ModuleNotFoundError:
        raise NoHeadset(_NOT_PACKED if hasattr(sys, "frozen") else _NOT_INSTALLED) from None
    except (ImportError, OSError, AttributeError, NotImplementedError) as error:
        message = f"OpenXR needs OpenGL, and could not load it ({error}). Install a graphics driver."
        raise NoHeadset(message) from None
