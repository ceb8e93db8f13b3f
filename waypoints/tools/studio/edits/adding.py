"""Adds a thing, with the fewest keys that make it valid."""

from pathlib import PurePosixPath
from urllib.parse import unquote

from fsm import fold
from waypoints.core.assets import MODELS, PICTURES
from waypoints.core.atomic_write import write_file
from waypoints.core.geometry import Point
from waypoints.features.objects.keys import SHAPES
from waypoints.tools.studio.edits.forms import Editor, as_seen_from, describe, numbers
from waypoints.tools.studio.edits.placing import direction_in_panorama
from waypoints.tools.studio.edits.rooms import fit_a_door
from waypoints.tools.studio.forms.shapes import VERB, Json
from waypoints.tools.studio.things import Thing
from waypoints.tools.studio.workspace import WouldBreak
from waypoints.tools.studio.yaml_text.data import CannotEdit, Section

_SHAPE_SIZE = 0.3
_BACKSLASH = "\\"
_SAY = [{VERB: "say", "text": "Hello."}]
_STARTERS: dict[str, Json] = {
    "trigger": {"do": _SAY},
    "rule": {},
    "conversation": {"script": _SAY},
    "cutscene": {"timeline": [{"key": "0s", "value": _SAY}]},
    "variable": {"start": "false"},
    "event": [],
}
_UPLOADS = (*MODELS, *PICTURES, ".bin")


class NeedsMore(WouldBreak):
    """The new thing cannot be written until more of its form is filled in."""

    form: Json


def add(editor: Editor, thing: Thing, what: str = "", at: Point | None = None) -> None:
    """Adds a thing, at the point `at` if there is one.

    For an object, `what` is its shape, prefab, kind or model. For a machine, it is the template or the first
    state. For a waypoint, it is another waypoint to link to.
    """
    editor.require_unused(thing)
    form = _starter(editor, thing, what, at)
    try:
        if (thing.kind == "machine" and "use" not in form) or thing.path[-2] == "regions":
            first = what or ("start" if thing.kind == "machine" else f"{thing.name}_start")
            editor.commit(f"Add {describe(thing)}", {thing: Section(states=Section({first: ""}))})
            return
        with editor.editing(f"Add {describe(thing)}") as forms:
            forms[thing] = form
            if at and thing.kind == "object" and what == "prefab door":
                fit_a_door(editor, forms, thing, at)
    except WouldBreak as error:
        (more := NeedsMore(error.problems)).form = form
        raise more from None


def _starter(editor: Editor, thing: Thing, what: str, at: Point | None) -> Json:
    sort, _, name = what.partition(" ")
    if thing.is_a_hotspot:
        direction = (
            direction_in_panorama(editor.workspace.game, thing.parent.name, at) if at else {"yaw": "0"}
        )
        return {
            **direction,
            "card": {"title": _as_words(thing), "text": "Write about it here."},
        }
    x, y, z = at or (0, 0, 0)
    if thing.kind == "waypoint":
        return {"at": numbers(x, y, z), "links": [{"to": as_seen_from(thing.scene, what)}] if what else []}
    if thing.kind == "machine":
        return {"use": name} if sort == "template" else {}
    if thing.kind == "ending":
        return {"text": f"{_as_words(thing)}."}
    if thing.kind != "object":
        return _STARTERS.get(thing.kind, {})
    if sort == "shape" and name in SHAPES:
        return {"shape": name, "at": numbers(x, y, z + _SHAPE_SIZE / 2), "size": numbers(_SHAPE_SIZE)}
    form: Json = {"use" if sort == "prefab" else sort: name, "at": numbers(x, y, z)}
    if what == "prefab room":
        form["with"] = {"size": "6, 6, 3"}
    elif what in ("kind button", "kind light", "kind mover"):
        form |= {"shape": "box", "size": numbers(_SHAPE_SIZE / 2)}
    return form


def _as_words(thing: Thing) -> str:
    return thing.path[-1].replace("_", " ").capitalize()


def add_model(editor: Editor, thing: Thing, files: dict[str, bytes], at: Point) -> None:
    """Copies a model and its files into the game's `models` folder, and adds an object for it at `at`."""
    workspace = editor.workspace
    names = {name: f"models/{PurePosixPath(unquote(name).replace(_BACKSLASH, '/')).name}" for name in files}
    models = [file for file in names.values() if fold(file).endswith(MODELS)]
    if len(models) != 1 or not all(
        fold(file).endswith(_UPLOADS) and "/." not in file and ":" not in file for file in names.values()
    ):
        raise CannotEdit(
            "Drop one .glb file, or one .gltf file together with its .bin file and its pictures."
        )
    editor.require_unused(thing)
    new = {}
    for name, file in names.items():
        if not (path := workspace.path_of(file)).exists():
            new[file] = files[name]
        elif path.read_bytes() != files[name]:
            raise CannotEdit(f"The game already has another {file}. Rename yours, and drop it again.")
    try:
        for file, contents in new.items():
            write_file(workspace.path_of(file), contents)
        written = editor.as_written(thing, {"model": models[0], "at": numbers(*at)})
        workspace.change(f"Add {describe(thing)}", workspace.with_values({thing: written}), assets=new)
    except (CannotEdit, OSError):
        for file in new:
            workspace.path_of(file).unlink(missing_ok=True)
        raise
