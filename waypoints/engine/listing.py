"""Keeps the registry in step with the world."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from blackboard import Registry
from fsm.source.nodes import fold
from waypoints.engine.objects import GameObject
from waypoints.game.definitions import registry_key, scene_of

if TYPE_CHECKING:
    from waypoints.engine.world import World


def build_registry(world: "World") -> Registry[Any]:
    registry: Registry[Any] = Registry(fold)
    kinds: list[tuple[str, Mapping[str, Any], Mapping[str, Any]]] = [
        ("object", world.game.objects, world.objects),
        ("waypoint", world.game.waypoints, world.waypoints),
        ("machine", world.game.machines, world.machines),
    ]
    for kind, definitions, live in kinds:
        for name, definition in definitions.items():
            section = (scene_of(name), definition.chapter)
            registry.add(registry_key(kind, name, definition.chapter), live[name], section)
    return registry


def update_registry(world: "World", changed: Iterable[GameObject]) -> None:
    for thing in changed:
        world.registry.set_present(registry_key("object", thing.name, thing.definition.chapter), thing.exists)
    world.registry.load_only(
        (scene, chapter) for scene in ("", *world.loaded) for chapter in ("", world.chapter)
    )
