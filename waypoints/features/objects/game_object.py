"""A live object has properties, takes inputs and announces outputs. It does not know who listens to it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol

from blackboard import Event, Heard, Slot, Value
from fsm.context import located
from fsm.reactions import Reaction
from fsm.records import Missed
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


class _Lifecycle(Protocol):
    objects: dict[str, "GameObject"]
    changing: Callable[[Sequence["GameObject"]], AbstractContextManager[object]]

    def destroy(self, whole: "GameObject") -> None: ...


def give_input(run: Run, target: str, input: str, value: Value = None, after: int = 0) -> None:
    wanted, default = run.host.game.names.all("ports")[target].inputs[input]
    fields = (("value", wanted.cast(default if value is None else value)),) if wanted else ()
    run.board.post(Event(f"input.{input}", fields, run.owner, f"object/{target}", ("input",)), after)


class GameObject:
    def __init__(self, definition: ObjectDefinition, world: BaseWorld, lifecycle: _Lifecycle) -> None:
        self.definition = definition
        self.name = definition.name
        self.scene = scene_of(self.name)
        self.address = f"object/{self.name}"
        self.kind = definition.kind
        self.components = definition.components
        self.world = world
        self.context = world.context.of(self.address)
        self.ports: Ports = world.game.names.all("ports")[self.name]
        self.own_inputs: Mapping[str, Sequence[Reaction]] = {}
        """What it does on each input, after its kind has. Wiring fills this in."""
        self._lifecycle = lifecycle
        self._store = world.store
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
        box = self.definition.body.box
        return Box(geometry.add(box.centre, self.displacement), box.half)

    def changing(self) -> AbstractContextManager[object]:
        """Wrap a change to its place, or to whether it emits, in this, so that stims notice it."""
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
        fields = (("object", self.name), *data.items())
        return Event(f"{self.name}.{output}", fields, self.address, aliases=aliases)

    def set_timer(self, name: str, milliseconds: int) -> None:
        """Start, or restart, a timer that ends in the kind's `timer_ended`."""
        event = Event(f"timer.{name}", to=self.address, aliases=("timer",))
        self.world.board.clock.set(milliseconds, event, self.timer_name(name))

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

    def _receive(self, event: Event) -> None:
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
                getattr(self.kind, name)(self, *event.data.values())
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
