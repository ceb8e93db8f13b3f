"""Installs this framework and its dependencies into a packed game, for the target's operating system.

Each dependency is fetched in the version that the author tested with, wherever the target allows it.
"""

import compileall
import py_compile
import shutil
import sys
from contextlib import suppress
from importlib import metadata
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from waypoints.core.import_shadowing import HOME
from waypoints.tools.pack.platforms import Platform, run_python

_OURS = "panda3d-waypoints"
# Panda3D is in the program. The others serve only an author's tools.
_LEFT_OUT = {"aiohttp", "panda3d", "watchfiles"}
# Only Microsoft's DLLs are taken from this wheel, and they are the same for every Python.
_MSVC_WHEEL = "msvc-runtime==14.44.35112"
_MSVC_SHA256 = "aba7fbe71897d25ed53fbb7f391e9f50289378a8a9ae218ba18530c663448391"
_MSVC_DLLS = ("msvcp140.dll", "vcruntime140.dll", "vcruntime140_1.dll")


def install_libraries(lib: Path, target: Platform, *, vr: bool) -> None:
    wanted: dict[str, str] = {}
    _gather(_OURS, {**target.markers, "extra": "vr" if vr else ""}, wanted)
    tags = (f"--platform={tag}" for tag in (target.tag, *target.other_tags))
    options = ("--no-deps", "--no-compile", "--only-binary=:all:", f"--target={lib}", *tags)
    run_python("fetch the libraries", "-m", "pip", "install", *options, *wanted.values(), folder=lib.parent)
    shutil.rmtree(lib / "bin", ignore_errors=True)  # Scripts, which name the author's own Python.
    for tests in list(lib.glob("numpy/**/tests")):  # NumPy ships its own tests, which no player needs.
        shutil.rmtree(tests, ignore_errors=True)
    for package in ("blackboard", "fsm", "waypoints"):
        shutil.copytree(
            HOME / package, lib / package, ignore=shutil.ignore_patterns("demos", "client", "__pycache__")
        )
    for name in (_OURS, "panda3d"):
        for file in (file for file in metadata.files(name) or () if file.stem == "LICENSE"):
            shutil.copyfile(file.locate(), lib / f"{name}-LICENSE.txt")
    # The packed program runs with -O. Unzipping changes files' times, so the bytecode must not check them.
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    compileall.compile_dir(lib, quiet=2, optimize=1, invalidation_mode=unchecked, stripdir=lib.parent)


def _gather(name: str, markers: dict[str, str], wanted: dict[str, str]) -> None:
    """Adds a package's dependencies on the target to `wanted`. pip would pick those for this system."""
    for requirement in map(Requirement, metadata.requires(name) or ()):
        found = canonicalize_name(requirement.name)
        applies = requirement.marker is None or requirement.marker.evaluate(markers)
        if applies and found not in wanted and found not in _LEFT_OUT:
            wanted[found] = f"{found}{requirement.specifier}"
            with suppress(metadata.PackageNotFoundError):
                # The other system may need another version than the author's.
                if (version := metadata.version(found)) in requirement.specifier:
                    wanted[found] = f"{found}=={version}"
                for extra in requirement.extras or [""]:
                    _gather(found, {**markers, "extra": extra}, wanted)


def link_to_the_packed_python(lib: Path) -> None:
    """Points stable-ABI Windows modules at the packed Python's DLL, since Panda3D has no `python3.dll`."""
    packed = f"python3{sys.version_info.minor}.dll"
    for module in (file for file in lib.rglob("*.pyd") if b"python3.dll\0" in file.read_bytes()):
        command = ("-m", "delvewheel", "replace-needed", "-change", "python3.dll", packed, module)
        run_python(f"prepare {module.name}", *command, folder=lib.parent)


def install_visual_cpp(home: Path, scratch: Path) -> None:
    """On Windows, NumPy and OpenXR's loader need more of the Visual C++ runtime than Panda3D brings."""
    (scratch / "runtime.txt").write_text(f"{_MSVC_WHEEL} --hash=sha256:{_MSVC_SHA256}", "utf-8")
    options = ("--no-deps", "--only-binary=:all:", "--platform=win_amd64", "--python-version=3.11")
    command = ("-m", "pip", "download", *options, "--dest=runtime", "--requirement=runtime.txt")
    run_python("fetch the Visual C++ runtime", *command, folder=scratch)
    for older in [file for file in home.iterdir() if file.name.lower() in _MSVC_DLLS]:
        older.unlink()
    with ZipFile(next((scratch / "runtime").glob("*.whl"))) as wheel:
        members = {PurePosixPath(name).name: name for name in wheel.namelist()}
        for name in _MSVC_DLLS:
            (home / name).write_bytes(wheel.read(members[name]))
        (home / "lib" / "msvc-runtime-LICENSE.txt").write_bytes(wheel.read(members["LICENSE"]))
