"""The edits that are made by dragging in a machine's diagram."""

from dataclasses import dataclass
from typing import Literal

from waypoints.tools.studio.edits.forms import Editor, describe, editable
from waypoints.tools.studio.forms.shapes import Json
from waypoints.tools.studio.things import Thing
from waypoints.tools.studio.yaml_text.data import CannotEdit, value_at


@dataclass(frozen=True)
class Cause:
    """Where a transition is written in its state."""

    section: Literal["on", "when", "after", "choices", "then", "done"]
    key: str = ""
    """The transition's event, condition, duration or choice."""


def add_transition(editor: Editor, source: Thing, cause: Cause, target: str) -> None:
    if not (cause.key.strip() or cause.section in ("then", "done")):
        raise CannotEdit("Say what causes the transition.")
    with editor.editing(f"Add a transition to '{target}'") as forms:
        _branches(forms[source], cause).append({"to": target})


def reconnect(
    editor: Editor, source: Thing, cause: Cause, branch: int, new_source: Thing, target: str
) -> None:
    with editor.editing(f"Lead a transition to '{target}'") as forms:
        found = _branch(forms[source], cause, branch)
        found["to"] = target
        if new_source != source:
            _drop(forms[source], cause, branch)
            _branches(forms[new_source], cause).append(found)


def remove_transition(editor: Editor, source: Thing, cause: Cause, branch: int) -> None:
    with editor.editing("Delete a transition") as forms:
        _branch(forms[source], cause, branch)
        _drop(forms[source], cause, branch)


def nest(editor: Editor, state: Thing, into: Thing) -> None:
    """Moves a state into another, or out into its machine."""
    workspace = editor.workspace
    if into.path[: len(state.path)] == state.path or into == state.parent:
        return
    section = "regions" if value_at(workspace.written(into), ["regions"]) else "states"
    values = {into.child(section, state.path[-1]): workspace.written(state)}
    texts = workspace.with_values({**values, state: None})
    workspace.change(f"Move {describe(state)} into {describe(into)}", texts)


def _branches(state: Json, cause: Cause) -> list[Json]:
    found = editable(state.setdefault(cause.section, []))
    if cause.section not in ("then", "done"):
        if (entry := next((it for it in found if _same(it["key"], cause.key)), None)) is None:
            found.append(entry := {"key": cause.key, "value": []})
        found = editable(entry["value"])
    assert isinstance(found, list)
    return found


def _same(written: str, key: str) -> bool:
    """A list of events may be written with brackets or without."""
    return written.strip("[]").replace(" ", "") == key.strip("[]").replace(" ", "")


def _branch(state: Json, cause: Cause, index: int) -> Json:
    branches = _branches(state, cause)
    branches += [{}] * (not branches)  # A transition with nothing written has one branch, which stays.
    if index >= len(branches):
        raise CannotEdit("That transition is no longer there.")
    return editable(branches[index])


def _drop(state: Json, cause: Cause, index: int) -> None:
    del (branches := _branches(state, cause))[index]
    if not branches and cause.section not in ("then", "done"):
        state[cause.section] = [it for it in state[cause.section] if it["value"] is not branches]
