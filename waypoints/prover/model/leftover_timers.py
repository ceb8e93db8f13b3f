"""Finds the timers that may still be pending when a chapter ends, but can no longer matter.

A free timer need never fire, so a door that is about to close would stay in every later chapter's states.
It can be left behind if its tasks do not look at the frame, and no later step shares a key with them. All
that it can go on to do has then been explored already, and nothing else can tell.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set

from waypoints.prover.model.edges import EdgeGroup
from waypoints.prover.model.task_summaries import TaskSummary
from waypoints.prover.model.timers import Timers, TimerSlot
from waypoints.prover.model.worklist import closure


class LeftoverTimers:
    def __init__(self, timers: Timers) -> None:
        self._timers = timers
        self._summaries = defaultdict[TimerSlot, set[TaskSummary]](set)
        self._moving = set[TimerSlot]()

    def note(self, group: EdgeGroup, summaries: Iterable[TaskSummary]) -> None:
        """Records what a timer has been seen to do. The hooks that run at every rest are not
        its own tasks.
        """
        if isinstance(slot := group.cause, TimerSlot):
            self._summaries[slot].update(summaries)
            if any(edge.target != group.source for edge in group):
                self._moving.add(slot)

    def can_matter(self, slot: TimerSlot, scope: Set[str]) -> bool:
        """`scope` has the keys of the next chapter, and those that the step into it writes."""
        slots = closure([slot], self._timers_used_by)
        summaries = (summary for found in slots for summary in self._summaries[found])
        return (
            slot.pending in scope
            or not self._moving.isdisjoint(slots)
            or any(summary.reads_the_frame or not scope.isdisjoint(summary.keys) for summary in summaries)
        )

    def _timers_used_by(self, slot: TimerSlot) -> Iterator[TimerSlot]:
        keys = (key for summary in self._summaries[slot] for key in summary.keys)
        return filter(None, map(self._timers.by_key.get, keys))
