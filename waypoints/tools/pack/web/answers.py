"""Writes the game's folder as the browser's Python sees it, with the answers that it cannot work out.

That Python has no libyaml, no NumPy and none of the game's pictures, sounds or models. So all that it would
read from them is precomputed, and their files are empty.
"""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from fsm import fold
from waypoints.core.assets import SOUNDS
from waypoints.core.import_shadowing import HOME
from waypoints.core.languages import UNKNOWN, own_name
from waypoints.core.names import scene_of
from waypoints.core.precomputed import recording
from waypoints.core.sounds import milliseconds_of
from waypoints.features.built_in import load_game
from waypoints.features.game import Game
from waypoints.features.gaze.loading import WATCHED
from waypoints.features.gaze.sight import Sight
from waypoints.features.machines.built_in_templates import built_in_templates
from waypoints.features.positions.spots import possible_displacements
from waypoints.features.scenes.streaming import scenes_around
from waypoints.frontends.web.host import ANSWERS, ENGINE, GAME

_READ_IN_THE_BROWSER = (".py", ".po", ".mo")


def load_for_the_web(folder: Path) -> tuple[Game, bytes]:
    """`folder` is a copy of a trusted game. Returns the game, and a zip of the files for the worker."""
    with recording({folder: GAME, HOME: ENGINE}) as answers:
        built_in_templates.cache_clear()
        game = load_game(folder, trust=True)
        for asset in game.assets.used.values():
            if fold(asset.path.suffix) in SOUNDS:
                milliseconds_of(asset)
        for code in set(game.languages.available) - {UNKNOWN} if game.languages.available[1:] else ():
            own_name(code)
        if any(game.assets.models()):  # Lines of sight through shapes need only plain Python.
            _look_everywhere(game)
    with ZipFile(packed := BytesIO(), "w") as archive:
        archive.writestr(ZipInfo(ANSWERS.lstrip("/")), answers.dumps(), ZIP_DEFLATED)
        for file in sorted(file for file in folder.rglob("*") if file.is_file() and file.suffix != ".pyc"):
            contents = file.read_bytes() if fold(file.suffix) in _READ_IN_THE_BROWSER else b""
            name = f"{GAME.lstrip('/')}/{file.relative_to(folder).as_posix()}"
            archive.writestr(ZipInfo(name), contents, ZIP_DEFLATED)
    return game, packed.getvalue()


def _look_everywhere(game: Game) -> None:
    sight, loaded_by_rules = Sight(game), {mention.name for mention in game.mentions_as("loaded")}
    for name in WATCHED.of(game):
        displacements = possible_displacements(game, name)
        for scene in set(_possible_scenes(game, name)):
            for waypoint in game.waypoints:
                if scene in loaded_by_rules or scene in scenes_around(game, waypoint):
                    for displacement in displacements:
                        sight.lines(waypoint, name, scene, displacement)


def _possible_scenes(game: Game, name: str) -> Iterator[str]:
    yield scene_of(name)
    for spot in game.names.all("spots").get(name, ()):
        if not spot.object:
            yield spot.fixed_in(game)[1] or scene_of(name)
        elif spot.object in game.names.all("spots"):
            yield from game.scenes
        else:
            yield scene_of(spot.object)
    if owner := game.objects[name].owner:
        yield from _possible_scenes(game, owner)
