"""Puts the program, the libraries and the game in one zip file."""

import os
import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from fsm import Problems, fold
from waypoints.core.assets import VIDEOS
from waypoints.core.confinement import LEADS_OUTSIDE, leads_outside
from waypoints.core.loading.game_folder import game_files, yaml_files
from waypoints.core.loading.translations import catalogues
from waypoints.features.game import Game
from waypoints.tools.pack.libraries import install_libraries, install_visual_cpp, link_to_the_packed_python
from waypoints.tools.pack.platforms import Platform
from waypoints.tools.pack.program import build_program

SIGNATURE = r"/lib/waypoints/__init__\.py"
"""A name in every packed game's zip file, by which a zip file is known to be safe to replace."""

_EXECUTABLE_FILE = 0o100755


def pack_game(game: Game, name: str, target: Platform, *, vr: bool = False) -> bytes:
    """Returns the zip file. `name` is the executable's. Raises OSError."""
    with TemporaryDirectory() as scratch:
        plays_video = any(fold(path.suffix) in VIDEOS for path in game.assets.used)
        root = home = build_program(name, target, Path(scratch), plays_video=plays_video)
        if target.system == "darwin":
            home = root / f"{name}.app" / "Contents" / "Resources"
        install_libraries(home / "lib", target, vr=vr)
        if target.system == "win32":
            install_visual_cpp(home, Path(scratch))
            link_to_the_packed_python(home / "lib")
        _copy_game(game, home / "game")
        return _zip(root, name)


def _copy_game(game: Game, folder: Path) -> None:
    """Copies only the files that play reads, and not the author's notes, source art or playthroughs."""
    own = [*game_files(game.folder), *catalogues(game.folder).values()]
    for subfolder in ("scenes", "machines", "prefabs"):
        own += yaml_files(game.folder, subfolder, Problems()).values()
    for source in (*own, *game.assets.as_named):
        if leads_outside(game.folder, source):
            raise OSError(None, LEADS_OUTSIDE, str(source))
        copy = folder / os.path.relpath(source, game.folder)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)


def _zip(root: Path, name: str) -> bytes:
    with ZipFile(packed := BytesIO(), "w") as archive:
        for path in sorted(path for path in root.rglob("*") if path.is_file()):
            entry = ZipInfo.from_file(path, Path(name, path.relative_to(root)), strict_timestamps=False)
            if path.name == name:  # Mark it as executable, since a file on Windows has no such bit.
                entry.create_system, entry.external_attr = 3, _EXECUTABLE_FILE << 16
            archive.writestr(entry, path.read_bytes(), ZIP_DEFLATED)
    return packed.getvalue()
