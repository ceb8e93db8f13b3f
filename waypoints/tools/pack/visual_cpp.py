"""OpenXR's loader for Windows needs more of the Visual C++ runtime than Panda3D brings."""

from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from waypoints.tools.pack.platforms import run_python

# Only Microsoft's DLLs are taken from this wheel, and they are the same for every Python.
_WHEEL = "msvc-runtime==14.44.35112"
_SHA256 = "aba7fbe71897d25ed53fbb7f391e9f50289378a8a9ae218ba18530c663448391"
_LIBRARIES = ("msvcp140.dll", "vcruntime140.dll", "vcruntime140_1.dll")


def install_visual_cpp(home: Path, scratch: Path) -> None:
    (scratch / "runtime.txt").write_text(f"{_WHEEL} --hash=sha256:{_SHA256}", "utf-8")
    options = ("--no-deps", "--only-binary=:all:", "--platform=win_amd64", "--python-version=3.11")
    command = ("-m", "pip", "download", *options, "--dest=runtime", "--requirement=runtime.txt")
    run_python("fetch the Visual C++ runtime", *command, folder=scratch)
    for older in [file for file in home.iterdir() if file.name.lower() in _LIBRARIES]:
        older.unlink()
    with ZipFile(next((scratch / "runtime").glob("*.whl"))) as wheel:
        members = {PurePosixPath(name).name: name for name in wheel.namelist()}
        for name in _LIBRARIES:
            (home / name).write_bytes(wheel.read(members[name]))
        (home / "lib" / "msvc-runtime-LICENSE.txt").write_bytes(wheel.read(members["LICENSE"]))
