"""Builds the part of a site that is the same for every game, with the user's `npm` and `pip`.

Each stage is kept in the user's cache, under a hash of all that goes into it.
"""

import hashlib
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable, Iterable, Iterator
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from platformdirs import user_cache_path

from waypoints.core.import_shadowing import HOME
from waypoints.tools.pack.platforms import run_python

_FRONT_ENDS = HOME / "waypoints" / "frontends"
_CLIENT = _FRONT_ENDS / "web" / "client"
_OLDEST_NODE = 20
_NO_NODE = (
    f"The studio and games for the web are built with Node.js, version {_OLDEST_NODE} or later, and its npm."
    " Install it from nodejs.org, open a new terminal, and try again."
)
# Pydantic's core is compiled, so it is fetched for the Pyodide that `package.json` pins.
_PYDANTIC = "pydantic==2.14.4"
_PYODIDE = "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"
_PURE_LIBRARIES = ("langcodes", "platformdirs", "polib", "pyyaml", "six", "transitions")
_OUR_PACKAGES = (
    *("blackboard", "fsm", "waypoints/core", "waypoints/features", "waypoints/saves", "waypoints/prover"),
    *("waypoints/presenter", "waypoints/tools/playthroughs"),
)
_OUR_MODULES = "waypoints/*.py", "waypoints/*/__init__.py", "waypoints/frontends/web/*.py"
_BUILDS_KEPT = 3


class Runtime(NamedTuple):
    scripts: Path
    """Holds `page.js`, `page.css`, `worker.js`, Draco's decoder and the `licences` of npm's packages."""
    python: Path
    """Holds `python.wasm`, `stdlib.zip`, `engine.zip`, `modules.json` and Python's `licences`."""


def build_runtime(tell: Callable[[str], object]) -> Runtime:
    """Raises OSError."""
    libraries, tools = _libraries(tell), sorted(_CLIENT.glob("build/*.*"))
    modules = [file for package in _OUR_PACKAGES for file in sorted((HOME / package).rglob("*.py"))]
    modules += [file for pattern in _OUR_MODULES for file in sorted(HOME.glob(pattern))]

    def compile_python(folder: Path) -> None:
        tell("Compiling the engine for the web. This too is done only once...")
        with TemporaryDirectory(dir=libraries) as scratch:
            _copy(tools, _CLIENT, Path(scratch))
            options = "--no-compile", "--only-binary=:all:", "--target=lib", *_PYODIDE
            run_python(
                "fetch the libraries", "-m", "pip", "install", *options, _PYDANTIC, folder=Path(scratch)
            )
            lib = Path(scratch, "lib")
            _copy(modules, HOME, lib)
            _gather_libraries(lib, folder / "licences")
            _run_node("node", "build/python.mjs", str(lib), str(folder), folder=Path(scratch))

    versions = map(metadata.version, _PURE_LIBRARIES)
    return Runtime(
        _bundled("scripts", libraries, "src"),
        _cached("python", [*tools, *modules], compile_python, libraries.name, _PYDANTIC, *versions),
    )


def build_studio(tell: Callable[[str], object]) -> Path:
    """The folder of the studio's pages and scripts. Raises OSError."""
    return _bundled("studio", _libraries(tell), "src", "studio")


def _libraries(tell: Callable[[str], object]) -> Path:
    recipe = [_CLIENT / name for name in ("package.json", "package-lock.json")]

    def fetch(folder: Path) -> None:
        tell("Fetching the libraries for the web. This is done only once...")
        _copy(recipe, _CLIENT, folder)
        _run_node("npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", folder=folder)

    return _cached("libraries", recipe, fetch)


def _bundled(stage: str, libraries: Path, *subfolders: str) -> Path:
    """What `build/STAGE.mjs` makes of the sources in these folders."""
    folders = [_CLIENT / name for name in ("build", *subfolders)] + [_FRONT_ENDS / "shaders"]
    sources = [_CLIENT / "tsconfig.json", *(file for folder in folders for file in _files_in(folder))]

    def bundle(folder: Path) -> None:
        with TemporaryDirectory(dir=libraries) as scratch:  # Node.js looks upwards for `node_modules`.
            _copy(sources, _FRONT_ENDS, Path(scratch))
            _run_node("node", f"build/{stage}.mjs", str(folder), folder=Path(scratch, "web", "client"))

    return _cached(stage, sources, bundle, libraries.name)


def _gather_libraries(lib: Path, licences: Path) -> None:
    """Adds the author's own copies of the libraries that are plain Python, and collects every licence."""
    installed = [metadata.distribution(name) for name in _PURE_LIBRARIES]
    for found in installed:
        own = (
            Path(str(file.locate()))
            for file in found.files or ()
            if file.suffix == ".py" and file.parts[0] != ".."
        )
        _copy(own, Path(str(found.locate_file(""))), lib)
    ours = map(metadata.distribution, ("panda3d-waypoints", "font-source-sans-pro"))
    licences.mkdir()
    for found in (*installed, *ours, *metadata.distributions(path=[str(lib)])):
        for file in (file for file in found.files or () if file.name.upper().startswith("LICENSE")):
            shutil.copyfile(str(file.locate()), licences / f"{found.name}-{file.stem}.txt")
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):  # The second is for Windows.
        for text in Path(folder).glob("LICENSE.txt"):
            shutil.copyfile(text, licences / "python-LICENSE.txt")


def _cached(stage: str, inputs: Iterable[Path], build: Callable[[Path], None], *versions: str) -> Path:
    digest = hashlib.sha256(" ".join(versions).encode())
    for file in inputs:
        digest.update(file.name.encode() + file.read_bytes())
    home = user_cache_path("panda3d-waypoints", appauthor=False) / "web"
    if not (folder := home / f"{stage}-{digest.hexdigest()[:16]}").exists():
        home.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=home) as scratch:
            (draft := Path(scratch, stage)).mkdir()
            build(draft)
            if not folder.exists():  # Another run may have been quicker.
                draft.rename(folder)
    folder.touch()
    for old in sorted(home.glob(f"{stage}-*"), key=lambda it: it.stat().st_mtime)[:-_BUILDS_KEPT]:
        shutil.rmtree(old, ignore_errors=True)
    return folder


def _files_in(folder: Path) -> Iterator[Path]:
    return (file for file in sorted(folder.rglob("*")) if file.is_file())


def _copy(files: Iterable[Path], source: Path, target: Path) -> None:
    for file in files:
        (copy := target / file.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def _run_node(program: str, *arguments: str, folder: Path) -> None:
    node, path = shutil.which("node"), shutil.which(program)
    if not (node and path):
        raise OSError(_NO_NODE)
    version = subprocess.run([node, "--version"], capture_output=True, errors="replace", check=False).stdout
    if not (major := version.lstrip("v").partition(".")[0]).isdecimal() or int(major) < _OLDEST_NODE:
        raise OSError(f"{_NO_NODE} This one is {version.strip() or 'broken'}.")
    result = subprocess.run(
        [path, *arguments], cwd=folder, capture_output=True, errors="replace", check=False
    )
    if result.returncode:
        hint = " It needs to reach npm's registry." * (program == "npm")
        raise OSError(f"Could not build the front end for the web.{hint}\n{result.stderr.strip()[-1500:]}")
