"""The actions `spawn`, which brings in a copy of an object, and `place`, which moves an object."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from fsm import Arguments, Block, Invalid, Node, Scope, action_catalogue, to_text
from fsm.actions import Actions, run_actions
from fsm.scope import compiled
from waypoints.core.fields import Members, ObjectName
from waypoints.core.records import Changed
from waypoints.core.world import Run
from waypoints.features.objects.lifecycle import Lifecycle
from waypoints.features.positions.spots import WrittenSpot, note_spots

ACTIONS = action_catalogue()


def _copies(node: Node, scope: Scope) -> tuple[str, ...]:
    text = to_text(node, "a name")
    try:
        copies: tuple[str, ...] = scope.meaning("object with a 'cap'", text)
    except Invalid as error:
        if error.message and "Did you mean" not in error.message:
            error.message += f" Declare one under 'objects', as in:\n    {text}: {{use: PREFAB, cap: 5}}"
        raise
    return Members.of(copies, node)


class Spawn(Arguments):
    noun = "'spawn'"
    shorthand = "object"

    object: Annotated[tuple[str, ...], compiled(_copies)]
    at: WrittenSpot | None = None
    otherwise: Block = Field(default=(), alias="else")

    def nested(self) -> Iterable[Actions]:
        return [self.otherwise]

    def after_reading(self, scope: Scope) -> None:
        if self.at:
            scope.problems.count_values(len(self.object) // 8, self.written_at)
            for name in self.object:
                note_spots(scope, name, [self.at])


@ACTIONS.add(
    "spawn",
    Spawn,
    "Bring in a copy of an object that has a `cap`. If all its copies are in use, run `else` instead.",
)
def spawn(run: Run, spawn: Spawn) -> None:
    at, scene = spawn.at.find(run.host) if spawn.at else (None, "")
    if not Lifecycle.of(run.host).spawn(spawn.object, at, scene):
        name = spawn.object[0].rpartition("_")[0]
        run.board.trace.add(Changed(f"room under the cap for another {name}", False))
        run_actions(spawn.otherwise, run)


class PlaceObject(Arguments):
    noun = "'place'"

    object: ObjectName
    at: WrittenSpot

    def after_reading(self, scope: Scope) -> None:
        note_spots(scope, self.object, [self.at])


@ACTIONS.add("place", PlaceObject, "Put an object at a position, at another object or at a waypoint.")
def place(run: Run, place: PlaceObject) -> None:
    thing = Lifecycle.of(run.host).objects[place.object]
    Lifecycle.of(run.host).place(thing, *place.at.find(run.host))
    thing.kind.was_placed(thing)
