"""Keeps the lines, sounds and glides that a machine has started, for as long as they last.

With that, a save can pick them up midway, and a cutscene can pause them. All of it is cosmetic.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from blackboard import Record, Slot
from waypoints.core.game import Table
from waypoints.core.world import BaseWorld

T = TypeVar("T")

PAUSABLE = Table[None]()
"""The machines whose sounds and glides are kept, by address. Any machine's lines are."""
PAUSED_AT = Slot[int]("paused at", int, ("machine",), cosmetic=True)


@dataclass(frozen=True, slots=True)
class Interrupted(Record):
    """What a machine was saying and playing has been paused, or cut off."""

    machine: str

    def describe(self) -> str:
        return f"machine/{self.machine} falls silent"


@dataclass(frozen=True, slots=True)
class Continued(Record):
    machine: str

    def describe(self) -> str:
        return f"machine/{self.machine} goes on where it was"


class Ongoing(Generic[T]):
    """One kind of effect. For each machine it keeps their starting times, their lengths and their details."""

    def __init__(self, name: str, details: Any) -> None:
        entries = tuple[tuple[int, int, details], ...]
        self.slot = Slot[tuple[tuple[int, int, T], ...]](name, entries, ("machine",), cosmetic=True)

    def add(self, world: BaseWorld, machine: str, milliseconds: int, details: T) -> None:
        kept = (*self._unfinished(world, machine), (world.now, milliseconds, details))
        self.slot.set(world.store, machine, to=kept)

    def latest(self, world: BaseWorld, machine: str) -> tuple[int, int, T] | None:
        """The last that was added, even if it is over."""
        return (self.slot.get(world.store, machine) or (None,))[-1]

    def under_way(self, world: BaseWorld, machine: str = "") -> Iterator[tuple[str, int, int, T]]:
        """Those that are neither over nor paused, of one machine or of all, each after its machine's name."""
        for name in [machine] if machine else self.slot.names(world.store):
            if PAUSED_AT.get(world.store, name) is None:
                yield from ((name, *entry) for entry in self._unfinished(world, name))

    def _unfinished(self, world: BaseWorld, machine: str) -> Iterator[tuple[int, int, T]]:
        entries = self.slot.get(world.store, machine) or ()
        return (entry for entry in entries if entry[0] + entry[1] > world.now)

    def postpone(self, world: BaseWorld, machine: str, milliseconds: int) -> None:
        entries = self.slot.get(world.store, machine) or ()
        later = tuple((start + milliseconds, length, details) for start, length, details in entries)
        self.slot.set(world.store, machine, to=later or None)
