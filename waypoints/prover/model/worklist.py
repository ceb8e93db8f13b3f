"""Iteration orders that the prover's searches share: a worklist for fixpoints, and a transitive closure."""

from collections import OrderedDict, defaultdict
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
    """Yields each place that was added once at each level. It takes the lowest stage, and then level, first.

    A stage is a part of the story. Finishing one before the next keeps its changes from rippling through all
    the others many times.
    """

    def __init__(
        self,
        budget: Budget,
        stage: Callable[[T], int],
        places: Iterable[T] = (),
        deepest: Level = Level.ACT,
        *,
        depth_first: bool = False,
    ) -> None:
        self._depth_first = depth_first
        self._budget = budget
        self._acted_at = set[T]()
        self._stage = stage
        levels = [level for level in Level if level <= deepest]
        self._queues = defaultdict[int, list[tuple[Level, OrderedDict[T, None]]]](
            lambda: [(level, OrderedDict()) for level in levels]
        )
        self.extend(places)

    def extend(self, places: Iterable[T]) -> None:
        for place in places:
            for level, queue in self._queues[self._stage(place)]:
                if place not in queue:
                    queue[place] = None
                    # Depth first, new places go before old ones, or each would set off all the old again.
                    if level is Level.ACT and place in self._acted_at:
                        queue.move_to_end(place, last=False)

    def __bool__(self) -> bool:
        return any(queue for queues in self._queues.values() for _, queue in queues)

    def __iter__(self) -> Iterator[tuple[T, Level]]:
        while self._queues:
            self._budget.check()
            stage = min(self._queues)
            for level, queue in self._queues[stage]:
                if queue:
                    place = queue.popitem(last=self._depth_first and level is not Level.WALK)[0]
                    if self._depth_first and level is Level.ACT:
                        self._acted_at.add(place)
                    yield place, level
                    break
            else:
                del self._queues[stage]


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
