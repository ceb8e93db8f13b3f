"""Declares each object's outputs as events, and compiles its wiring."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, partial

from fsm import Invalid, Map, Node, Scope, Text, Type, fold
from fsm.actions import Action
from fsm.expressions.statements import Interest, compile_interest
from fsm.reactions import Reaction, compile_reaction
from fsm.scope import Mention
from fsm.source.problems import suggest
from fsm.source.schema import as_map
from fsm.types import INT, UNKNOWN_EVENT, EventType
from waypoints.core.loading.loader import Loader, attempt, attempt_each, each_entry
from waypoints.features.objects.drafts import ObjectDraft
from waypoints.features.objects.kinds import CARRIED, InputPort, Ports
from waypoints.features.objects.loading import ObjectLoader
from waypoints.features.wiring.actions import Connection, Fire, fire
from waypoints.features.wiring.event_targets import Candidates
from waypoints.features.wiring.keys import ResponseSpec, WiringKeys
from waypoints.features.wiring.listeners import WIRING, Wire, Wiring
from waypoints.features.wiring.relay_types import compile_inferring_relay_types

OBJECT = Type(str, "object")


@cache
def output_event(value: Type | None) -> EventType:
    return EventType({"object": OBJECT} | ({"value": value} if value else {}), built_in=True)


class WiringLoader(Loader):
    def read(self) -> None:
        """Sets up the tables that later features add to in their own `read`."""
        self.common_events: dict[str, EventType] = {}
        """The outputs that every object has."""
        self.default_events: dict[str, EventType] = {}
        """The outputs that an object has unless it has one of its own with that name."""
        self.extra_events: dict[str, Mapping[str, EventType]] = {}
        """By object: further outputs that other features give it."""
        self.reserved_outputs: set[str] = set()
        self.extra_responses: dict[str, list[tuple[Text, ResponseSpec]]] = {}

    def declare(self) -> None:
        self._objects = ObjectLoader.of(self.draft)
        for name, thing in self._objects.drafts.items():
            self.names.declare("announces", name, [str(key) for key, _ in each_entry(thing.spec.announces)])
        self._declare_ports(dict.fromkeys(self._objects.drafts, INT))

    def build(self) -> None:
        for name, thing in self._objects.drafts.items():
            spec: WiringKeys = thing.spec
            if spec.inputs or spec.outputs or spec.listens or spec.on or name in self.extra_responses:
                self.draft.compile_jobs.append(partial(self._compile, thing))

    def compile(self) -> None:
        drafts = self._objects.drafts.items()
        relays = {
            name: thing.groups for name, thing in drafts if CARRIED in thing.kind.ports().outputs.values()
        }
        if relays:
            compile_inferring_relay_types(self.draft, relays, self._declare_ports)

    def finish(self) -> None:
        if not (firings := self.names.all("event target").values()):
            return
        candidates, checked = Candidates(self.scope), set[object]()
        for firing, owner, heard in firings:
            for field in firing.event_fields:
                # The copies of a prefab share one `fire`, and any event has the same possible causes.
                case = firing.written_at, firing.input, field, (heard or owner) * (field == "object")
                if case not in checked:
                    checked.add(case)
                    with self.problems.at(firing.input.place):
                        self._check_target(firing, field, candidates.of(field, owner, heard))

    def _check_target(self, firing: Fire, field: str, objects: tuple[str, ...]) -> None:
        """Checks a target that comes from an event.

        In play, an object that lacks the input ignores it. So it is enough that one candidate has the input.
        """
        self.problems.count_values(len(objects), firing.input.place)
        inputs = {name: self.names.all("ports")[name].inputs for name in objects}
        if not (able := [name for name in objects if fold(firing.input) in inputs[name]]):
            hint = suggest(fold(firing.input), {name: None for own in inputs.values() for name in own})
            raise Invalid(f"No object that 'event.{field}' can be here has the input '{firing.input}'.{hint}")
        for name in able:
            self.scope.mentions.append(Mention("named", name, firing.written_at))
            firing.check(name, self.scope)

    def _declare_ports(self, carried: Mapping[str, Type]) -> None:
        """Declares these objects' inputs and outputs. `carried` gives the type that a relay passes on."""
        drafts, groups = self._objects.drafts, dict[str, None]()
        for name, type in carried.items():
            self.names.declare("ports", name, self._ports(drafts[name], type))
            groups |= dict.fromkeys(drafts[name].groups)
        for name in (*carried, *groups):
            shared: dict[str, EventType] = {}
            for member in self.names.all("object or group")[name]:
                for output, event in self._events_of(member).items():
                    # Where members disagree about an output's value, the group's event has none.
                    shared[output] = event if shared.get(output, event) == event else output_event(None)
            for output, event in shared.items():
                self.names.declare("event", f"{name}.{output}", event)

    def _events_of(self, name: str) -> dict[str, EventType]:
        own = {output: output_event(value) for output, value in self.names.all("ports")[name].outputs.items()}
        return {**self.common_events, **self.default_events, **own, **self.extra_events.get(name, {})}

    def _ports(self, thing: ObjectDraft, carries: Type) -> Ports:
        ports = thing.kind.ports()
        if not (thing.spec.inputs or thing.spec.announces or CARRIED in ports.outputs.values()):
            return ports
        inputs = {
            name: InputPort(carries, carries.python()) if found.value == CARRIED else found
            for name, found in ports.inputs.items()
        }
        outputs = {name: carries if value == CARRIED else value for name, value in ports.outputs.items()}
        for key, spec in each_entry(thing.spec.inputs):
            first = inputs.setdefault(str(key), InputPort(spec.value)).value
            if spec.value and spec.value != first:
                self.problems.error(key.place, f"The input '{key}' already takes {first or 'no value'}.")
        for key, output in each_entry(thing.spec.announces):
            is_reserved = key in self.common_events or key in self.reserved_outputs
            if is_reserved or outputs.setdefault(str(key), output.value) != output.value:
                self.problems.error(key.place, f"This object already has another output called '{key}'.")
        return Ports(inputs, outputs)

    def _compile(self, thing: ObjectDraft, game: Scope) -> None:
        scope, own_inputs = thing.scope(game), defaultdict[str, list[Reaction]](list)
        for name, spec in each_entry(thing.spec.inputs):
            value = self.names.all("ports")[thing.name].inputs[name].value
            event = EventType({"value": value} if value else {})
            own_inputs[str(name)].append(_reaction(spec, scope.but(event=event)))
        wires = list(_connections(thing, scope))
        written = each_entry(thing.spec.on)
        for key, spec in (*written, *self.extra_responses.get(thing.name, ())):
            interest = attempt(compile_interest, key, scope)
            reaction = _reaction(spec, scope.but(event=interest.event if interest else UNKNOWN_EVENT))
            wires += [Wire(interest, reaction)] if interest else []
        WIRING.of(self.draft)[thing.name] = Wiring(dict(own_inputs), wires)


def _reaction(spec: ResponseSpec, scope: Scope) -> Reaction:
    return compile_reaction([spec.guard], spec.do, scope)


def _connections(thing: ObjectDraft, scope: Scope) -> Iterator[Wire]:
    repeats = Counter[str]()
    for interest, connection in attempt_each(_connection, _written_connections(thing, scope), scope):
        targets = " ".join(sorted(members.written for members in connection.target))
        joins = f"{interest.name} -> {targets}.{fold(connection.input)}"
        repeats[joins] += 1
        firing = Action("fire", connection, fire, 0, connection.written_at)
        reaction = Reaction((connection.guard,) if connection.guard else (), (firing,))
        yield Wire(interest, reaction, connection, f"{joins} #{repeats[joins]}")


def _written_connections(draft: ObjectDraft, scope: Scope) -> Iterator[Map]:
    """Yields `outputs` and `listens` in one common form, whose `on` is an event's full name."""
    for node in draft.spec.outputs:
        connection = Map(as_map(node, "a connection", scope.problems).items(), node.place)
        for key, value in connection.items():
            if fold(key) == "on" and isinstance(value, Text) and value:
                connection[key] = Text(f"self.{value.removeprefix('self.')}", value.place)
        yield connection
    for event, inputs in each_entry(draft.spec.listens):
        if not inputs:
            scope.problems.error(event.place, "This needs the name of an input after its colon.")
        for node in inputs:
            rest = node.items() if isinstance(node, Map) else [(Text("input"), node)]
            yield Map([(Text("on"), event), (Text("target"), Text("self", event.place)), *rest], node.place)


def _connection(node: Map, scope: Scope) -> tuple[Interest, Connection] | None:
    on: Node | None = next((value for key, value in node.items() if fold(key) == "on"), None)
    interest = attempt(compile_interest, on if isinstance(on, Text) else None, scope)
    connection = scope.but(event=interest.event if interest else UNKNOWN_EVENT).validate(Connection, node)
    return (interest, connection) if interest and connection else None
