"""Iteration orders that the prover's searches share: a worklist for fixpoints, and a transitive closure."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator
from enum import IntEnum
from typing import Generic, TypeVar

from waypoints.prover.budget import Budget

T = TypeVar("T", bound=Hashable)


class Level(IntEnum):
    """The kinds of step, in the order that a fixpoint tries them.

    Moves run to a fixpoint before any other step is tried, which keeps the BDDs regular and small.
    """

    WALK = 0
    """Moves between waypoints."""
    ACT = 1
    """All other inputs, and timers."""
    WAIT = 2
    """Waiting until a timer has run out, which only the attractor tries."""


class Worklist(Generic[T]):
    """Yields each place that was added once at each level, and always takes the lowest level first."""

    def __init__(
        self,
        budget: Budget,
        places: Iterable[T] = (),
        deepest: Level = Level.ACT,
        *,
        depth_first: bool = False,
    ) -> None:
        self._depth_first = depth_first
        self._budget = budget
        self._queues = [(level, OrderedDict[T, None]()) for level in Level if level <= deepest]
        self.extend(places)

    def extend(self, places: Iterable[T]) -> None:
        for place in places:
            for _, queue in self._queues:
                queue[place] = None

    def __iter__(self) -> Iterator[tuple[T, Level]]:
        while found := next((entry for entry in self._queues if entry[1]), None):
            self._budget.check()
            yield found[1].popitem(last=self._depth_first and found[0] is not Level.WALK)[0], found[0]


def closure(starts: Iterable[T], successors: Callable[[T], Iterable[T]]) -> list[T]:
    """The starts, their successors, the successors of those, and so on, in breadth-first order."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for node in found:
        for successor in successors(node):
            if successor not in seen:
                seen.add(successor)
                found.append(successor)
    return found
