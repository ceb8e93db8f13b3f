"""Finds a game's folder and the YAML files in it. Nothing outside that folder is ever read."""

from pathlib import Path

from fsm import LoadError, Node, Problem, Problems, SourceLocation, fold
from fsm.source.problems import closest, suggest
from fsm.source.reader import read_file, read_text
from waypoints.core.confinement import LEADS_OUTSIDE, leads_outside
from waypoints.core.precomputed import precomputed

_PACKAGE = Path(__file__).resolve().parents[2]
# The wheel carries the demos inside the package; a checkout has them beside it.
DEMOS = _PACKAGE / "demos" if (_PACKAGE / "demos").is_dir() else _PACKAGE.parent / "scenes"

SUBFOLDERS = ("scenes", "machines", "prefabs", "playthroughs")
_SUFFIXES = (".yaml", ".yml")


def find_game(path: Path) -> Path:
    """The folder meant by a game folder, its game.yaml or a demo's name."""
    demos = {demo.name: demo for demo in entries(DEMOS) if demo.is_dir()}
    folder = path.parent if path.is_file() and fold(path.stem) == "game" else path
    if game_files(folder):
        return folder
    if fold(str(path)) in demos:
        return demos[fold(str(path))]
    if folder.is_dir():
        message = "This folder has no game.yaml. 'waypoints new FOLDER' makes a game to start from."
    else:
        beside = [str(other) for other in entries(path.parent) if game_files(other)]
        message = f"There is no such game folder or demo.{suggest(str(path), [*beside, *demos])}"
    raise LoadError([Problem(SourceLocation(str(path)), message)])


def entries(folder: Path) -> list[Path]:
    """What is in a folder, less the hidden files that editors and operating systems leave."""
    found = folder.iterdir() if folder.is_dir() else ()
    visible = (path for path in found if path.name[0] not in ".#~")
    return sorted(visible, key=lambda path: (fold(path.stem), path))


def game_files(folder: Path) -> list[Path]:
    return [path for path in entries(folder) if fold(path.stem) == "game" and fold(path.suffix) in _SUFFIXES]


def yaml_files(game: Path, subfolder: str, problems: Problems) -> dict[str, Path]:
    """The files of `scenes`, say, by folded name, in the order of those names."""
    files: dict[str, Path] = {}
    folders = (folder for folder in entries(game) if fold(folder.name) == subfolder)
    for path in (path for folder in folders for path in entries(folder)):
        place = SourceLocation(str(path))
        if fold(path.suffix) in _SUFFIXES and path.is_file():
            if (first := files.setdefault(fold(path.stem), path)) != path:
                problems.error(place, f"{first.name} has the same name. Keep only one of the two.")
        elif fold(path.name).endswith((".yaml.txt", ".yml.txt")):
            problems.warn(place, "This file is not read. Remove '.txt' from its name.")
        elif _holds_yaml(path):
            problems.warn(place, f"The files in here are not read. Put them directly in {subfolder}/.")
    return files


def _holds_yaml(folder: Path) -> bool:
    return any(fold(path.suffix) in _SUFFIXES for path in entries(folder))


def warn_of_misspelt_folders(game: Path, problems: Problems) -> None:
    for path in entries(game):
        meant = closest(fold(path.name), SUBFOLDERS)
        if meant and meant != fold(path.name) and _holds_yaml(path):
            message = f"The files in here are not read. Did you mean '{meant}'?"
            problems.warn(SourceLocation(str(path)), message)


def read_inside(game: Path, path: Path, problems: Problems, unsaved: str | None = None) -> Node | None:
    """Reads a YAML file of the game. If `unsaved` is given, it is read instead of the file's contents."""
    if leads_outside(game, path):
        problems.error(SourceLocation(str(path)), f"{LEADS_OUTSIDE} Copy the file in.")
        return None
    if unsaved is not None:
        return read_text(unsaved.removeprefix("\ufeff").replace("\r\n", "\n"), str(path), problems)
    return precomputed(("yaml", path), lambda: read_file(path, problems))
