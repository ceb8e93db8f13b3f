"""Game time and pending timers. Both live in the store; the heap is only an index."""

import heapq
from collections.abc import Iterable
from typing import NamedTuple

from blackboard.events import Event
from blackboard.store import Store, Value

_NOW = "clock:now"
_SERIAL = "clock:serial"
_FOLDER = "timer"


class Timer(NamedTuple):
    due: int
    serial: int
    name: str
    event: Event


class Clock:
    """Whole milliseconds. Timers come due by time, then in the order they were set."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._heap: list[Timer] = []
        self._compact_at = 0
        self.reindex()

    @property
    def now(self) -> int:
        return self._store.get(_NOW) or 0

    @now.setter
    def now(self, time: int) -> None:
        self._store.set(_NOW, time or None)

    def set(self, delay: int, event: Event, name: str = "") -> None:
        """Start a timer. One with a `name` (no colon in it) replaces its namesake and can be cancelled."""
        serial = (self._store.get(_SERIAL) or 0) + 1
        self._store.set(_SERIAL, serial)
        timer = Timer(self.now + delay, serial, name or f"#{serial}", event)
        self._store.set(f"{_FOLDER}:{timer.name}", timer)
        heapq.heappush(self._heap, timer)
        if len(self._heap) > self._compact_at:
            self.reindex()

    def cancel(self, name: str) -> None:
        self._store.set(f"{_FOLDER}:{name}", None)

    def __len__(self) -> int:
        return self._store.count_in(_FOLDER)

    def pending(self) -> list[Timer]:
        return sorted(self._store.get(f"{_FOLDER}:{name}") for name in self._store.names_in(_FOLDER))

    def next(self) -> Timer | None:
        while self._heap:
            timer = self._heap[0]
            if self._store.get(f"{_FOLDER}:{timer.name}") == timer:
                return timer
            heapq.heappop(self._heap)
        return None

    def revive(self, values: Iterable[Value]) -> None:
        """Index again the timers among the values that a rollback put back."""
        for value in values:
            if isinstance(value, Timer):
                heapq.heappush(self._heap, value)

    def reindex(self) -> None:
        """Rebuild the heap from the store: after a restore, and so that cancelled timers do not pile up."""
        self._heap = self.pending()
        self._compact_at = 2 * len(self._heap) + 64
