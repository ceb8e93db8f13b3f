"""Lets time pass while people talk, for a playthrough whose next input must wait for them."""

from collections.abc import Callable

from waypoints.core.world import BaseWorld
from waypoints.features.conversations.script import TALKING
from waypoints.features.machines.running import Machines

_MAX_TIMERS = 10_000


def hear_out(world: BaseWorld, is_ready: Callable[[], bool]) -> None:
    """Waits until `is_ready`, but only while a conversation in reach goes on and offers no choice."""
    machines, conversations = Machines.of(world), world.game.names.all("conversation")
    for _ in range(_MAX_TIMERS):
        near = (machines.all[found.name] for found in machines.in_reach() if found.name in conversations)
        talking = [machine for machine in near if machine.is_in(TALKING)]
        timer = world.board.clock.next()
        if not (talking and timer) or is_ready() or any(machine.options() for machine in talking):
            return
        world.advance(timer.due - world.now)
