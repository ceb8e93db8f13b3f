"""Starting and stopping what exists in one chapter only."""

from typing import TYPE_CHECKING

from fsm.machine import start_together
from waypoints.engine.records import Changed
from waypoints.game import keys

if TYPE_CHECKING:
    from waypoints.engine.world import World


def start(world: "World", *chapters: str) -> None:
    """Bring in these chapters' objects ("" for those of none), and start the machines that start at once."""
    world.population.populate(*chapters)
    definitions = world.game.machines.values()
    start_together(
        [world.machines[d.name] for d in definitions if d.chapter in chapters and not d.on_arrival]
    )


def start_on_arrival(world: "World", waypoint: str) -> None:
    waiting = [machine for machine in world.waypoints[waypoint].machines if not machine.state]
    start_together([m for m in waiting if world.game.machines[m.name].chapter in ("", world.chapter)])


def change_chapter(world: "World", name: str) -> None:
    for definition in world.game.machines.values():
        if definition.chapter == world.chapter:
            world.machines[definition.name].stop()
    world.scripts.reset(world.chapter)
    world.population.clear(world.chapter)
    world.store.set(keys.CHAPTER, name)
    world.trace.add(Changed("chapter", name))
    for word in world.game.chapters[name].reset:
        for prefix in keys.RESETS[word]:
            world.store.reset(prefix)
    if "links" in world.game.chapters[name].reset:
        world.population.restore_links()
    world.scripts.reset(name)
    world.store.set(keys.flag(keys.VISITED, world.here), True)
    start(world, name)
