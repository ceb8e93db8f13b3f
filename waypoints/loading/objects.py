"""Builds an object: its kind, its starting values, and everything it listens and responds to."""

from collections.abc import Iterator, Mapping
from typing import Any

from blackboard import Value
from fsm.actions.running import compile_actions
from fsm.expressions.compiler import compile_condition
from fsm.expressions.statements import Interest, compile_interest, compile_message
from fsm.scope import Mention, Scope
from fsm.source.nodes import Map, Node, Seq, Text, fold
from fsm.source.problems import Invalid
from fsm.source.scalars import to_text
from fsm.source.schema import as_map
from fsm.types import UNKNOWN_EVENT, EventType, Type, Variable, bounded, to_value
from waypoints.core.loading.resolving import attempt, attempt_each, full_name, label_of
from waypoints.game.definitions import ObjectDefinition, Response
from waypoints.game.kinds import Component, Kind, Ports
from waypoints.game.object_spec import ResponseSpec
from waypoints.game.wiring import Connection, Emission
from waypoints.loading.bodies import build_body
from waypoints.loading.prefabs import ObjectDraft


def build_object(
    draft: ObjectDraft,
    owner: ObjectDefinition | None,
    scene: Scope,
    initial: dict[str, Value],
    labels: list[Mention],
) -> ObjectDefinition:
    """Also adds its starting values to `initial`, and its label to `labels`."""
    spec, scope = draft.spec, scene.but(aliases=draft.aliases, owner=f"object/{draft.name}")
    kind = scope.validate(draft.kind, draft.kind_keys) or Kind()
    components = dict(_components(draft, scope))
    properties: Mapping[str, Variable] = scope.names.all("object")[draft.name]
    for name, value in _starting_values(draft, kind, components, scope):
        if name in properties:
            initial[properties[name].key] = value
    ports: Ports = scope.names.all("ports")[draft.name]
    resists = tuple(full_name("stim", stim, scope, "felt") for stim in spec.resists)
    responds = [
        (key, full_name("stim", key, scope, "felt"), found)
        for layer in spec.responds
        for key, found in layer.items()
    ]
    heard = [entry for layer in spec.on for entry in layer.items()]
    heard += [(Text(f"self.took({stim})", key.place), found) for key, stim, found in responds if stim]
    reactions = tuple(_reactions(heard, scope))
    connections = attempt_each(_connection, _written_connections(draft, scope), scope)
    awaited = [
        found.subject
        for found, _ in (*reactions, *connections)
        if found.name == f"{draft.name}.took" and found.subject
    ]
    scope.mentions.extend(Mention("felt", stim, spec.written_at) for stim in awaited)
    return ObjectDefinition(
        name=draft.name,
        label=label_of(spec.label, draft.written_as, scope.but(mentions=labels)),
        chapter=owner.chapter if owner else full_name("chapter", spec.chapter, scope),
        spec=spec,
        body=build_body(draft, owner, scope),
        kind=kind,
        components=components,
        ports=ports,
        properties=properties,
        groups=draft.groups,
        owner=owner.name if owner else "",
        parts=tuple(draft.parts.values()),
        spawned=bool(draft.stock),
        exists_if=attempt(compile_condition, spec.exists_if, scope),
        pool=full_name("pool", spec.pool, scope, "pooled"),
        visible_if=attempt(compile_condition, spec.visible_if, scope),
        sends=attempt_each(compile_message, spec.sends, scope),
        inputs=_own_inputs(draft, ports, scope),
        reactions=reactions,
        connections=connections,
        emissions=attempt_each(lambda node, _: scope.validate(Emission, node), spec.emits, scope),
        resists=resists,
        feels=frozenset((*resists, *awaited)),
    )


def _components(draft: ObjectDraft, scope: Scope) -> Iterator[tuple[str, Component]]:
    for name, node in {key: node for layer in draft.spec.components for key, node in layer.items()}.items():
        with scope.problems.at(name.place):
            if component := scope.validate(scope.meaning("component", name), node):
                yield str(name), component


def _starting_values(
    draft: ObjectDraft, kind: Kind, components: Mapping[str, Component], scope: Scope
) -> Iterator[tuple[str, Any]]:
    yield "exists", False  # Until the game, its chapter or a `spawn` brings it in.
    for prefix, model in (("", kind), *((f"{name}.", found) for name, found in components.items())):
        for name in model.property_types():
            try:
                yield prefix + name, bounded(getattr(model, name))
            except OverflowError:
                scope.problems.error(model.written_at, f"'{name}' is past the limit on numbers or on text.")
    for name, spec in draft.properties.items():
        value, variable = spec.start, spec.variable("")
        if (node := draft.starting_values.get(name)) is not None:
            with scope.problems.at(node.place):
                given = str(to_text(node)) if variable.type.python is str else to_value(node)
                if not variable.type.accepts(Type(type(given))) or variable.clamp(given) != given:
                    raise Invalid(f"The property '{name}' is {variable.type}, within any 'min' and 'max'.")
                value = variable.clamp(given)
        yield name, value


def _response(spec: ResponseSpec, scope: Scope) -> Response:
    guard = attempt(compile_condition, spec.guard, scope)
    return Response((guard,) if guard else (), compile_actions(Seq(spec.do, spec.written_at), scope))


def _own_inputs(draft: ObjectDraft, ports: Ports, scope: Scope) -> dict[str, tuple[Response, ...]]:
    inputs: dict[str, tuple[Response, ...]] = {}
    for name, spec in (entry for layer in draft.spec.inputs for entry in layer.items()):
        value = ports.inputs[name].value
        response = _response(spec, scope.but(event=EventType({"value": value} if value else {})))
        inputs[str(name)] = (*inputs.get(name, ()), response)
    return inputs


def _reactions(heard: list[tuple[Text, ResponseSpec]], scope: Scope) -> Iterator[tuple[Interest, Response]]:
    for key, spec in heard:
        interest = attempt(compile_interest, key, scope)
        response = _response(spec, scope.but(event=interest.event if interest else UNKNOWN_EVENT))
        if interest:
            yield interest, response


def _written_connections(draft: ObjectDraft, scope: Scope) -> Iterator[Map]:
    """`outputs` and `listens` in one form, whose `on` is a whole event's name."""
    for node in draft.spec.outputs:
        connection = as_map(node, "a connection", scope.problems)
        yield Map(
            (
                (
                    key,
                    Text(f"self.{value.removeprefix('self.')}", value.place)
                    if fold(key) == "on" and isinstance(value, Text) and value
                    else value,
                )
                for key, value in connection.items()
            ),
            node.place,
        )
    for event, inputs in (entry for layer in draft.spec.listens for entry in layer.items()):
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
