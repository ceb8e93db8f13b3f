"""Pausing, breakpoints and rewinding.

Rewinding and reloading both replace the world, so one debugger watches many worlds in turn. It rewinds by
loading checkpoints, which are saves that it takes after each input.
"""

from collections import deque
from contextlib import suppress
from typing import NamedTuple

from blackboard import Delivered, Record
from fsm.records import Switched, Took
from waypoints.core.records import Played
from waypoints.features.game import Game
from waypoints.features.world import World
from waypoints.saves import Save, SaveError, capture, resume

MAX_REWINDS = 500


class _Checkpoint(NamedTuple):
    save: Save
    inputs: int
    """How many inputs had been made when the save was taken."""


class Debugger:
    def __init__(self) -> None:
        self.paused = ""
        """Why the game is paused, or "" while game time runs."""
        self.breakpoints: set[str] = set()
        """Events, and states as `machine.state`."""
        self.inputs: list[Played] = []
        """The inputs that led to the present state, since the game was started or a save was loaded."""
        self._checkpoints: deque[_Checkpoint] = deque(maxlen=MAX_REWINDS + 1)
        self._is_checkpoint_due = True

    def watch(self, world: World) -> None:
        world.trace.watch(self._note)

    def checkpoint_if_due(self, world: World, heading: float | None = None) -> None:
        """Call it often: it takes a checkpoint once each input has come to rest."""
        if self._is_checkpoint_due and not world.is_busy:
            self._is_checkpoint_due = False
            self._checkpoints.append(_Checkpoint(capture(world, heading), len(self.inputs)))

    def forget_the_past(self) -> None:
        self._checkpoints.clear()
        self.inputs.clear()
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
        try:
            resume(World(game), save := capture(world, heading))
        except SaveError as error:
            return self._latest_that_loads(game, skipping=0), str(error)
        return save, ""

    def _latest_that_loads(self, game: Game, skipping: int) -> Save | None:
        for kept in range(len(self._checkpoints) - skipping, 0, -1):
            save, inputs = self._checkpoints[kept - 1]
            with suppress(SaveError):
                resume(World(game), save)
                while len(self._checkpoints) > kept:
                    self._checkpoints.pop()
                del self.inputs[inputs:]
                return save
        return None

    def _note(self, record: Record) -> None:
        match record:
            case Played():
                self.inputs.append(record)
                self._is_checkpoint_due = True
                return
            case Delivered(event):
                names = [event.name, *event.aliases]
            case Took(machine, _, _, state) | Switched(machine, state):
                names = [f"{machine}.{name}" for name in (state, *record.also_entered)]
            case _:
                return
        for name in self.breakpoints.intersection(names):
            self.paused = f"at {name}"
