"""Adds a scene as a room next to another, and fits a door into a doorway."""

import math
from collections.abc import Container, Iterator
from typing import NamedTuple

from fsm import Problems
from fsm.names import bare_name
from fsm.source.nodes import adopt
from fsm.source.schema import validate
from waypoints.core import geometry
from waypoints.core.geometry import Frame, Point
from waypoints.core.names import scene_of
from waypoints.features.game import Game
from waypoints.features.prefabs.rooms import WALL, Doorway, Room
from waypoints.tools.studio.edits.forms import (
    Editor,
    OpenForms,
    as_seen_from,
    checked_name,
    editable,
    numbers,
)
from waypoints.tools.studio.edits.placing import drop_links, waypoint_thing
from waypoints.tools.studio.things import Thing
from waypoints.tools.studio.yaml_text.data import CannotEdit, Data, Section, value_at, with_value
from waypoints.tools.studio.yaml_text.patching import patched
from waypoints.tools.studio.yaml_text.writing import Writer

_OUTWARDS: dict[str, Point] = {"north": (0, 1, 0), "east": (1, 0, 0), "south": (0, -1, 0), "west": (-1, 0, 0)}
_SIZE = (6, 6, 3)
_SNAPS_WITHIN = _FROM_A_DOORWAY = 1.5
_LINKS_TO_A_DOORWAY = 3
_SCHEMA = "# yaml-language-server: $schema=../.schemas/scene.json\n"


class _PlacedRoom(NamedTuple):
    thing: Thing
    frame: Frame
    room: Room

    def middle_of(self, doorway: Doorway, depth: float) -> Point:
        """The spot on the floor in the middle of a doorway, `depth` metres outside the wall's inner face."""
        x, y, _ = _OUTWARDS[doorway.wall]
        width, length, _ = self.room.size
        along = (
            doorway.at * abs(y) + x * (width / 2 + depth),
            doorway.at * abs(x) + y * (length / 2 + depth),
            0,
        )
        return self.frame.child(along, geometry.ORIGIN).origin


def _rooms_of(editor: Editor, scene: str) -> Iterator[_PlacedRoom]:
    workspace = editor.workspace
    if (whole := Thing(workspace.file_in("scenes", scene))).file not in workspace.texts:
        return
    for thing in whole.with_all_inside(workspace.written(whole) or ""):
        if thing.kind == "object" and thing.name in workspace.game.objects:
            written = workspace.written(thing)
            is_a_room = value_at(written, ["use"]) == "room"
            if is_a_room and (room := validate(Room, adopt(value_at(written, ["with"])), Problems())):
                yield _PlacedRoom(thing, workspace.game.objects[thing.name].body.frame, room)


def add_room(editor: Editor, name: str, beside: str, side: str) -> None:
    """If the scene `beside` has a room, the two rooms share a doorway, with a waypoint on each side."""
    workspace, outwards = editor.workspace, _OUTWARDS[side]
    if (file := workspace.file_in("scenes", name := checked_name(name))) in workspace.texts:
        raise CannotEdit(f"There is already a scene '{name}'.")
    texts, keys = {}, Section()
    room: dict[str, Data] = {"size": _point(_SIZE), "walls": "plaster"}
    if neighbour := next((it for it in _rooms_of(editor, beside) if it.frame.axes[1][1] > 0.999), None):
        doorway, texts[neighbour.thing.file] = _opened_towards(editor, neighbour, side, name)
        centre = neighbour.middle_of(doorway, 2 * WALL + _SIZE[0] / 2)
        room["doors"] = next(wall for wall, way in _OUTWARDS.items() if way == geometry.scale(outwards, -1))
        keys["with"] = [beside]
    else:
        boxes = (it.body.box for it in workspace.game.objects.values())
        reach = max((geometry.dot(box.centre, outwards) + max(box.half) for box in boxes), default=0)
        centre = geometry.scale(outwards, math.ceil(reach) + _SIZE[0])
    keys["objects"] = Section(
        room={"use": "room", "at": _point(centre), "with": room},
        lamp={"use": "ceiling_lamp", "at": _point(geometry.add(centre, (0, 0, _SIZE[2])))},
    )
    entrance = geometry.subtract(centre, geometry.scale(outwards, _SIZE[0] / 2 - _FROM_A_DOORWAY))
    keys["waypoints"] = Section(entrance=Section(at=_point(entrance)))
    parts = (Writer().entry(key, value, 0) for key, value in keys.items())
    texts[file] = _SCHEMA * (workspace.folder / ".schemas").is_dir() + "\n\n".join(parts) + "\n"
    workspace.change(f"Add the scene '{name}'", texts)


def _opened_towards(editor: Editor, room: _PlacedRoom, side: str, name: str) -> tuple[Doorway, str]:
    """Opens a room towards a new scene.

    Returns the doorway, and the new text of the room's scene, which has the doorway and a waypoint before it.
    """
    workspace, scene = editor.workspace, Thing(room.thing.file)
    doorway, is_new = _doorway_in(room.room, side)
    own, walls = editor.read(scene), editor.read(room.thing)
    editable(own.setdefault("with", [])).append(name)
    if is_new:
        editable(walls["with"].setdefault("doors", [])).append(
            {"wall": side, "at": numbers(doorway.at) * bool(doorway.at)}
        )
    data = with_value(editor.as_written(scene, own), room.thing.path, editor.as_written(room.thing, walls))
    spot = room.middle_of(doorway, -_FROM_A_DOORWAY)
    near = [bare_name(it) for it in _nearest(workspace.game, [scene.name], spot)[:_LINKS_TO_A_DOORWAY]]
    editor.require_unused(waypoint := scene.child("waypoints", f"to_{name}"))
    facing = numbers(geometry.heading_towards(geometry.ORIGIN, _OUTWARDS[side]))
    keys = Section(at=_point(spot), facing=facing, links=[*near, f"{name}/entrance"])
    return doorway, patched(workspace.document(scene.file), with_value(data, waypoint.path, keys))


def _nearest(game: Game, scenes: Container[str], spot: Point) -> list[str]:
    names = (name for name in game.waypoints if scene_of(name) in scenes)
    return sorted(names, key=lambda name: math.dist(game.waypoints[name].at, spot))


def _doorway_in(room: Room, wall: str) -> tuple[Doorway, bool]:
    """A doorway that the wall has, or else a new one where there is space. Also returns whether it is new."""
    if found := next((door for door in room.doors if door.wall == wall), None):
        return found, False
    half = room.size[0 if wall in ("north", "south") else 1] / 2
    windows = [window for window in room.windows if window.wall == wall]
    for at in sorted((step / 2 for step in range(-40, 41)), key=abs):
        if abs(at) + 0.7 <= half and all(abs(at - it.at) >= it.width / 2 + 0.7 for it in windows):
            return Doorway.model_construct(wall=wall, at=at), True
    raise CannotEdit(f"The {wall} wall has no room for a doorway. Choose another, or take out a window.")


def _point(point: Point) -> list[Data]:
    return [*numbers(*point).split(", ")]


def fit_a_door(editor: Editor, forms: OpenForms, door: Thing, at: Point) -> None:
    """If there is a doorway near, the door fills it, and joins the nearest waypoints on its two sides."""
    game = editor.workspace.game
    doorways = [(room, it) for room in _rooms_of(editor, door.scene) for it in room.room.doors]
    doorways = [it for it in doorways if math.dist(it[0].middle_of(it[1], 0)[:2], at[:2]) < _SNAPS_WITHIN]
    if not doorways:
        return
    room, doorway = min(doorways, key=lambda it: math.dist(it[0].middle_of(it[1], 0), at))
    middle = room.middle_of(doorway, WALL / 2)
    outwards = room.frame.turn(_OUTWARDS[doorway.wall])
    form, heading = forms[door], round(geometry.heading_towards(geometry.ORIGIN, outwards), 1)
    form |= {"at": numbers(*middle), "rotate": numbers(heading) * bool(heading)}
    form["with"] = {
        key: numbers(it)
        for key in ("width", "height")
        if (it := getattr(doorway, key)) != getattr(Doorway.model_construct(), key)
    }
    near = _nearest(game, (door.scene, *game.scenes[door.scene].beside), middle)
    sides = {
        geometry.dot(geometry.subtract(game.waypoints[name].at, middle), outwards) > 0: name
        for name in reversed(near)
    }
    if len(sides) == 2:
        form["joins"] = [as_seen_from(door.scene, sides[is_outside]) for is_outside in (False, True)]
        drop_links(editor, forms, *sides.values())  # From now on, only the open door links them.
        for side in sides.values():
            enables = forms[waypoint_thing(editor, side)].setdefault("enables", [])
            editable(enables).append(as_seen_from(scene_of(side), door.name))
