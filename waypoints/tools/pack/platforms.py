"""Lists the operating systems that a game can be packed for, and runs pip and `build_apps` for packing."""

import platform
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple


class Platform(NamedTuple):
    tag: str
    """The platform's name in `build_apps`."""
    other_tags: tuple[str, ...]
    """The tags of other wheels that also run there."""
    markers: dict[str, str]

    @property
    def system(self) -> str:
        return self.markers["sys_platform"]


def _linux(machine: str) -> Platform:
    tags = (f"manylinux2014_{machine}", *(f"manylinux_2_{glibc}_{machine}" for glibc in range(17, 29)))
    return Platform(f"linux_{machine}", tags, {"sys_platform": "linux", "platform_system": "Linux"})


PLATFORMS = {
    "windows": Platform("win_amd64", (), {"sys_platform": "win32", "platform_system": "Windows"}),
    # An Intel build, which Apple silicon runs through Rosetta. An ARM build would have to be signed, which
    # packing cannot do.
    "macos": Platform("macosx_10_15_x86_64", (), {"sys_platform": "darwin", "platform_system": "Darwin"}),
    "linux": _linux("x86_64"),
}
if (sys.platform, platform.machine()) == ("linux", "aarch64"):
    # Only offered on ARM Linux, since on any other system `build_apps` misses this platform's modules.
    PLATFORMS["linux-arm"] = _linux("aarch64")


def this_platform() -> str:
    return [name for name, found in PLATFORMS.items() if found.system == sys.platform][-1]


def run_python(doing: str, *arguments: str | Path, folder: Path) -> None:
    result = subprocess.run(
        [sys.executable, "-P", *arguments], cwd=folder, capture_output=True, errors="replace", check=False
    )
    if result.returncode:
        errors = [line for line in result.stderr.splitlines() if line.lower().startswith("error")]
        cause = "\n".join(errors or result.stderr.splitlines()[-1:])
        raise OSError(f"Could not {doing}. Packing needs to reach PyPI, as pip does.\n{cause}")
