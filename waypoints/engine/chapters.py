"""Starting and stopping what exists in one chapter only."""

from typing import TYPE_CHECKING

from fsm.machine import start_together
from waypoints.engine.records import Changed
from waypoints.game import keys

if TYPE_CHECKING:
    from waypoints.engine.world import World


def start(world: "World", *chapters: str) -> None:
    """Bring in these chapters' objects ("" for those of none), and start the machines that start at once."""
    world.lifecycle.populate(*chapters)
    definitions = world.game.machines.values()
    due = [world.machines[d.name] for d in definitions if d.chapter in chapters and not d.on_arrival]
    start_together(world.board, due)


def start_on_arrival(world: "World", waypoint: str) -> None:
    definitions = (world.game.machines[machine.name] for machine in world.waypoints[waypoint].machines)
    due = [world.machines[d.name] for d in definitions if d.on_arrival and d.chapter in ("", world.chapter)]
    start_together(world.board, [machine for machine in due if not machine.state])


def change_chapter(world: "World", name: str) -> None:
    old, in_turn = world.chapter, world.board.in_turn
    in_turn([(world.machines[d.name].stop,) for d in world.game.machines.values() if d.chapter == old])
    in_turn([(world.scripts.reset, old), (world.lifecycle.clear, old), (_turn_the_page, world, name)])
    in_turn([(world.scripts.reset, name), (start, world, name)])


def _turn_the_page(world: "World", name: str) -> None:
    world.store.set(keys.CHAPTER, name)
    world.trace.add(Changed("chapter", name))
    for word in world.game.chapters[name].reset:
        for prefix in keys.RESETS[word]:
            world.store.reset(prefix)
    world.store.set(keys.flag(keys.VISITED, world.here), True)
    if "links" in world.game.chapters[name].reset:
        world.lifecycle.restore_links()
