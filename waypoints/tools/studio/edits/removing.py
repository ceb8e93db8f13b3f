"""Deletes a thing, with the links and transitions that lead to it. The author must remove any other use."""

from contextlib import suppress

from fsm import Problem, Text, fold
from waypoints.tools.studio.edits.forms import Editor, describe
from waypoints.tools.studio.edits.references import is_named_after, load_with_references
from waypoints.tools.studio.things import SECTIONS, Thing
from waypoints.tools.studio.workspace import Workspace, WouldBreak
from waypoints.tools.studio.yaml_text.data import CannotEdit, Data, KeyPath, value_at, with_value
from waypoints.tools.studio.yaml_text.patching import patched

_LISTS = ("links", "enables", "outputs")
_TRANSITIONS = ("on", "after", "when", "choices")


def remove(editor: Editor, thing: Thing) -> None:
    workspace = editor.workspace
    if not thing.name or workspace.written(thing) is None:
        raise CannotEdit(f"{describe(thing).capitalize()} is not written in a file that can be changed here.")
    gone = list(thing.with_all_inside(workspace.written(thing) or ""))
    paths: dict[str, set[tuple[str | int, ...]]] = {thing.file: {thing.path}}
    uses: dict[tuple[str, int], Text] = {}
    with suppress(CannotEdit):  # A game with a mistake may be mended by this very deletion.
        game, references = load_with_references(workspace, {})
        for kind, name, written in references:
            if (file := workspace.file_of(written.place)) and any(
                is_named_after(game, it, kind, name) for it in gone
            ):
                document, uses[written.place[:2]] = workspace.document(file), written
                path, _ = document.innermost(document.offset_of(*written.place[1:3]))
                if not written.place.used_at and (part := _droppable(document.data, path, kind)):
                    paths.setdefault(file, set()).add(tuple(part))
    texts: dict[str, str | None] = {}
    for file, own in paths.items():
        data = (document := workspace.document(file)).data
        outermost = [path for path in own if not any(path[:depth] in own for depth in range(len(path)))]
        for found in sorted(
            outermost, key=lambda it: [(isinstance(step, int), step) for step in it], reverse=True
        ):
            data = _without(data, found)
        texts[file] = patched(document, data) if () not in own else None
    try:
        workspace.change(f"Delete {describe(thing)}", texts)
    except WouldBreak as error:
        raise WouldBreak([_as_a_use(workspace, it, uses) for it in error.problems]) from None


def _as_a_use(workspace: Workspace, problem: Problem, uses: dict[tuple[str, int], Text]) -> Problem:
    """Rewords the loader's "no such name" as "still uses it", since the refused deletion never happened."""
    if (use := uses.get(problem.place[:2])) is None or not (file := workspace.file_of(use.place)):
        return problem
    document = workspace.document(file)
    path, _ = document.innermost(document.offset_of(*use.place[1:3]))
    user = Thing(file, tuple(map(str, path[: _depth_of_its_thing(path)])))
    return Problem(use.place, f"{describe(user).capitalize()} still uses it.")


def _depth_of_its_thing(path: KeyPath) -> int:
    depth = 0
    while depth < len(path) - 2 and fold(str(path[depth])) in SECTIONS:
        depth += 2
    return depth


def _droppable(data: Data, path: KeyPath, kind: str) -> KeyPath | None:
    """The part to delete along with the reference at this path, or None if that part does more than refer."""
    start = _depth_of_its_thing(path)
    key, is_a_state = fold(str(path[start])), kind.startswith("state of")
    if key in ("facing", "joins") or (key == "start" and is_a_state):
        return path[: start + 1]
    is_a_target = len(path) < start + 4 or path[-1] == "to"
    if (
        key in _LISTS
        or (key, kind, start) == ("with", "scene", 0)
        or (key in ("then", "done") and is_a_state and is_a_target)
    ):
        end = start + 1
    elif key in _TRANSITIONS and is_a_state and is_a_target:
        end = start + 2
    else:
        return None
    return path[: end + isinstance(value_at(data, path[:end]), list)]


def _without(data: Data, path: KeyPath) -> Data:
    """A list or a section that is left empty goes too. A thing that is left empty stays."""
    data = with_value(data, path, None)
    if len(path) < 2 or value_at(data, path[:-1]):
        return data
    is_a_thing = len(path) > 2 and fold(str(path[-3])) in SECTIONS
    return with_value(data, path[:-1], "") if is_a_thing else _without(data, path[:-1])
