"""Plug-in systems. A tick is an event, and each object that a system runs over is a listener to it."""

from functools import partial
from typing import TYPE_CHECKING

from blackboard import Event
from fsm.context import located
from waypoints.engine.objects import GameObject
from waypoints.game.kinds import System

if TYPE_CHECKING:
    from waypoints.engine.world import World


class RunningSystem:
    def __init__(self, name: str, system: System, world: "World") -> None:
        self._system = system
        self._board = world.board
        self._tick = Event("system.tick", to=f"system/{name}")
        self._things = [
            thing for thing in world.objects.values() if thing.components.keys() >= set(system.needs)
        ]
        subscribe = partial(self._board.subscribe, self._tick.name, address=self._tick.to, listener=None)
        subscribe(lambda _: self.start())
        for thing in self._things:
            subscribe(partial(self._run, thing))

    @property
    def is_ticking(self) -> bool:
        return self._board.clock.get(self._tick.to) is not None

    def start(self) -> None:
        if self._things:
            self._board.clock.set(self._system.every, self._tick, self._tick.to)

    def _run(self, thing: GameObject, _: Event) -> None:
        try:
            if thing.exists:
                self._system.run(thing)
        except Exception as error:
            raise located(error, thing.definition.spec.written_at) from error
