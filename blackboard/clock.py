"""Simulated time, and the timers that are waiting. Both live in the store, and the heap only indexes them."""

import heapq
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from blackboard.events import Event
from blackboard.slots import Slot
from blackboard.store import Store, Value

NOW = Slot[int]("clock:now", int)
SERIAL = Slot[int]("clock:serial", int)
"""How many timers have ever been set."""
_FOLDER = "timer"


def timer_key(name: str) -> str:
    return f"{_FOLDER}:{name}"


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
        self._by_party: defaultdict[str, set[str]] = defaultdict(set)
        self._compact_at = 0
        self._indexed = 0
        self.reindex()

    @property
    def now(self) -> int:
        return self._store.get(NOW.folder) or 0

    @now.setter
    def now(self, time: int) -> None:
        NOW.set(self._store, to=time or None)

    def set(self, delay: int, event: Event, name: str = "") -> Timer:
        """Start a timer. One with a `name` (no colon in it) replaces its namesake and can be cancelled."""
        serial = (SERIAL.get(self._store) or 0) + 1
        SERIAL.set(self._store, to=serial)
        timer = Timer(self.now + delay, serial, name or f"#{serial}", event)
        self._store.set(timer_key(timer.name), timer)
        self._index(timer)
        if self._indexed > self._compact_at:
            self.reindex()
        return timer

    def cancel(self, name: str) -> None:
        self._store.set(timer_key(name), None)

    def cancel_sent_by(self, sender: str) -> None:
        for timer in self._involving(sender):
            if timer.event.sender == sender:
                self.cancel(timer.name)

    def cancel_sent_to(self, address: str) -> None:
        for timer in self._involving(address):
            if timer.event.to == address:
                self.cancel(timer.name)

    def get(self, name: str) -> Timer | None:
        timer: Timer | None = self._store.get(timer_key(name))
        return timer

    def __len__(self) -> int:
        return self._store.count_in(_FOLDER)

    def pending(self) -> list[Timer]:
        return sorted(self._store.get(timer_key(name)) for name in self._store.names_in(_FOLDER))

    def next(self) -> Timer | None:
        while self._heap:
            timer = self._heap[0]
            if self.get(timer.name) == timer:
                return timer
            heapq.heappop(self._heap)
        return None

    def revive(self, values: Iterable[Value]) -> None:
        """Index again the timers among the values that a rollback put back."""
        for value in values:
            if isinstance(value, Timer):
                self._index(value)

    def reindex(self) -> None:
        """Index from the store: after a restore, and so that cancelled and fired timers do not pile up."""
        self._heap.clear()
        self._by_party.clear()
        self._indexed = 0
        for timer in self.pending():
            self._index(timer)
        self._compact_at = 2 * self._indexed + 64

    def _involving(self, party: str) -> list[Timer]:
        return list(filter(None, map(self.get, self._by_party.get(party, ()))))

    def _index(self, timer: Timer) -> None:
        heapq.heappush(self._heap, timer)
        self._by_party[timer.event.sender].add(timer.name)
        self._by_party[timer.event.to].add(timer.name)
        self._indexed += 1
