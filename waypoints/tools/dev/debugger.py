"""Pausing, breakpoints, the event log and rewinding, for `play --dev`.

Rewinding and reloading both replace the world, so one debugger watches many worlds in turn. It rewinds by
loading checkpoints, which are saves that it takes after each input.
"""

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
        """Why the game is paused, or "" while game time runs."""
        self.breakpoints: set[str] = set()
        """Events, and states as `machine.state`."""
        self.log: deque[str] = deque(maxlen=_LINES_KEPT)
        self._checkpoints: deque[Save] = deque(maxlen=MAX_REWINDS + 1)
        self._is_checkpoint_due = False
        self._timer_line: list[str] = []

    def watch(self, world: World) -> World:
        world.trace.watch(self._note)
        return world

    def checkpoint_if_due(self, world: World, heading: float | None = None) -> None:
        """Call it often: it takes a checkpoint once each input has come to rest."""
        if self._is_checkpoint_due and not world.is_busy:
            self._is_checkpoint_due = False
            self._checkpoints.append(capture(world, heading))

    def clear_checkpoints(self) -> None:
        self._checkpoints.clear()
        self._is_checkpoint_due = True

    def rewind(self, game: Game) -> Save | None:
        """The checkpoint from before the last input, or an earlier one if that does not load, or None."""
        earlier = self._latest_that_loads(game, skipping=1)
        self.paused = "after a rewind" if earlier else self.paused
        return earlier

    def carry_over(self, world: World, game: Game, heading: float | None) -> tuple[Save | None, str]:
        """The save to continue from after a reload (None means the start).

        If the present state does not load in the edited game, the second result says why.
        """
        self.paused = self.paused and "since before the reload"
        try:
            resume(World(game), save := capture(world, heading))
        except SaveError as error:
            return self._latest_that_loads(game, skipping=0), str(error)
        return save, ""

    def _latest_that_loads(self, game: Game, skipping: int) -> Save | None:
        for kept in range(len(self._checkpoints) - skipping, 0, -1):
            with suppress(SaveError):
                resume(World(game), self._checkpoints[kept - 1])
                while len(self._checkpoints) > kept:
                    self._checkpoints.pop()
                return self._checkpoints[-1]
        return None

    def _write(self, record: Record) -> None:
        """Adds a record to the log, unless it is routine. A timer is logged only if something follows."""
        is_routine = isinstance(record, Delivered) and (
            record.event.name == "system.tick" or (record.event.sender == "agent" and not record.listeners)
        )
        if isinstance(record, TimerFired):
            self._timer_line = [str(record)]
        elif not (is_routine or isinstance(record, Restored | Faced)):
            self.log.extend([*(self._timer_line if record.depth else ()), *str(record).splitlines()])
            self._timer_line = []

    def _note(self, record: Record) -> None:
        self._write(record)
        self._is_checkpoint_due |= isinstance(record, Played)
        match record:
            case Delivered(event):
                names = [event.name, *event.aliases]
            case Took(machine, _, _, state) | Switched(machine, state):
                names = [f"{machine}.{name}" for name in (state, *record.also_entered)]
            case _:
                return
        for name in self.breakpoints.intersection(names):
            self.paused = f"at {name}"
