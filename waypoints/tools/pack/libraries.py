"""This framework and what it needs, in the versions that the author tested with, for another system."""

import compileall
import py_compile
import shutil
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from waypoints.core.import_shadowing import HOME
from waypoints.tools.pack.platforms import Platform, run_python

_OURS = "panda3d-waypoints"
# Panda3D is in the program. The others serve only an author's tools.
_LEFT_OUT = {"panda3d", "panda3d-simplepbr", "watchfiles"}


def install_libraries(lib: Path, target: Platform, *, vr: bool) -> None:
    wanted: dict[str, str] = {}
    _gather(_OURS, {**target.markers, "extra": "vr" if vr else ""}, wanted)
    if not target.can_search:
        del wanted["oxidd"]
    tags = (f"--platform={tag}" for tag in (target.tag, *target.other_tags))
    options = ("--no-deps", "--no-compile", "--only-binary=:all:", f"--target={lib}", *tags)
    run_python("fetch the libraries", "-m", "pip", "install", *options, *wanted.values(), folder=lib.parent)
    shutil.rmtree(lib / "bin", ignore_errors=True)  # Scripts, which name the author's own Python.
    for package in ("blackboard", "fsm", "waypoints"):
        shutil.copytree(HOME / package, lib / package, ignore=shutil.ignore_patterns("demos", "__pycache__"))
    for name in (_OURS, "panda3d"):
        for file in (file for file in metadata.files(name) or () if file.stem == "LICENSE"):
            shutil.copyfile(file.locate(), lib / f"{name}-LICENSE.txt")
    # The program runs optimised, and unzipping changes the files' times.
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    compileall.compile_dir(lib, quiet=2, optimize=1, invalidation_mode=unchecked, stripdir=lib.parent)


def _gather(name: str, markers: dict[str, str], wanted: dict[str, str]) -> None:
    """pip would judge the markers by this system, and not by the one that it fetches for."""
    for requirement in map(Requirement, metadata.requires(name) or ()):
        found = canonicalize_name(requirement.name)
        applies = requirement.marker is None or requirement.marker.evaluate(markers)
        if applies and found not in wanted and found not in _LEFT_OUT:
            wanted[found] = f"{found}{requirement.specifier}"
            with suppress(metadata.PackageNotFoundError):
                # The other system may need another version than the author's.
                if (version := metadata.version(found)) in requirement.specifier:
                    wanted[found] = f"{found}=={version}"
                _gather(found, {**markers, "extra": ""}, wanted)
