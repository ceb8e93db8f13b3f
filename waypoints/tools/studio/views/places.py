"""Says where things are written: problems, the outline, and what a thing takes from elsewhere."""

from collections.abc import Iterable, Iterator

from fsm import Problem, SourceLocation, fold
from fsm.names import bare_name
from waypoints.tools.studio.forms.shapes import Json
from waypoints.tools.studio.things import Thing
from waypoints.tools.studio.workspace import Workspace
from waypoints.tools.studio.yaml_text.data import Alias, listed, value_at
from waypoints.tools.studio.yaml_text.parsing import Entry


def place_of(workspace: Workspace, place: SourceLocation | None) -> Json:
    """Returns None for a place outside the game's own files."""
    file = place and workspace.file_of(place)
    return {"file": file, "line": place.line, "column": place.column} if place and file else None


def describe_problems(workspace: Workspace, problems: Iterable[Problem]) -> Json:
    return [
        {
            "message": it.message.replace(f"{workspace.folder}/", ""),
            "isWarning": it.is_warning,
            "place": place_of(workspace, it.place),
        }
        for it in problems
    ]


def outline(workspace: Workspace) -> Json:
    """Every thing, with the lines that it takes up.

    An object or a waypoint that comes from a scene's model is listed at the path where it would be written.
    """
    things, game = list(workspace.things()), workspace.game
    lines = _lines_of(workspace, things)
    known = {(thing.kind, thing.name) for thing in things}
    for scene in (
        it
        for it in things[:]
        if it.kind == "scene" and it.scene in game.scenes and game.scenes[it.scene].model
    ):
        own = [("object", name) for name in game.scenes[scene.scene].objects if game.objects[name].body.node]
        own += [("waypoint", name) for name in game.waypoints if name.startswith(f"{scene.scene}/")]
        things += [
            scene.child(f"{kind}s", bare_name(name)) for kind, name in own if (kind, name) not in known
        ]
    return [
        {"file": it.file, "path": it.path, "kind": it.kind, "name": it.name, "lines": lines.get(it)}
        for it in things
    ]


def _lines_of(workspace: Workspace, things: list[Thing]) -> dict[Thing, tuple[int, int]]:
    lines = {}
    entries: dict[tuple[str, tuple[str, ...]], dict[str, Entry]] = {}
    for thing in (it for it in things if it.path):
        document = workspace.document(thing.file)
        if (section := (thing.file, thing.path[:-1])) not in entries:
            outer = (
                entries[thing.file, thing.path[:-3]][thing.path[-3]].value
                if len(thing.path) > 2
                else document.root
            )
            inside = next(
                it.value for it in outer.entries if it.key and fold(str(it.key.data)) == thing.path[-2]
            )
            entries[section] = {str(it.key.data): it for it in inside.entries if it.key}
        entry = entries[section][thing.path[-1]]
        lines[thing] = document.line_of(entry.start), document.line_of(entry.end)
    return lines


def origins(workspace: Workspace, thing: Thing) -> Iterator[Json]:
    """A sentence and a place for each template, prefab, alias or model that the thing takes keys from."""
    written, document, game = workspace.written(thing), workspace.document(thing.file), workspace.game
    noun, folder = ("prefab", "prefabs") if thing.kind == "object" else ("template", "machines")
    for name in map(str, listed(value_at(written, ["use"]))):
        if (file := workspace.file_in(folder, name)) in workspace.texts:
            yield {
                "text": f"Built from the {noun} '{name}'.",
                "place": {"file": file, "line": 1, "column": 1},
            }
        else:
            yield {"text": f"Built from the built-in {noun} '{name}'.", "place": None}
    if written is None and thing.name in game.names.all(thing.kind):
        yield {"text": "It comes from the scene's model.", "place": None}
    entry = (
        document.entry_at(thing.path) if written is not None and thing.kind not in ("scene", "game") else None
    )
    for span in entry.value.walk() if entry else ():
        if isinstance(span.data, Alias) and (anchor := document.anchors().get(str(span.data))):
            place = {"file": thing.file, "line": document.line_of(anchor.start), "column": 1}
            yield {
                "text": f"It copies {span.data}. A key that you set here goes before that.",
                "place": place,
            }
