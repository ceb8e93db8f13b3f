"""Defines what steers the search for a route: an estimate of how far each state is from the target."""

from collections.abc import Collection
from typing import Protocol

from waypoints.core.inputs import Input
from waypoints.prover.model.snapshots import Snapshot
from waypoints.prover.model.timers import TimerSlot


class Guide(Protocol):
    """A proof's guide asks the model itself. A packed game's has been written out by `hint_map.py`."""

    may_guess: bool
    seeks_failure: bool
    """Whether the target is a run-time error."""
    slots: Collection[TimerSlot]
    """The timers that can matter."""
    keeps_the_pace: bool
    """Whether its ranks allow for the pause between two inputs."""

    def rank(self, state: Snapshot) -> int | None:
        """It is 0 at the target, and None where the target cannot be reached or the state is unknown."""

    def is_target(self, state: Snapshot) -> bool: ...

    def advice(self, state: Snapshot) -> Input | TimerSlot | int | None:
        """What should lower the rank: an input, a timer to wait for, or milliseconds to wait."""

    def identity(self, state: Snapshot) -> object:
        """It is equal for states that the model cannot tell apart."""
