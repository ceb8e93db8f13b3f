"""The scheduler: what is left to do in a cascade, and the order in which it is done.

1. Tasks that an earlier task asked for, depth first.
2. Watchers whose keys have changed, in the order that they subscribed.
3. Queued events, oldest first.
4. The at-rest hooks, in order. If one of them makes more work, they all run again afterwards.

An agenda only orders tasks and never runs them, so it can be copied to follow several outcomes at once.
"""

import heapq
from collections import deque
from collections.abc import Sequence
from typing import Generic, TypeVar

T = TypeVar("T")
Order = tuple[int, int]


class Agenda(Generic[T]):
    __slots__ = ("_insert_at", "_marked_order", "_rest_hooks", "events", "hooks_left", "marked", "tasks")

    def __init__(self, rest_hooks: Sequence[T]) -> None:
        self._rest_hooks = rest_hooks
        self._insert_at = 0
        self._marked_order: list[Order] = []
        self.tasks: list[T] = []
        """A stack: the next task is the last in the list."""
        self.marked: dict[Order, T] = {}
        """The watchers whose keys have changed."""
        self.events: deque[T] = deque()
        self.hooks_left: Sequence[T] | None = None
        """None until the at-rest hooks have begun."""

    def add_tasks(self, tasks: Sequence[T]) -> None:
        """Schedules tasks to run next, after any that the running task has already added."""
        self.tasks[self._insert_at : self._insert_at] = tasks[::-1]

    def mark(self, order: Order, watcher: T) -> None:
        if order not in self.marked:
            self.marked[order] = watcher
            heapq.heappush(self._marked_order, order)

    def pop(self) -> T | None:
        """Removes and returns what to do next. None means that the cascade is at rest."""
        if self.tasks:
            self._insert_at = len(self.tasks) - 1
            return self.tasks.pop()
        if self.marked or self.events:
            self.hooks_left = None
            return (
                self.marked.pop(heapq.heappop(self._marked_order)) if self.marked else self.events.popleft()
            )
        hooks = self._rest_hooks if self.hooks_left is None else self.hooks_left
        self.hooks_left = hooks[1:] if hooks else None
        return hooks[0] if hooks else None

    def copy(self) -> "Agenda[T]":
        other = Agenda(self._rest_hooks)
        other.tasks, other.marked, other.events = self.tasks.copy(), self.marked.copy(), self.events.copy()
        other._insert_at, other._marked_order = self._insert_at, self._marked_order.copy()
        other.hooks_left = self.hooks_left
        return other
