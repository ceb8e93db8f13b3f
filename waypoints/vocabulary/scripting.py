"""The actions and functions of level scripting."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Self

from pydantic import Field, ValidationInfo, model_validator

from fsm import Arguments, Block, Catalogue, Formula, Many, Prose
from fsm.actions.running import run_actions
from fsm.expressions.operators import require
from fsm.scope import Scope, compiled, reference, scope_of
from fsm.source.nodes import Node, Seq, fold
from fsm.source.problems import Invalid, suggest
from fsm.source.scalars import to_text
from fsm.source.schema import Model
from waypoints.core.fields import (
    Length,
    Members,
    ObjectName,
    Point,
    Position,
    Targets,
    names_in,
    object_or_waypoint,
)
from waypoints.engine.records import Changed
from waypoints.engine.wiring import fire
from waypoints.engine.world import World
from waypoints.game.wiring import Attack, Emission, Fire
from waypoints.vocabulary.actions import Objects, Run

ACTIONS: Catalogue[Callable[..., object]] = Catalogue("action")

ACTIONS.add("fire", Fire, "Give objects an input.")(fire)


class Announce(Arguments):
    noun = "'announce'"
    shorthand = "output"

    output: Prose
    value: Formula | None = None

    @model_validator(mode="after")
    def _is_its_own_output(self, info: ValidationInfo) -> Self:
        if not (speaker := scope_of(info).aliases.get("self")):
            raise Invalid("Only an object's own actions can 'announce'. Elsewhere, use 'send'.")
        outputs, own = (
            scope_of(info).names.all("ports")[speaker].outputs,
            scope_of(info).names.all("announces")[speaker],
        )
        if fold(self.output) not in own:
            hint = suggest(fold(self.output), own)
            raise Invalid(f"'{self.output}' is not under this object's 'announces'.{hint}", self.output.place)
        wanted = outputs[fold(self.output)]
        if wanted and self.value:
            require(self.value.term, wanted)
        elif wanted or self.value:
            raise Invalid(f"'{self.output}' {f'needs a value: {wanted}' if wanted else 'has no value'}.")
        return self


@ACTIONS.add("announce", Announce, "Send one of the outputs under this object's `announces`.")
def announce(run: Run, announce: Announce) -> None:
    data = {"value": announce.value(run)} if announce.value else {}
    run.host.objects[run.owner.removeprefix("object/")].announce(fold(announce.output), **data)


class Triggers(Arguments):
    shorthand = "triggers"

    triggers: Many[Annotated[str, reference("trigger", role="run")]]


@ACTIONS.add("run_trigger", Triggers, "Fire an enabled trigger on the spot, skipping `if` and `count`.")
def run_trigger(run: Run, named: Triggers) -> None:
    for name in named.triggers:
        run.host.scripts.triggers[name].run_now()


def set_enabled(enabled: bool, run: Run, named: Triggers) -> None:
    for name in named.triggers:
        run.host.scripts.triggers[name].set_enabled(enabled)
        run.board.trace.add(Changed(f"trigger {name} enabled", enabled))


ACTIONS.add("enable_trigger", Triggers, "Turn triggers on.")(partial(set_enabled, True))
ACTIONS.add("disable_trigger", Triggers, "Turn triggers off. Counts and runs under way are kept.")(
    partial(set_enabled, False)
)


class _Point(Model):
    whole = "at"
    at: Position


def _spot(node: Node, scope: Scope) -> Callable[[World], Point]:
    """Three numbers, an object or a waypoint."""
    if isinstance(node, Seq):
        if (point := scope.validate(_Point, node)) is None:
            raise Invalid
        return lambda _: point.at
    kind, name = object_or_waypoint(to_text(node, "a position, an object or a waypoint"), scope)
    return lambda world: world.objects[name].position if kind == "object" else world.game.waypoints[name].at


Spot = Annotated[Callable[[World], Point], compiled(_spot)]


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


@ACTIONS.add("spawn", Spawn, "Bring in a copy of an object that has a `cap`, or run `else`.")
def spawn(run: Run, spawn: Spawn) -> None:
    if not run.host.lifecycle.spawn(spawn.object, spawn.at(run.host) if spawn.at else None):
        run.board.trace.add(
            Changed(f"room under the cap for another {spawn.object[0].rpartition('_')[0]}", False)
        )
        run_actions(spawn.otherwise, run)


@ACTIONS.add("destroy", Objects, "Remove objects at once.")
def destroy(run: Run, named: Objects) -> None:
    for name in names_in(named.objects):
        run.host.lifecycle.destroy(run.host.objects[name])


class PlaceObject(Arguments):
    noun = "'place'"

    object: ObjectName
    at: Spot


@ACTIONS.add("place", PlaceObject, "Move an object to a position, an object or a waypoint.")
def place(run: Run, place: PlaceObject) -> None:
    run.host.lifecycle.place(run.host.objects[place.object], place.at(run.host))


class Emit(Attack):
    noun = "'emit'"

    to: Many[Targets] = ()
    radius: Length | None = None
    source: ObjectName = Field(default="", alias="from")

    @model_validator(mode="after")
    def _goes_somewhere(self, info: ValidationInfo) -> Self:
        source = self.source or scope_of(info).aliases.get("self", "")
        if bool(self.to) == bool(self.radius) or (self.radius and not source):
            raise Invalid("'emit' needs either 'to', or a 'radius' and the object that it is 'from'.")
        return self.model_copy(update={"source": source})


@ACTIONS.add("emit", Emit, "Send stims `to` targets, or within a `radius` of `from` or `self`.")
def emit(run: Run, emit: Emit) -> None:
    world = run.host
    targets = [world.objects[name] for name in names_in(emit.to)]
    if emit.radius:
        targets = world.stims.within(world.objects[emit.source], Emission.model_construct(radius=emit.radius))
    world.stims.emit(run, emit, targets, emit.source)
