"""Starts, pauses and skips cutscenes, and holds the player still while one plays."""

from typing import Annotated, NamedTuple

from blackboard import Slot
from fsm import action_catalogue
from fsm.chart import WAITING_AT
from fsm.machine import wait_timer
from waypoints.core.game import Table
from waypoints.core.world import BaseWorld, Run, WorldService
from waypoints.features.machines.running import Machines
from waypoints.features.machines.scripted import Request, request_to, send_request
from waypoints.features.movement.waypoint import Waypoints
from waypoints.features.presentation.ongoing import running_machine

ACTIONS = action_catalogue()
RUNNING, PLAYING, PAUSED = "running", "playing", "paused"
PLAYING_NOW = Slot[bool]("cutscene playing", bool, ("machine",))
"""The cutscenes that are playing. A cutscene holds the player even after moving them out of its reach."""


class Cutscene(NamedTuple):
    locks_movement: bool
    is_skippable: bool


CUTSCENES = Table[Cutscene]()


class Play(Request):
    event: Annotated[str, request_to("cutscene", "cutscene")]


class Pause(Request):
    event: Annotated[str, request_to("cutscene", "pause")]


class Resume(Request):
    event: Annotated[str, request_to("cutscene", "resume")]


ACTIONS.add("cutscene", Play, "Start that cutscene, unless it is under way.")(send_request)
ACTIONS.add("pause", Pause, "Pause that cutscene, with its lines, sounds and moving objects.")(send_request)
ACTIONS.add("resume", Resume, "Let that cutscene go on from where it was paused.")(send_request)


def set_playing(is_playing: bool, run: Run) -> None:
    PLAYING_NOW.set(run.store, running_machine(run), to=is_playing or None)


def set_paused(is_paused: bool, run: Run) -> None:
    machine = Machines.of(run.host).all[running_machine(run)]
    timer, _ = wait_timer(machine.name, machine.chart.states[RUNNING])
    (run.board.clock.pause if is_paused else run.board.clock.resume)(timer)


class Cutscenes(WorldService):
    def __init__(self, world: BaseWorld) -> None:
        super().__init__(world)
        self._machines = Machines.of(world)
        # A proof may leave out the machines of some cutscenes.
        self._definitions = {
            name: it for name, it in CUTSCENES.of(world.game).items() if name in self._machines.all
        }
        if any(found.locks_movement for found in self._definitions.values()):
            Waypoints.of(world).locks.append(lambda: [(self._why_held,)])
            self._machines.object_locks.append((self._why_held,))

    def playing(self) -> list[str]:
        names = (name for name in PLAYING_NOW.names(self.world.store) if name in self._definitions)
        return [name for name in names if self._machines.all[name].is_in(PLAYING)]

    def skippable(self) -> str:
        """The cutscene that the player can skip now, or "".

        If it does not lock movement, it must be in reach.
        """
        if self.world.why_no_input() or not (playing := self.playing()):
            return ""
        in_reach = self._machines.homes_in_reach()
        for name in playing:
            found, home = self._definitions[name], self._machines.definitions[name].home
            if found.is_skippable and (found.locks_movement or home in in_reach):
                return name
        return ""

    def ends_at(self, name: str) -> int:
        """The game time at which a cutscene that is playing will end, unless it is paused."""
        running = self._machines.all[name].chart.states[RUNNING]
        timer = self.world.board.clock.get(wait_timer(name, running)[0])
        later = running.do[WAITING_AT.get(self.world.store, name) or 0 :]
        return timer.due + sum(action.pause for action in later) if timer else self.world.now

    def skip(self, name: str, until: int) -> bool:
        """Lets time pass while the cutscene plays, but not past `until`, nor past a new choice.

        Returns False if a paced move has cut in. Call it again after the move.
        """
        world, choices = self.world, set(self._machines.choices())
        while not world.move and world.now < until and name in self.playing():
            if (timer := world.board.clock.next()) is None or not set(self._machines.choices()) <= choices:
                break
            world.advance(min(timer.due, until) - world.now)
        return not world.move

    def _why_held(self) -> str:
        holding = (name for name in self.playing() if self._definitions[name].locks_movement)
        return next((f"the cutscene '{name}' is playing" for name in holding), "")
