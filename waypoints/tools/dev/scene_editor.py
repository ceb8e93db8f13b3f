"""Writes new waypoints, positions and links into a scene's file, for the console of `play --dev`.

Each edit reads the file afresh, so it never overwrites what the author has typed in an editor meanwhile.
"""

from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path

from fsm import Problems
from fsm.names import bare_name
from waypoints.core import geometry
from waypoints.core.atomic_write import write_file
from waypoints.core.confinement import leads_outside
from waypoints.core.geometry import Point
from waypoints.core.loading.game_folder import yaml_files
from waypoints.core.names import scene_of
from waypoints.features.game import Game
from waypoints.tools.dev.yaml_edits import CannotEdit, value_at, with_item, with_value


class SceneEditor:
    """Each method returns a message for the author, or raises CannotEdit."""

    def __init__(self) -> None:
        self._done: list[tuple[Path, str, str]] = []

    def add_waypoint(self, game: Game, here: str, name: str, at: Point) -> str:
        def edit(text: str) -> str:
            nonlocal name
            taken = {*(value_at(text, ["waypoints"]) or ())}
            taken |= {bare_name(other) for other in game.waypoints if scene_of(other) == scene_of(here)}
            name = name or next(f"spot_{n}" for n in count(1) if f"spot_{n}" not in taken)
            if name in taken:
                raise CannotEdit(f"it already has a waypoint called '{name}'")
            return with_value(text, ["waypoints", name], f"{{at: {_written(at)}, links: {bare_name(here)}}}")

        file = self._edit(game, scene_of(here), edit)
        return f"Added {name} to {file}."

    def move(self, game: Game, kind: str, name: str, to: Callable[[Point], Point]) -> str:
        """Moves a waypoint or an object. `to` maps the position in the file to the new one."""
        path, scene = [f"{kind}s", bare_name(name)], scene_of(name)

        def edit(text: str) -> str:
            written, at = value_at(text, path), value_at(text, [*path, "at"])
            if kind == "object":
                is_a_node = game.objects[name].body.node is not None
            else:
                is_a_node = game.scenes[scene].model is not None and (at is None or "node" in written)
            if is_a_node:
                raise CannotEdit(f"{name} is placed by the scene's model, so move it there")
            if written is None:
                raise CannotEdit(f"{name} is not written under '{kind}s'. Move what it belongs to")
            default = game.objects[name].spec.at if kind == "object" else geometry.ORIGIN
            return with_value(text, [*path, "at"], _written(to(default if at is None else _point(at))))

        return f"Moved {name} in {self._edit(game, scene, edit)}."

    def link(self, game: Game, source: str, destination: str) -> str:
        path = ["waypoints", bare_name(source), "links"]
        name = destination.removeprefix(f"{scene_of(source)}/")
        file = self._edit(game, scene_of(source), lambda text: with_item(text, path, name))
        return f"Linked {source} and {destination} in {file}."

    def undo(self) -> str:
        if not self._done:
            raise CannotEdit("There is nothing to undo.")
        file, before, after = self._done[-1]
        _replace(file, after, before)
        self._done.pop()
        return f"Undid the last change to {file.name}."

    def _edit(self, game: Game, scene: str, edit: Callable[[str], str]) -> str:
        files = yaml_files(game.folder, "scenes", Problems())
        file = files.get(scene, game.folder / "scenes" / f"{scene}.yaml")
        if leads_outside(game.folder, file):
            raise CannotEdit(f"{file.name} is a link to a file outside the game's folder.")
        try:
            after = edit(before := file.read_bytes().decode())
        except (CannotEdit, UnicodeDecodeError) as error:
            raise CannotEdit(f"Cannot change {file.name}: {error}.") from None
        _replace(file.resolve(), before, after)
        self._done.append((file.resolve(), before, after))
        return file.name


def _replace(file: Path, expected: str, new: str) -> None:
    if file.read_bytes() != expected.encode():
        raise CannotEdit(f"{file.name} has been edited since, so it was left alone.")
    write_file(file, new.encode())


def _point(written: Sequence[str]) -> Point:
    try:
        x, y, z = map(float, written)
    except (TypeError, ValueError):
        raise CannotEdit("its 'at' is not three numbers") from None
    return x, y, z


def _written(point: Point) -> str:
    return f"[{', '.join(f'{round(part, 3) + 0.0:.10g}' for part in point)}]"
