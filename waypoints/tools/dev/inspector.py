"""What is so in a world, in lines for its author."""

from collections.abc import Iterator
from pathlib import Path

from blackboard.events import show
from waypoints.engine.world import World
from waypoints.game.definitions import scene_of

_MOST_TIMERS = 6


def overview(world: World) -> Iterator[str]:
    here = world.here
    yield f"{here}{f', in chapter {world.chapter}' if world.chapter else ''}, at {world.now / 1000:.1f} s"
    machines = [
        f"{name}: {world.machines[name].state or '(not running)'}"
        for name, found in world.game.machines.items()
        if found.home in ("", scene_of(here), here) and found.chapter in ("", world.chapter)
    ]
    variables = world.game.names.all("variable").items()
    timers = world.board.clock.pending()
    due = [
        f"{(timer.due - world.now) / 1000:.1f} s: {timer.event} {timer.event.to}"
        for timer in timers[:_MOST_TIMERS]
    ]
    for title, lines in (
        ("Machines in reach", machines),
        ("Variables", [f"{name} = {show(world.store.get(found.key))}" for name, found in variables]),
        (f"Timers ({len(timers)})", due),
    ):
        yield from (title, *(f"    {line}" for line in lines)) if lines else ()


def about_object(world: World, name: str) -> Iterator[str]:
    """Its properties, and each rule that targets it."""
    thing = world.objects[name]
    yield f"Selected: {name}"
    yield from (f"    {key} = {show(thing[key])}" for key in thing.definition.properties)
    naming = (found for found in world.game.mentions if found.role == "named" and found.name == name)
    lines = dict.fromkeys(
        f"    {found.origin}, {Path(found.place.file).name}:{found.place.line}" for found in naming
    )
    yield from ("Targeted by", *lines) if lines else ["Nothing targets it."]
    yield ""
