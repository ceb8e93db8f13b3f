"""The second pass: every name is declared before any is looked up, so order never matters to an author."""

from collections import defaultdict

from blackboard import Value
from fsm.chart import state_kind
from fsm.compiling import declare_machine
from fsm.source.nodes import fold
from fsm.types import BOOL, Variable
from waypoints.game import keys
from waypoints.game.names import ITEM_MADE, OBJECT_EVENTS, GameNames
from waypoints.loading.drafts import Draft


def declare_all(draft: Draft) -> tuple[GameNames, dict[str, Value]]:
    """The names, and the initial values of what they stand for."""
    names, game = GameNames(), draft.game
    names.unreadable = set(draft.unreadable)
    initial = game.declare(names)
    for kind, declared in (("chapter", game.chapters), ("item", game.items), ("ending", game.endings)):
        for bare in declared:
            names.declare(kind, str(bare))
    for bare, item in game.items.items():
        if item.made_from:
            names.declare("event", f"{bare}.made", ITEM_MADE)
    for name, visual in draft.extensions.visuals.items():
        names.declare("visual", name, visual.model)
    for name, machine in draft.machines.items():
        declare_machine(name, machine.spec, names)
        if machine.spec is None:
            names.unreadable.add(state_kind(name))
            continue
        for text in (text for state in machine.spec.states.values() for text in state.choices):
            names.declare("choice", fold(text), str(text))
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for scene_name, scene in draft.scenes.items():
        names.declare("scene", scene_name)
        for bare in scene.waypoints:
            names.declare("waypoint", f"{scene_name}/{bare}")
        for bare, spec in scene.objects.items():
            name = f"{scene_name}/{bare}"
            values = {"visible": spec.visible, "disabled": spec.disabled}
            names.declare(
                "object", name, {key: Variable(keys.object_property(name, key), BOOL) for key in values}
            )
            initial.update({keys.object_property(name, key): value for key, value in values.items()})
            _declare_target(names, name, [name])
            for group in dict.fromkeys(spec.groups):
                groups[str(group)].append(name)
    for name, members in groups.items():
        _declare_target(names, name, members)
    return names, initial


def _declare_target(names: GameNames, name: str, members: list[str]) -> None:
    names.declare("object or group", name, tuple(members))
    for output, event in OBJECT_EVENTS.items():
        names.declare("event", f"{name}.{output}", event)
