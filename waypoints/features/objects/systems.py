"""Runs each `System` (see `kinds.py`) at its interval, on every object with the components that it needs.

A system's tick is an event, and each of those objects is a separate listener.
"""

from functools import partial

from blackboard import Event
from fsm.context import located
from waypoints.core.world import BaseWorld, WorldService
from waypoints.features.objects.game_object import GameObject
from waypoints.features.objects.kinds import System
from waypoints.features.objects.lifecycle import Lifecycle


class Systems(WorldService):
    def __init__(self, world: BaseWorld) -> None:
        super().__init__(world)
        self._ticks: list[tuple[Event, int]] = []
        objects = Lifecycle.of(world).objects.values()
        for name, system in world.game.extensions.systems.items():
            if things := [thing for thing in objects if thing.components.keys() >= set(system.needs)]:
                self._ticks.append((tick := Event("system.tick", to=f"system/{name}"), system.every))
                subscribe = partial(world.board.subscribe, tick.name, address=tick.to, listener=None)
                subscribe(partial(self._schedule, system.every))
                for thing in things:
                    subscribe(partial(_run, system, thing))

    def start(self) -> None:
        for tick, every in self._ticks:
            if self.world.board.clock.get(tick.to) is None:
                self._schedule(every, tick)

    def _schedule(self, delay: int, tick: Event) -> None:
        self.world.board.clock.set(delay, tick, tick.to)


def _run(system: System, thing: GameObject, _: Event) -> None:
    try:
        if thing.exists:
            system.run(thing)
    except Exception as error:
        raise located(error, thing.definition.spec.written_at) from error
