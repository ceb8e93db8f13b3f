"""The second pass: every name is declared before any is looked up, so order never matters to an author."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from blackboard import Value
from fsm.chart import state_kind
from fsm.compiling import declare_machine
from fsm.names import bare_name
from fsm.source.nodes import fold
from fsm.source.problems import Problems
from fsm.source.schema import validate
from fsm.types import BOOL, INT, EventType, Type, Variable
from waypoints.game import keys
from waypoints.game.definitions import scene_of
from waypoints.game.kinds import CARRIED, Component, Input, Ports
from waypoints.game.names import CLICK_EVENTS, ITEM_MADE, STIM_EVENTS, GameNames, output_event
from waypoints.game.object_spec import ObjectSpec
from waypoints.loading.drafts import Draft
from waypoints.loading.prefabs import ObjectDraft


def declare_all(
    draft: Draft, carried: Mapping[str, Type], problems: Problems
) -> tuple[GameNames, dict[str, Value]]:
    """The names, and the variables' initial values. `carried` is the type that each relay passes on."""
    names, game = GameNames(), draft.game
    names.unreadable = set(draft.unreadable)
    initial = game.declare(names)
    game_wide: dict[str, Iterable[str]] = {
        "chapter": game.chapters,
        "item": game.items,
        "ending": game.endings,
    }
    for kind, declared in {**game_wide, "stim": game.stims, "pool": game.pools}.items():
        for bare in declared:
            names.declare(kind, str(bare))
    for bare, item in game.items.items():
        if item.made_from:
            names.declare("event", f"{bare}.made", ITEM_MADE)
    for name, visual in draft.extensions.visuals.items():
        names.declare("visual", name, visual.model)
    for name, component in draft.extensions.components.items():
        names.declare("component", name, component)
    for name in draft.extensions.shader_inputs:
        names.declare("shader input", name)
    for name, material in draft.extensions.materials.items():
        names.declare("material", name, material)
    for name in draft.triggers:
        names.declare("trigger", name)
    for scene_name, scene in draft.scenes.items():
        names.declare("scene", scene_name, [])
        for bare in scene.waypoints:
            names.declare("waypoint", f"{scene_name}/{bare}")
    _declare_machines(draft, names)
    _declare_objects(draft, names, carried, problems)
    return names, initial


def _declare_machines(draft: Draft, names: GameNames) -> None:
    for name, machine in draft.machines.items():
        declare_machine(name, machine.spec, names)
        if machine.spec is None:
            names.unreadable.add(state_kind(name))
            continue
        for text in (text for state in machine.spec.states.values() for text in state.choices):
            names.declare("choice", fold(text), str(text))


def _declare_objects(draft: Draft, names: GameNames, carried: Mapping[str, Type], problems: Problems) -> None:
    groups: defaultdict[str, dict[str, Mapping[str, EventType]]] = defaultdict(dict)
    for name, thing in draft.objects.items():
        ports = _ports(thing, carried.get(name, INT), problems)
        events = {**CLICK_EVENTS, **{output: output_event(value) for output, value in ports.outputs.items()}}
        events |= STIM_EVENTS if thing.spec.responds or thing.spec.resists or _awaits_a_stim(thing) else {}
        names.declare("object", name, _properties(thing, names, problems))
        names.declare("ports", name, ports)
        names.declare("announces", name, [str(key) for layer in thing.spec.announces for key in layer])
        names.declare("model", name, thing.model)
        _declare_target(names, name, {name: events})
        for group in thing.groups:
            groups[group][name] = events
        if not thing.owner:
            names.all("scene")[scene_of(name)].append(name)  # What a pattern can match.
        if thing.stock:
            names.declare("object with a 'cap'", thing.stock, None)
    for name, thing in draft.objects.items():
        if (bare := bare_name(name)) in groups and bare not in thing.groups:
            problems.warn(
                thing.written_as.place, f"In this scene '{bare}' means this object, and not the group."
            )
    for name, members in groups.items():
        _declare_target(names, name, members)
        if name in names.all("object with a 'cap'"):
            names.declare("object with a 'cap'", name, tuple(members))


def _awaits_a_stim(thing: ObjectDraft) -> bool:
    layers: list[Iterable[str]] = [*thing.spec.on, *thing.spec.listens]
    return any(fold(key).startswith("self.took(") for layer in layers for key in layer)


def _declare_target(names: GameNames, name: str, members: Mapping[str, Mapping[str, EventType]]) -> None:
    names.declare("object or group", name, tuple(members))
    shared: dict[str, EventType] = {}
    for events in members.values():
        for output, event in events.items():
            # Where members disagree about an output's value, the group's event has none.
            shared[output] = event if shared.get(output, event) == event else output_event(None)
    for output, event in shared.items():
        names.declare("event", f"{name}.{output}", event)


def _ports(thing: ObjectDraft, carries: Type, problems: Problems) -> Ports:
    ports = thing.kind.ports()
    if not (thing.spec.inputs or thing.spec.announces or CARRIED in ports.outputs.values()):
        return ports
    inputs = {
        name: Input(carries, carries.python()) if found.value == CARRIED else found
        for name, found in ports.inputs.items()
    }
    outputs = {name: carries if value == CARRIED else value for name, value in ports.outputs.items()}
    for key, spec in (entry for layer in thing.spec.inputs for entry in layer.items()):
        if (first := inputs.setdefault(str(key), Input(spec.value))).value != spec.value and spec.value:
            problems.error(key.place, f"The input '{key}' already takes {first.value or 'no value'}.")
    for key, output in (entry for layer in thing.spec.announces for entry in layer.items()):
        if (
            key in CLICK_EVENTS
            or key in STIM_EVENTS
            or outputs.setdefault(str(key), output.value) != output.value
        ):
            problems.error(key.place, f"This object already has another output called '{key}'.")
    return Ports(inputs, outputs)


def _properties(thing: ObjectDraft, names: GameNames, problems: Problems) -> dict[str, Variable]:
    def key(property: str) -> str:
        return keys.object_property(thing.name, property)

    fixed = {"exists": BOOL, **thing.kind.property_types()}
    properties = {name: Variable(key(name), type, read_only=True) for name, type in fixed.items()}
    for name, spec in thing.properties.items():
        if name in properties or name in thing.kind.known_keys() or name in ObjectSpec.known_keys():
            problems.error(
                spec.written_at, f"'{name}' already means something on this object. Choose another name."
            )
        else:
            properties[name] = spec.variable(key(name))
    for component, node in (entry for layer in thing.spec.components for entry in layer.items()):
        if model := names.all("component").get(component):
            # Its bounds are needed before any rule is compiled. Its mistakes are reported later.
            written = validate(model, node, Problems()) if model.bounds is not Component.bounds else None
            for field, type in model.property_types().items():
                low, high = written.bounds(field) if written else (None, None)
                properties[f"{component}.{field}"] = Variable(key(f"{component}.{field}"), type, low, high)
    return properties
