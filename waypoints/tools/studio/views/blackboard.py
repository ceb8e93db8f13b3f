"""Describes the state of a world as it is now."""

from itertools import islice

from blackboard.events import show
from fsm.types import VARIABLES
from waypoints.features.built_in import built_in_extensions
from waypoints.features.world import World
from waypoints.tools.dev.console import why_not
from waypoints.tools.studio.forms.shapes import Json

MOST_LISTED = 200


def blackboard(world: World, containing: str) -> Json:
    """Each list has only the names that contain the text."""

    def some(entries: Json) -> Json:
        return list(islice((entry for entry in entries if containing in entry[0]), MOST_LISTED))

    game, held = world.game, set(world.items)
    return {
        "variables": some(
            (name, show(VARIABLES.get(world.store, name))) for name in game.names.all("variable")
        ),
        "plugins": some(_plugins_state(world)),
        "items": some((name, name in held) for name in game.items),
        "timers": some(
            (f"{timer.event} {timer.event.to}".strip(), timer.name, timer.left(world.now), timer.is_paused)
            for timer in world.board.clock.pending()
        ),
        "registry": some((key, world.registry.is_loaded(key)) for key in world.registry),
    }


def _plugins_state(world: World) -> list[tuple[str, str]]:
    extensions = world.game.extensions
    added = set(extensions.slots).difference(built_in_extensions().slots) if extensions.logic_from else set()
    return [
        (key, show(value))
        for key, value in (world.snapshot().items() if added else ())
        if extensions.slot_of(key) in added
    ]


def status_of(world: World, kind: str, name: str) -> list[str]:
    """Sentences on a thing: why it cannot be used now, and its properties."""
    if kind not in ("waypoint", "object") or name not in world.game.names.all(kind):
        return []
    if kind == "waypoint":
        return ["The player is here." if name == world.here else why_not(world, kind, name)]
    thing = world.objects[name]
    return [
        why_not(world, kind, name),
        ", ".join(f"{key} = {show(thing[key])}" for key in thing.definition.properties),
    ]
