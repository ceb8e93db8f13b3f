"""Describes the state of a world, or of one object, as lines of text for the inspector panel."""

from collections.abc import Iterator
from pathlib import Path

from blackboard import Value
from blackboard.events import show
from fsm.types import VARIABLES
from waypoints.core.names import scene_of
from waypoints.features.built_in import built_in_extensions
from waypoints.features.world import World

_MOST_TIMERS = 6


def overview(world: World) -> Iterator[str]:
    here = world.here
    yield f"{here}{f', in chapter {world.chapter}' if world.chapter else ''}, at {world.now / 1000:.1f} s"
    machines = [
        f"{name}: {', '.join(world.machines[name].configuration.split()) or '(not running)'}"
        for name, found in world.game.machines.items()
        if found.home in ("", scene_of(here), here) and found.chapter in ("", world.chapter)
    ]
    timers = world.board.clock.pending()
    due = [
        f"{timer.left(world.now) / 1000:.1f} s{' (paused)' * timer.is_paused}: {timer.event} {timer.event.to}"
        for timer in timers[:_MOST_TIMERS]
    ]
    names = world.game.names.all("variable")
    for title, lines in (
        ("Machines in reach", machines),
        ("Variables", [f"{name} = {show(VARIABLES.get(world.store, name))}" for name in names]),
        ("Plug-ins' state", [f"{key} = {show(value)}" for key, value in _plugins_state(world)]),
        (f"Timers ({len(timers)})", due),
    ):
        yield from (title, *(f"    {line}" for line in lines)) if lines else ()


def _plugins_state(world: World) -> Iterator[tuple[str, Value]]:
    extensions = world.game.extensions
    added = set(extensions.slots).difference(built_in_extensions().slots) if extensions.logic_from else set()
    state = world.snapshot().items() if added else ()
    return ((key, value) for key, value in state if extensions.slot_of(key) in added)


def about_object(world: World, name: str) -> Iterator[str]:
    """Its properties, and each rule that targets it."""
    thing = world.objects[name]
    yield f"Selected: {name}"
    yield from (f"    {key} = {show(thing[key])}" for key in thing.definition.properties)
    naming = (found for found in world.game.mentions_as("named") if found.name == name)
    lines = dict.fromkeys(
        f"    {found.origin}, {Path(found.place.file).name}:{found.place.line}" for found in naming
    )
    yield from ("Targeted by", *lines) if lines else ["Nothing targets it."]
    yield ""
