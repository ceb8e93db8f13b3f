"""Lets a front end tell the player when what they did had no effect."""

from collections.abc import Callable

from blackboard import Heard, Record
from fsm.records import Took
from waypoints.engine.world import World


def is_answered(world: World, act: Callable[[], object]) -> bool:
    """Make an input, and return whether any listener took what it sent."""
    records: list[Record] = []
    with world.trace.watch(records.append):
        act()
    return any(isinstance(record, Heard | Took) for record in records)
