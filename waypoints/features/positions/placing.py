"""The actions `spawn`, which brings in a copy of an object, and `place`, which moves an object."""

from collections.abc import Callable, Iterable
from typing import Annotated

from pydantic import Field

from fsm import Arguments, Block, Invalid, Model, Node, Scope, action_catalogue, to_text
from fsm.actions import Actions, run_actions
from fsm.scope import compiled
from fsm.source.nodes import Seq
from waypoints.core.fields import Members, ObjectName, Position, object_or_waypoint
from waypoints.core.geometry import Point
from waypoints.core.records import Changed
from waypoints.core.world import BaseWorld, Run
from waypoints.features.movement.waypoint import WAYPOINTS
from waypoints.features.objects.lifecycle import Lifecycle

ACTIONS = action_catalogue()


class _Point(Model):
    whole = "at"
    at: Position


def _spot(node: Node, scope: Scope) -> Callable[[BaseWorld], Point]:
    """Three numbers, an object or a waypoint."""
    if isinstance(node, Seq):
        if (point := scope.validate(_Point, node)) is None:
            raise Invalid
        return lambda _: point.at
    kind, name = object_or_waypoint(to_text(node, "a position, an object or a waypoint"), scope)
    if kind == "object":
        return lambda world: Lifecycle.of(world).objects[name].position
    return lambda world: WAYPOINTS.of(world.game)[name].at


Spot = Annotated[Callable[[BaseWorld], Point], compiled(_spot)]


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
    at: Spot | None = None
    otherwise: Block = Field(default=(), alias="else")

    def nested(self) -> Iterable[Actions]:
        return [self.otherwise]


@ACTIONS.add("spawn", Spawn, "Bring in a copy of an object that has a `cap`, or run `else`.")
def spawn(run: Run, spawn: Spawn) -> None:
    if not Lifecycle.of(run.host).spawn(spawn.object, spawn.at(run.host) if spawn.at else None):
        name = spawn.object[0].rpartition("_")[0]
        run.board.trace.add(Changed(f"room under the cap for another {name}", False))
        run_actions(spawn.otherwise, run)


class PlaceObject(Arguments):
    noun = "'place'"

    object: ObjectName
    at: Spot


@ACTIONS.add("place", PlaceObject, "Move an object to a position, an object or a waypoint.")
def place(run: Run, place: PlaceObject) -> None:
    Lifecycle.of(run.host).place(Lifecycle.of(run.host).objects[place.object], place.at(run.host))
