"""Subscribes each object's connections and responses to the events that they wait for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from blackboard import Event, Slot
from fsm.expressions.statements import Interest
from fsm.reactions import Reaction, Reactor
from waypoints.core.game import Table
from waypoints.core.services import Rank
from waypoints.core.world import BaseWorld, WorldService
from waypoints.features.objects.game_object import GameObject
from waypoints.features.objects.lifecycle import Lifecycle
from waypoints.features.wiring.actions import Connection


class Wire(NamedTuple):
    """A connection, or a response."""

    interest: Interest
    reaction: Reaction
    connection: Connection | None = None
    name: str = ""
    """Names a connection by what it joins, so that its saved count survives a reordering of the list."""


class Wiring(NamedTuple):
    own_inputs: Mapping[str, Sequence[Reaction]]
    wires: Sequence[Wire]


WIRING = Table[Wiring]()
"""The wiring of each object that has any."""
TIMES_FIRED = Slot[int]("times fired", int, ("object", ""), reset="object")
"""How often each connection that has `times` has fired."""


class Wires(WorldService):
    def __init__(self, world: BaseWorld) -> None:
        super().__init__(world)
        objects = Lifecycle.of(world).objects
        for name, (own_inputs, wires) in WIRING.of(world.game).items():
            objects[name].own_inputs = own_inputs
            for wire in wires:
                _WireReactor(objects[name], wire).listen(Rank.OBJECTS)


class _WireReactor(Reactor):
    __slots__ = ("_thing", "_times", "_wire")

    def __init__(self, thing: GameObject, wire: Wire) -> None:
        label = wire.connection.on if wire.connection else wire.interest.name
        super().__init__([wire.interest], wire.reaction, thing.context, str(label))
        self._thing = thing
        self._wire = wire
        self._times = wire.connection.times if wire.connection else None

    def hear(self, event: Event) -> None:
        # A response to one stim or item ignores the others silently, to keep the trace short.
        only = None if self._wire.connection else self._wire.interest.filter
        if only is None or only(self.context.of(self.context.owner, event)):
            super().hear(event)

    def why_off(self, event: Event) -> str:
        if not self._thing.exists and not self._is_from_own_parts(event):
            return "it does not exist"
        if self._wire.connection and self._times and self._fired() == self._times:
            return f"its connection to '{self._wire.connection.input}' has used up its 'times'"
        return ""

    def count(self) -> bool:
        if self._times:
            TIMES_FIRED.set(self.context.store, self._thing.name, self._wire.name, to=self._fired() + 1)
        return True

    def _fired(self) -> int:
        return TIMES_FIRED.get(self.context.store, self._thing.name, self._wire.name) or 0

    def _is_from_own_parts(self, event: Event) -> bool:
        """Whether the event is an output, other than `took`, of the object, its owner or its parts.

        A destroyed object still reacts to those, so that it can answer its own `destroyed`.
        """
        sender = Lifecycle.of(self._thing.world).objects.get(event.sender.removeprefix("object/"))
        return bool(sender and sender.whole is self._thing.whole and not event.name.endswith(".took"))
