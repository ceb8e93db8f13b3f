"""Runs in Pyodide, and compiles to bytecode, since doing so in the browser would double the start-up time.

Our packages go into `engine.zip`, and the standard library into `stdlib.zip`. Only the standard modules that
our packages import are compiled.
"""

import importlib.util
import json
import marshal
import pkgutil
import sys
from importlib import import_module
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_UNUSED = ("pydantic/v1/", "pydantic/mypy.py", "bin/")
_OURS = ("blackboard/", "fsm/", "waypoints/")
_UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)


def add_bytecode(archive: ZipFile, name: str, source: bytes) -> None:
    # Libraries lose their docstrings, for size. Ours keep their assertions.
    code = compile(source, name, "exec", dont_inherit=True, optimize=0 if name.startswith(_OURS) else 2)
    archive.writestr(
        ZipInfo(f"{name}c"),
        importlib.util.MAGIC_NUMBER + _UNCHECKED_HASH + marshal.dumps(code),
        ZIP_DEFLATED,
        9,
    )


def main() -> None:
    packages, out = Path("/packages"), Path("/out")
    with ZipFile(out / "engine.zip", "w") as engine:
        for file in sorted(packages.rglob("*")):
            if (name := file.relative_to(packages).as_posix()).startswith(_UNUSED):
                continue
            if file.suffix == ".py":
                add_bytecode(engine, name, file.read_bytes())
            elif file.suffix == ".so":
                engine.writestr(ZipInfo(name), file.read_bytes(), ZIP_DEFLATED, 9)
    sys.path.append(str(packages))
    sys.dont_write_bytecode = True
    for module in (
        "waypoints.frontends.web.host",
        "waypoints.prover.hints",
        "polib",
        "langcodes",
        "encodings.utf_8_sig",
        "encodings.cp437",
    ):
        import_module(module)
    used = {getattr(module, "__file__", None) for module in sys.modules.values()}
    [home] = (entry for entry in sys.path if entry.startswith("/lib/") and entry.endswith(".zip"))
    with ZipFile(home) as sources, ZipFile(out / "stdlib.zip", "w") as stdlib:
        for name in sources.namelist():
            if f"{home}/{name}" in used:
                add_bytecode(stdlib, name, sources.read(name))
            else:
                stdlib.writestr(ZipInfo(name), sources.read(name), ZIP_DEFLATED, 9)
    names = {*sys.builtin_module_names, *(found.name for found in pkgutil.iter_modules())}
    (out / "modules.json").write_text(json.dumps(sorted(names)))


main()
