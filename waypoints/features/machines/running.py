"""Starts and stops a game's machines, and finds those in the player's reach.

A machine is *in reach* if it is game-wide, or is on the player's scene or waypoint.
"""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from functools import partial

from blackboard.board import Task
from fsm import Machine
from fsm.machine import start_together
from waypoints.core.names import scene_of
from waypoints.core.progress import Move
from waypoints.core.services import Rank
from waypoints.core.world import BaseWorld, WorldService
from waypoints.features.machines.loading import MACHINES, MachineDefinition
from waypoints.features.movement.agent import Agent
from waypoints.features.movement.waypoint import Waypoints


class Machines(WorldService):
    def __init__(self, world: BaseWorld) -> None:
        super().__init__(world)
        self.definitions = MACHINES.of(world.game)
        self.object_locks: list[Task] = []
        """Further tests that can keep every object from being clicked. Other features add them."""
        self.all: dict[str, Machine] = {}
        self._by_home: defaultdict[str, list[MachineDefinition]] = defaultdict(list)
        self._waiting_at: defaultdict[str, list[MachineDefinition]] = defaultdict(list)
        for name, found in self.definitions.items():
            self.all[name] = Machine(found.chart, world.context, Rank.MACHINES)
            world.add_to_registry("machine", name, found.chapter, self.all[name])
            if found.chapter:
                self.all[name].subscription.may_act = partial(self._is_in_chapter, found.chapter)
            if found.matters_in_reach:
                self._by_home[found.home].append(found)
            if found.on_arrival:
                self._waiting_at[found.home].append(found)
        if any(found.locking_states for found in self.definitions.values()):
            Waypoints.of(world).locks.append(self._lock_tests)
        Agent.of(world).stage_hooks.append(self._start_on_arrival)
        if any(any(found.choices.values()) for found in self.definitions.values()):
            world.board.at_rest(self._try_choices)

    def in_reach(self) -> Iterator[MachineDefinition]:
        """The machines in reach that can enable, offer or lock anything, running or not, in written order."""
        for home in self.homes_in_reach():
            yield from self._by_home.get(home, ())

    def homes_in_reach(self) -> Collection[str]:
        here = self.world.here
        return dict.fromkeys(("", scene_of(here), here))

    def enabled_by(self, definition: MachineDefinition) -> Sequence[str]:
        active = self.all[definition.name].configuration.split()
        return [name for state in active for name in definition.enables[state]]

    def object_lock_tests(self, thing: str) -> list[Task]:
        """A test for each machine in reach that can keep an object from being clicked."""
        locking = (found.name for found in self.in_reach() if found.exclusive_states)
        return [*self.object_locks, *((self._why_exclusive, name, thing) for name in locking)]

    def choices(self) -> list[str]:
        machines = () if self.world.why_no_input() else self.in_reach()
        return list(dict.fromkeys(text for found in machines for text in self.all[found.name].options()))

    def machine_offering(self, text: str) -> Machine | None:
        """The first machine in reach that offers this choice."""
        machines = (self.all[found.name] for found in self.in_reach() if text in found.choices)
        return next((machine for machine in machines if machine.state_offering(text)), None)

    def start_chapters(self, *chapters: str) -> None:
        own = (found for found in self.definitions.values() if found.chapter in chapters)
        start_together(self.world.board, [self.all[found.name] for found in own if not found.on_arrival])

    def stop_chapter(self, chapter: str) -> None:
        ending = (name for name, found in self.definitions.items() if found.chapter == chapter)
        self.world.board.schedule([(self.all[name].stop,) for name in ending])

    def start(self) -> None:
        here = self.world.here
        self._start(
            found for found in self.definitions.values() if not found.on_arrival or found.home == here
        )

    def _start_on_arrival(self, move: Move) -> None:
        if move.stage == "end" and move.destination in self._waiting_at:
            self._start(self._waiting_at[move.destination])

    def _start(self, definitions: Iterable[MachineDefinition]) -> None:
        due = (self.all[found.name] for found in definitions if found.chapter in ("", self.world.chapter))
        start_together(self.world.board, [machine for machine in due if not machine.configuration])

    def _is_in_chapter(self, chapter: str) -> bool:
        return self.world.chapter == chapter

    def _lock_tests(self) -> list[Task]:
        return [(self._why_locked, found.name) for found in self.in_reach() if found.locking_states]

    def _why_locked(self, machine: str) -> str:
        state = self._active_among(machine, self.definitions[machine].locking_states)
        return state and f"the state '{state}' of machine '{machine}' locks movement"

    def _why_exclusive(self, machine: str, thing: str) -> str:
        state = self._active_among(machine, self.definitions[machine].exclusive_states)
        is_locked = state and thing not in self.enabled_by(self.definitions[machine])
        return f"the state '{state}' of machine '{machine}' locks objects" if is_locked else ""

    def _active_among(self, machine: str, states: Container[str]) -> str:
        return next((name for name in self.all[machine].configuration.split() if name in states), "")

    def _try_choices(self) -> None:
        """Evaluates the choices' guards now, so that an error in one undoes the input that caused it."""
        if not self.world.why_no_input():
            fallible = [found for found in self.in_reach() if any(found.choices.values())]
            self.world.board.schedule([(self.all[found.name].options,) for found in fallible])
