"""Keeps the lines, sounds and glides that a machine has started, for as long as they last.

With that, a save can pick them up midway, and a cutscene can pause them. All of it is cosmetic.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from blackboard import Record, Slot
from waypoints.core.game import Table
from waypoints.core.world import BaseWorld, Run

T = TypeVar("T")

PAUSABLE = Table[None]()
"""The addresses of the machines whose sounds and glides are kept. Lines are kept for every machine."""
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


def running_machine(run: Run) -> str:
    """The name of the machine that is running this action."""
    return run.owner.removeprefix("machine/")


def pausable_owner(run: Run) -> str:
    """The machine that is running this action, if its sounds and glides are kept. Otherwise ""."""
    is_kept = run.store.keeps_cosmetic_keys and run.owner in PAUSABLE.of(run.host.game)
    return running_machine(run) if is_kept else ""


class Ongoing(Generic[T]):
    """Keeps the effects of one kind that each machine has under way: their starts, lengths and details."""

    def __init__(self, name: str, details: Any) -> None:
        entries = tuple[tuple[int, int, details], ...]
        self.slot = Slot[tuple[tuple[int, int, T], ...]](name, entries, ("machine",), cosmetic=True)

    def add(self, world: BaseWorld, machine: str, milliseconds: int, details: T) -> None:
        kept = (*self._unfinished(world, machine), (world.now, milliseconds, details))
        self.slot.set(world.store, machine, to=kept)

    def latest(self, world: BaseWorld, machine: str) -> tuple[int, int, T] | None:
        """The machine's most recent effect, even if it is over."""
        return (self.slot.get(world.store, machine) or (None,))[-1]

    def under_way(self, world: BaseWorld, machine: str = "") -> Iterator[tuple[str, int, int, T]]:
        """The effects that are neither over nor paused, of one machine or all.

        Each starts with the machine.
        """
        for name in [machine] if machine else self.slot.names(world.store):
            if PAUSED_AT.get(world.store, name) is None:
                yield from ((name, *entry) for entry in self._unfinished(world, name))

    def drop(self, world: BaseWorld, is_unwanted: Callable[[T], bool]) -> None:
        for name in self.slot.names(world.store):
            kept = (entry for entry in self.slot.get(world.store, name) or () if not is_unwanted(entry[2]))
            self.slot.set(world.store, name, to=tuple(kept) or None)

    def _unfinished(self, world: BaseWorld, machine: str) -> Iterator[tuple[int, int, T]]:
        entries = self.slot.get(world.store, machine) or ()
        return (entry for entry in entries if entry[0] + entry[1] > world.now)

    def postpone(self, world: BaseWorld, machine: str, milliseconds: int) -> None:
        entries = self.slot.get(world.store, machine) or ()
        later = tuple((start + milliseconds, length, details) for start, length, details in entries)
        self.slot.set(world.store, machine, to=later or None)
