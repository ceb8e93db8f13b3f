"""Pausing, breakpoints, the event log and the way back. It outlives the worlds that it watches."""

from collections import deque
from contextlib import suppress

from blackboard import Delivered, Record, Restored, TimerFired
from fsm.records import Switched, Took
from waypoints.core.records import Played
from waypoints.features.game import Game
from waypoints.features.presentation.animation import Faced
from waypoints.features.world import World
from waypoints.saves import Save, SaveError, capture, resume

MAX_REWINDS = 500
_LINES_KEPT = 200


class Debugger:
    def __init__(self) -> None:
        self.paused = ""
        """Why, or "" while game time runs."""
        self.breakpoints: set[str] = set()
        """Events, and states as `machine.state`."""
        self.log: deque[str] = deque(maxlen=_LINES_KEPT)
        self._checkpoints: deque[Save] = deque(maxlen=MAX_REWINDS + 1)
        self._owes_a_checkpoint = False
        self._heading: list[str] = []

    def watch(self, world: World) -> World:
        world.trace.watch(self._note)
        return world

    def keep_up(self, world: World, heading: float | None = None) -> None:
        """Call it often: it takes a checkpoint once each input has come to rest."""
        if self._owes_a_checkpoint and not world.is_busy:
            self._owes_a_checkpoint = False
            self._checkpoints.append(capture(world, heading))

    def forget_the_past(self) -> None:
        self._checkpoints.clear()
        self._owes_a_checkpoint = True

    def rewind(self, game: Game) -> Save | None:
        """The game just after the input before the last, if there is one that still fits."""
        earlier = self._latest_that_fits(game, skipping=1)
        self.paused = "after a rewind" if earlier else self.paused
        return earlier

    def carry_over(self, world: World, game: Game, heading: float | None) -> tuple[Save | None, str]:
        """Where to go on from in an edited game (None is the start), and why not from here."""
        self.paused = self.paused and "since before the reload"
        try:
            resume(World(game), save := capture(world, heading))
        except SaveError as error:
            return self._latest_that_fits(game, skipping=0), str(error)
        return save, ""

    def _latest_that_fits(self, game: Game, skipping: int) -> Save | None:
        for kept in range(len(self._checkpoints) - skipping, 0, -1):
            with suppress(SaveError):
                resume(World(game), self._checkpoints[kept - 1])
                while len(self._checkpoints) > kept:
                    self._checkpoints.pop()
                return self._checkpoints[-1]
        return None

    def _write(self, record: Record) -> None:
        """Routine records would crowd out all else. A timer is listed only if more follows from it."""
        is_routine = isinstance(record, Delivered) and (
            record.event.name == "system.tick" or (record.event.sender == "agent" and not record.listeners)
        )
        if isinstance(record, TimerFired):
            self._heading = [str(record)]
        elif not (is_routine or isinstance(record, Restored | Faced)):
            self.log.extend([*(self._heading if record.depth else ()), *str(record).splitlines()])
            self._heading = []

    def _note(self, record: Record) -> None:
        self._write(record)
        self._owes_a_checkpoint |= isinstance(record, Played)
        match record:
            case Delivered(event):
                names = [event.name, *event.aliases]
            case Took(machine, _, _, state) | Switched(machine, state):
                names = [f"{machine}.{state}"]
            case _:
                return
        for name in self.breakpoints.intersection(names):
            self.paused = f"at {name}"
