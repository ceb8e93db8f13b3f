"""Puts the program, the libraries and the game in one zip file."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from fsm import fold
from waypoints.core.assets import VIDEOS
from waypoints.features.game import Game
from waypoints.tools.pack.game_copy import copy_game
from waypoints.tools.pack.libraries import install_libraries, install_visual_cpp, link_to_the_packed_python
from waypoints.tools.pack.platforms import Platform
from waypoints.tools.pack.program import build_program

SIGNATURE = r"/lib/waypoints/__init__\.py"
"""A name that every packed game's zip file holds. It marks a zip file as safe to replace."""

_EXECUTABLE_FILE = 0o100755


def pack_game(game: Game, name: str, target: Platform, answers: bytes, *, vr: bool = False) -> bytes:
    """Returns the zip file. `name` names the executable, and `answers` are precomputed. Raises OSError."""
    with TemporaryDirectory() as scratch:
        plays_video = any(fold(path.suffix) in VIDEOS for path in game.assets.used)
        root = home = build_program(name, target, Path(scratch), plays_video=plays_video)
        if target.system == "darwin":
            home = root / f"{name}.app" / "Contents" / "Resources"
        install_libraries(home / "lib", target, vr=vr)
        if target.system == "win32":
            install_visual_cpp(home, Path(scratch))
            link_to_the_packed_python(home / "lib")
        copy_game(game, home / "game")
        (home / "lib" / "answers.pickle").write_bytes(answers)
        return _zip(root, name)


def _zip(root: Path, name: str) -> bytes:
    with ZipFile(packed := BytesIO(), "w") as archive:
        for path in sorted(path for path in root.rglob("*") if path.is_file()):
            entry = ZipInfo.from_file(path, Path(name, path.relative_to(root)), strict_timestamps=False)
            if path.name == name:  # Mark it as executable, since a file on Windows has no such bit.
                entry.create_system, entry.external_attr = 3, _EXECUTABLE_FILE << 16
            archive.writestr(entry, path.read_bytes(), ZIP_DEFLATED)
    return packed.getvalue()
