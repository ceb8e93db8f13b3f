"""Reads a thing as a form, and saves it again. Other edits use forms too, since forms have no shorthands."""

from collections.abc import Iterator
from contextlib import contextmanager

from fsm import Invalid
from fsm.source.scalars import to_name
from waypoints.tools.studio.forms.building import Forms
from waypoints.tools.studio.forms.shapes import AS_YAML, Json
from waypoints.tools.studio.things import Thing
from waypoints.tools.studio.workspace import Workspace
from waypoints.tools.studio.yaml_text.data import CannotEdit, Data


class Editor:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._forms = workspace.game, Forms(workspace.game)

    @property
    def forms(self) -> Forms:
        if self._forms[0] is not (game := self.workspace.game):
            self._forms = game, Forms(game)
        return self._forms[1]

    def read(self, thing: Thing) -> Json:
        """A thing that is not written yet has an empty form."""
        written = self.workspace.written(thing) or ""
        return self.forms.shape_of(thing, written).read(written)

    def as_written(self, thing: Thing, form: Json) -> Data:
        written = self.workspace.written(thing)
        return self.forms.shape_of(thing, written, form).write(form, written)

    def save(self, thing: Thing, before: Json, after: Json) -> None:
        """`before` is what the form was filled from. It is None for a thing that is being added."""
        if before is None:
            self.require_unused(thing)
        elif self.read(thing) != before or not (
            self.workspace.written(thing) is not None or self._exists(thing)
        ):
            raise CannotEdit("This has been changed in another editor meanwhile, so it was left alone.")
        verb = "Add" if before is None else "Change"
        self.commit(f"{verb} {describe(thing)}", {thing: self.as_written(thing, after)})

    def commit(self, description: str, values: dict[Thing, Data | None]) -> None:
        self.workspace.change(description, self.workspace.with_values(values))

    @contextmanager
    def editing(self, description: str) -> Iterator["OpenForms"]:
        """Saves every form that is opened inside the `with` block, as one step to undo."""
        yield (opened := OpenForms(self))
        self.commit(description, {thing: self.as_written(thing, form) for thing, form in opened.items()})

    def require_unused(self, thing: Thing) -> None:
        checked_name(thing.path[-1])
        if self.workspace.written(thing) is not None or self._exists(thing):
            raise CannotEdit(f"There is already {describe(thing)}.".replace("already the", "already a"))

    def _exists(self, thing: Thing) -> bool:
        return thing.name in self.workspace.game.names.all(thing.kind_of_name)


class OpenForms(dict[Thing, Json]):
    def __init__(self, editor: Editor) -> None:
        self._editor = editor

    def __missing__(self, thing: Thing) -> Json:
        self[thing] = editable(self._editor.read(thing))
        return self[thing]


def editable(part: Json) -> Json:
    """Returns this part of a form. Raises CannotEdit if the form could show it only as raw YAML."""
    if isinstance(part, dict) and AS_YAML in part:
        raise CannotEdit(f"This is written as {part[AS_YAML][:60]}, so it must be changed in the text.")
    return part


def describe(thing: Thing) -> str:
    return f"the {thing.kind} '{thing.path[-1] if thing.path else thing.scene}'" if thing.name else "the game"


def checked_name(name: str) -> str:
    try:
        return str(to_name(name))
    except Invalid as error:
        raise CannotEdit(error.message) from None


def as_seen_from(scene: str, name: str) -> str:
    """A full name, as it is written in that scene."""
    return name.removeprefix(f"{scene}/")


def numbers(*values: float) -> str:
    """Numbers as the text of a form's field, rounded to the millimetre."""
    return ", ".join(f"{round(value, 3) + 0.0:.10g}" for value in values)
