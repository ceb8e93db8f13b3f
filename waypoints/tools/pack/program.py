"""Builds a packed game's executable with Panda3D's `build_apps`. It runs `waypoints/cli/launcher.py`."""

import json
import shutil
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from waypoints.core.import_shadowing import HOME
from waypoints.tools.pack.platforms import Platform, run_python

_SETUP = "import json, setuptools, sys; setuptools.setup(**json.load(open(sys.argv[1], 'rb')))"
_PLUGINS = ["pandagl", "p3tinydisplay", "p3openal_audio"]
_NOT_FOR_PLAYERS = [
    *("antigravity", "distutils", "ensurepip", "lib2to3", "pydoc_data", "site", "test", "this", "venv"),
    *("curses", "idlelib", "readline", "tkinter", "_tkinter", "turtle", "turtledemo"),  # User interfaces.
    *("dbm", "sqlite3", "_sqlite3"),  # Databases.
]


def build_program(name: str, target: Platform, scratch: Path, *, plays_video: bool) -> Path:
    """Returns the folder that holds the executable."""
    options = {
        "platforms": [target.tag],
        "gui_apps": {name: str(HOME / "waypoints" / "cli" / "launcher.py")},
        "plugins": [*_PLUGINS, *["p3ffmpeg"] * plays_video],
        "include_modules": {"*": ["panda3d.core", "direct.stdpy.file", *_standard_library()]},
        "exclude_modules": {"*": ["waypoints", *(found for found in _NOT_FOR_PLAYERS if found != "site")]},
        "strip_docstrings": False,
        "prefer_discrete_gpu": target.system == "win32",  # Headsets are plugged into that GPU.
        # On Windows and macOS, a program with a window has no terminal to print to.
        "log_filename": None if target.system == "linux" else f"$USER_APPDATA/panda3d-waypoints/{name}.log",
        # Otherwise `build_apps` would also fetch from Panda3D's own package index.
        "use_optimized_wheels": False,
        "pypi_extra_indexes": [],
    }
    setup = {"name": name, "packages": [], "script_args": ["build_apps"], "options": {"build_apps": options}}
    (scratch / "setup.json").write_text(json.dumps(setup), "utf-8")
    (scratch / "requirements.txt").write_text(f"panda3d=={version('panda3d')}", "utf-8")
    run_python("build the program", "-c", _SETUP, "setup.json", folder=scratch)
    built = scratch / "build" / target.tag
    if target.tag == "linux_aarch64":
        # Panda3D's `_ctypes` needs a libffi that it does not bring, and that no current system has.
        for module in Path(sysconfig.get_config_var("DESTSHARED")).glob("_ctypes.*.so"):
            shutil.copyfile(module, built / "_ctypes.so")
    return built


def _standard_library() -> Iterator[str]:
    """The modules to include. Plug-ins and libraries may import any, and `build_apps` cannot see which."""
    home = Path(sysconfig.get_path("stdlib"))
    for top in sorted(name for name in sys.stdlib_module_names - {*_NOT_FOR_PLAYERS} if name[0] != "_"):
        for file in sorted([*home.glob(f"{top}.py"), *home.glob(f"{top}/**/*.py")]):
            parts = file.relative_to(home).with_suffix("").parts
            if not {"__main__", "test", "tests"} & set(parts):
                yield ".".join(parts).removesuffix(".__init__")
