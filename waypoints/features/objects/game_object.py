"""A live object has properties, takes inputs and announces outputs. It does not know who listens to it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Protocol

from blackboard import Event, Heard, Slot, Value
from fsm.context import located
from fsm.reactions import Reaction
from fsm.records import Missed
from fsm.waiting import Fields
from waypoints.core import geometry
from waypoints.core.geometry import ORIGIN, Box, Point
from waypoints.core.names import scene_of
from waypoints.core.records import Changed
from waypoints.core.world import BaseWorld, Run
from waypoints.features.objects.definitions import ObjectDefinition
from waypoints.features.objects.kinds import Kind, Ports

PROPERTIES = Slot[bool | int | float | str]("object", bool | int | float | str, ("object", "property"))
NOTES = Slot[Any]("note", Any, ("object", ""), reset="object")
"""What a plug-in's kind remembers about an object."""
PLACED = Slot[Point]("object placed", Point, ("object",), reset="object")
"""How far `spawn` and `place` have moved an object."""
TRAVELLED = Slot[Point]("object travelled", Point, ("object",), reset="object")
"""How far an object has moved by itself, as a mover does."""
ROAMED_TO = Slot[str]("object scene", str, ("object",), holds="scene", reset="object")
"""The scene that a character is in, if it has left the scene that it is written in."""
STATUS = Slot[bool]("object status", bool, ("object", ""), reads_are_known=True)
"""The flags that a kind lists in `statuses`. A proof leaves out those that no rule tests."""

CAUSE = "cause"
"""The field of an output that names the object that caused it. It is sent only if some rule reads it."""


class _Lifecycle(Protocol):
    objects: dict[str, "GameObject"]
    changing: Callable[[Sequence["GameObject"]], AbstractContextManager[object]]

    def destroy(self, whole: "GameObject") -> None: ...


def give_input(run: Run, target: str, input: str, value: Value = None, after: int = 0) -> None:
    wanted, default = run.host.game.names.all("ports")[target].inputs[input]
    fields: Fields = (("value", wanted.cast(default if value is None else value)),) if wanted else ()
    if object_at(run.owner) == target and run.host.game.mentions_as("caused"):
        fields += ((CAUSE, prompter_of(run)),)
    run.board.post(Event(f"input.{input}", fields, run.owner, f"object/{target}", ("input",)), after)


def object_at(address: str) -> str:
    """The name of the object at this address, or "" if the address is not an object's."""
    return address.removeprefix("object/") if address.startswith("object/") else ""


def cause_of(event: Event) -> str:
    """The object that caused an event, or "" if none did.

    This is the sender, unless the event has a cause.
    """
    return str(event.data.get(CAUSE, object_at(event.sender)))


def prompter_of(run: Run) -> str:
    """The cause to record when an object acts on itself: the object that it is reacting to, or ""."""
    return cause_of(run.event) if run.event.sender == run.owner else object_at(run.event.sender)


class GameObject:
    def __init__(self, definition: ObjectDefinition, world: BaseWorld, lifecycle: _Lifecycle) -> None:
        self.definition = definition
        self.name = definition.name
        self.home = scene_of(self.name)
        """The scene that it is written in."""
        self.address = f"object/{self.name}"
        self.kind = definition.kind
        self.components = definition.components
        self.world = world
        self.context = world.context.of(self.address)
        self.ports: Ports = world.game.names.all("ports")[self.name]
        self.own_inputs: Mapping[str, Sequence[Reaction]] = {}
        """The reactions to each input, which run after the kind's own method. Wiring fills this in."""
        self._lifecycle = lifecycle
        self._store = world.store
        self._roams = self.whole.kind.roams
        self._tells_causes = bool(world.game.mentions_as("caused"))
        self._cause = ""
        """While this object handles an input or a timer: the object that caused it."""
        world.board.subscribe(("input", "timer"), self._receive, address=self.address, listener=None)
        shown = (definition.visible_if, definition.body.sign and definition.body.sign.text)
        if any(found and found.may_fail for found in shown):
            self._watcher = world.board.watch((), self._try_expressions)

    def __getitem__(self, property: str) -> Any:
        return self._store.get(self.definition.properties[property].key)

    def __setitem__(self, property: str, value: Value) -> None:
        self.change(property, value)

    def change(self, property: str, value: Value) -> bool:
        """Set a property, within its bounds. Returns whether that changed it."""
        variable = self.definition.properties[property]
        if (value := variable.clamp(value)) == self._store.get(variable.key):
            return False
        self._store.set(variable.key, value)
        if self.world.trace:
            self.world.trace.add(Changed(f"{self.name}.{property}", value))
        return True

    def note(self, name: str) -> Any:
        """Something that the object remembers until it is reset."""
        return NOTES.get(self._store, self.name, name)

    def set_note(self, name: str, value: Value) -> None:
        NOTES.set(self._store, self.name, name, to=value)

    def set_status(self, **flags: bool) -> None:
        for name, holds in flags.items():
            STATUS.set(self._store, self.name, name, to=holds)

    @property
    def scene(self) -> str:
        """The scene that it is in now."""
        return (self._roams and ROAMED_TO.get(self._store, self.whole.name)) or self.home

    @property
    def exists(self) -> bool:
        return bool(self["exists"])

    @property
    def owner(self) -> "GameObject | None":
        return self._lifecycle.objects.get(self.definition.owner)

    @property
    def whole(self) -> "GameObject":
        """Itself, or the outermost object that it is a part of."""
        return self.owner.whole if self.owner else self

    def with_owners(self) -> Iterator["GameObject"]:
        """Itself, and then what it is a part of, from the inside out."""
        yield self
        if owner := self.owner:
            yield from owner.with_owners()

    def with_parts(self) -> Iterator["GameObject"]:
        yield self
        for part in self.definition.parts:
            yield from self._lifecycle.objects[part].with_parts()

    @property
    def is_visible(self) -> bool:
        condition = self.definition.visible_if
        if not (self.exists and self["visible"] and self.kind.is_active(self)):
            return False
        is_shown = condition is None or condition(self.context)
        return is_shown and (self.owner is None or self.owner.is_visible)

    @property
    def text(self) -> str:
        """What is written on it now."""
        sign = self.definition.body.sign
        return sign.text(self.context) if sign and self.exists else ""

    @property
    def displacement(self) -> Point:
        """How far it is from where it was written: by `spawn` and `place`, by travel, and with its owner."""
        placed = PLACED.get(self._store, self.name) or ORIGIN
        own = geometry.add(placed, TRAVELLED.get(self._store, self.name) or ORIGIN)
        return geometry.add(own, self.owner.displacement) if self.owner else own

    @property
    def position(self) -> Point:
        return geometry.add(self.definition.body.frame.origin, self.displacement)

    @property
    def box(self) -> Box:
        return self.definition.body.box.shifted(self.displacement)

    def put(self, at: Point, scene: str = "") -> None:
        """Moves the object's anchor to a point, and to `scene` if it roams. Call this inside `changing`."""
        own = geometry.add(self.kind.anchor(self.definition), TRAVELLED.get(self._store, self.name) or ORIGIN)
        unplaced = geometry.add(own, self.owner.displacement) if self.owner else own
        PLACED.set(self._store, self.name, to=geometry.subtract(at, unplaced))
        if scene and self.kind.roams:
            ROAMED_TO.set(self._store, self.name, to=None if scene == self.home else scene)

    def changing(self) -> AbstractContextManager[object]:
        """A context to wrap any change to the object's place or to whether it emits, so that stims notice."""
        return self._lifecycle.changing([self])

    def destroy(self) -> None:
        self._lifecycle.destroy(self)

    def announce(self, output: str, **data: Value) -> None:
        if wanted := self.ports.outputs.get(output):
            data["value"] = wanted.cast(data["value"])
        self.world.board.post(self.output(output, **data))

    def output(self, output: str, **data: Value) -> Event:
        """The event `NAME.output`, which its groups' listeners hear too."""
        aliases = tuple(f"{group}.{output}" for group in self.definition.groups)
        cause = data.pop(CAUSE, self._cause)
        fields = (("object", self.name), *data.items(), *self._cause_field(cause))
        return Event(f"{self.name}.{output}", fields, self.address, aliases=aliases)

    def set_timer(self, name: str, milliseconds: int) -> None:
        """Start, or restart, a timer that ends in the kind's `timer_ended`."""
        event = Event(f"timer.{name}", self._cause_field(self._cause), to=self.address, aliases=("timer",))
        self.world.board.clock.set(milliseconds, event, self.timer_name(name))

    def share_left(self, name: str, milliseconds: int) -> float:
        """How much of a timer of this length is still to run, from 0 to 1. It is only for display."""
        clock = self.world.board.clock
        # In a proof the time is no plain number, and nothing is displayed.
        timer = clock.get(self.timer_name(name)) if isinstance(clock.now, int) else None
        return min((timer.due - clock.now) / max(milliseconds, 1), 1) if timer else 0

    @contextmanager
    def because_of(self, cause: str) -> Iterator[None]:
        """The outputs and timers that start inside the block name `cause` as their cause."""
        self._cause = cause
        try:
            yield
        finally:
            self._cause = ""

    def cancel_timer(self, name: str) -> None:
        self.world.board.clock.cancel(self.timer_name(name))

    def timer_name(self, name: str) -> str:
        return f"{self.address}/{name}"

    def cancel_delayed_sends(self) -> None:
        self.world.board.clock.cancel_sent_by(self.address)

    def why_unresponsive(self, input: str = "") -> str:
        """Why it would ignore an input or a stim now, or "" if it would not."""
        if not self.exists:
            return "it does not exist"
        return "it is disabled" if self["disabled"] and input not in Kind.ports().inputs else ""

    def _cause_field(self, cause: Value) -> Fields:
        return ((CAUSE, cause),) if self._tells_causes else ()

    def _receive(self, event: Event) -> None:
        if self._tells_causes:
            with self.because_of(cause_of(event)):
                self._answer(event)
        else:
            self._answer(event)

    def _answer(self, event: Event) -> None:
        channel, _, name = event.name.partition(".")
        trace = self.world.trace
        if channel == "input" and (cause := self.why_unresponsive(name)):
            trace.add(Missed(self.address, cause))
            return
        if trace:
            trace.add(Heard(self.address))
        try:
            if channel == "timer":
                self.kind.timer_ended(self, name)
            elif name in self.kind.ports().inputs:
                getattr(self.kind, name)(self, *(value for key, value in event.fields if key != CAUSE))
        except Exception as error:
            raise located(error, self.definition.spec.written_at) from error
        for reaction in self.own_inputs.get(name, ()) if channel == "input" else ():
            reaction.run_if_allowed(self.context.of(self.address, event), name)

    def _try_expressions(self) -> bool:
        """Evaluates `visible_if` and `text` now, so that an error undoes the input that caused it."""
        with self._store.recording() as reads:
            _ = self.is_visible, self.text
        self._watcher.extend(reads)
        return False
