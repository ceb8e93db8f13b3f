"""Moves, turns and scales what is in a scene, and links waypoints."""

import math

from fsm import fold
from fsm.names import bare_name
from waypoints.core.geometry import EYE_HEIGHT, Point, add, heading_towards, subtract, turn_between
from waypoints.core.names import scene_of
from waypoints.features.game import Game
from waypoints.features.movement.waypoint import LINKS
from waypoints.features.prefabs import BUILDERS
from waypoints.tools.reference.field_docs import default_of
from waypoints.tools.studio.edits.forms import Editor, OpenForms, as_seen_from, describe, editable, numbers
from waypoints.tools.studio.forms.shapes import Json
from waypoints.tools.studio.things import Thing
from waypoints.tools.studio.yaml_text.data import CannotEdit

_MEASURES = {"width": 0, "depth": 1, "height": 2}


def waypoint_thing(editor: Editor, name: str) -> Thing:
    return Thing(editor.workspace.file_in("scenes", scene_of(name)), ("waypoints", bare_name(name)))


def move(editor: Editor, thing: Thing, at: Point) -> None:
    game = editor.workspace.game
    with editor.editing(f"Move {describe(thing)}") as forms:
        _require_own_place(game, thing, forms[thing])
        forms[thing] |= (
            direction_in_panorama(game, thing.parent.name, at) if thing.is_a_hotspot else {"at": numbers(*at)}
        )


def turn(editor: Editor, thing: Thing, rotate: Point) -> None:
    angles = [round(angle, 1) for angle in rotate]
    with editor.editing(f"Turn {describe(thing)}") as forms:
        if thing.kind == "waypoint":
            forms[thing]["facing"] = numbers(angles[0])
        else:
            _require_own_place(editor.workspace.game, thing, forms[thing])
            forms[thing]["rotate"] = numbers(*(angles if any(angles[1:]) else angles[:1]))


def scale(editor: Editor, thing: Thing, by: Point) -> None:
    """A built-in prefab is scaled through its parameters, since an object's `size` does not change pieces."""
    game = editor.workspace.game
    if thing.name not in game.objects or thing.kind != "object":
        raise CannotEdit("Only an object can be scaled.")
    spec = game.objects[thing.name].spec
    with editor.editing(f"Scale {describe(thing)}") as forms:
        _require_own_place(game, thing, form := forms[thing])
        if spec.shape or spec.model or not (spec.pieces or spec.parts):
            form["size"] = _scaled(spec.size, by)
            return
        prefab = BUILDERS.get(fold(str(form.get("use", ""))))
        keys = [key for key in ("size", *_MEASURES) if prefab and key in prefab.known_keys()]
        if not (prefab and any(key == "size" or by[_MEASURES[key]] != 1 for key in keys)):
            raise CannotEdit("This is made of pieces, and has no measure in that direction to change.")
        given = editable(form.setdefault("with", {}))
        for key in keys:
            now = [float(part) for part in (editable(given.get(key)) or default_of(prefab, key)).split(",")]
            if key == "size":
                given[key] = _scaled((now * 3)[:3], by)
            elif by[_MEASURES[key]] != 1:
                given[key] = numbers(round(now[0] * by[_MEASURES[key]], 2))


def _scaled(size: "list[float] | Point", by: Point) -> str:
    new = [max(round(length * abs(factor), 3), 0.001) for length, factor in zip(size, by, strict=True)]
    return numbers(*(new if len(set(new)) > 1 else new[:1]))


def _require_own_place(game: Game, thing: Thing, form: Json) -> None:
    if thing.kind == "object":
        is_a_node = thing.name in game.objects and game.objects[thing.name].body.node is not None
    else:
        has_a_model = thing.scene in game.scenes and game.scenes[thing.scene].model
        is_a_node = bool(has_a_model) and ("node" in form or "at" not in form)
    if is_a_node:
        raise CannotEdit(f"The scene's model places {describe(thing)}, so move it there.")


def direction_in_panorama(game: Game, waypoint: str, point: Point) -> dict[str, str]:
    if (found := game.waypoints.get(waypoint)) is None:
        raise CannotEdit("Mend the game's mistakes first.")
    x, y, z = subtract(point, eye := add(found.at, (0, 0, EYE_HEIGHT)))
    yaw = turn_between(heading_towards(eye, point), found.panorama.heading if found.panorama else 0)
    return {
        "yaw": numbers(round(yaw)),
        "pitch": numbers(round(math.degrees(math.atan2(z, math.hypot(x, y))))),
    }


def link(editor: Editor, source: str, destination: str) -> None:
    if source == destination or LINKS.key(source, destination) in editor.workspace.game.initial:
        raise CannotEdit(f"{source} already leads to {destination}.")
    with editor.editing(f"Link {source} and {destination}") as forms:
        _links_of(editor, forms, source).append({"to": as_seen_from(scene_of(source), destination)})


def unlink(editor: Editor, one: str, other: str) -> None:
    with editor.editing(f"Unlink {one} and {other}") as forms:
        drop_links(editor, forms, one, other)


def drop_links(editor: Editor, forms: OpenForms, one: str, other: str) -> None:
    for source, destination in ((one, other), (other, one)):
        links = _links_of(editor, forms, source)
        links[:] = [it for it in links if not _leads(editor.workspace.game, source, it, destination)]


def move_marker(editor: Editor, source: str, destination: str, at: Point) -> None:
    """In the panorama of `source`, moves the marker for `destination` so that it lies towards `at`."""
    game = editor.workspace.game
    with editor.editing(f"Move the marker of {destination}") as forms:
        links = _links_of(editor, forms, source)
        if (found := next((it for it in links if _leads(game, source, it, destination)), None)) is None:
            links.append(found := {"to": as_seen_from(scene_of(source), destination)})
        found.pop("at", None)
        found |= direction_in_panorama(game, source, at)


def _links_of(editor: Editor, forms: OpenForms, waypoint: str) -> list[Json]:
    links: list[Json] = editable(forms[waypoint_thing(editor, waypoint)].setdefault("links", []))
    return links


def _leads(game: Game, source: str, link: Json, destination: str) -> bool:
    return game.names.lookup("waypoint", str(link.get("to", "")), scene_of(source)) == destination
