"""Keeps simulated time, and the timers that are waiting.

Both live in the store, so a rollback or a snapshot covers them. The heap is only an index: it may hold timers
that have fired or been cancelled, so each entry is checked against the store before it is used.
"""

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
    is_paused: bool = False
    """While the timer is paused, `due` holds the milliseconds that it has left."""

    def left(self, now: int) -> int:
        return self.due if self.is_paused else self.due - now


class Clock:
    """Counts whole milliseconds. Timers fire in order of time, and then in the order they were set."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._heap: list[Timer] = []
        self._by_address: defaultdict[str, set[str]] = defaultdict(set)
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
        """Start a timer. A `name`, which may hold no colon, lets it be cancelled or replaced."""
        return self._start(delay, event, name)

    def pause(self, name: str) -> None:
        """Stops a named timer, if it is running, and keeps the time that it has left."""
        if (timer := self.get(name)) and not timer.is_paused:
            self._store.set(timer_key(name), timer._replace(due=timer.left(self.now), is_paused=True))

    def resume(self, name: str) -> None:
        """Restarts a paused timer. Among timers that are due together, it counts as the newest."""
        if (timer := self.get(name)) and timer.is_paused:
            self._start(timer.left(self.now), timer.event, name)

    def _start(self, delay: int, event: Event, name: str) -> Timer:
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
        """The timers that are running or paused."""
        return sorted(self._store.get(timer_key(name)) for name in self._store.names_in(_FOLDER))

    def next(self) -> Timer | None:
        while self._heap:
            timer = self._heap[0]
            if self.get(timer.name) == timer:
                return timer
            heapq.heappop(self._heap)
        return None

    def index_restored(self, values: Iterable[Value]) -> None:
        """After a rollback, indexes any timers among the values that were put back."""
        for value in values:
            if isinstance(value, Timer):
                self._index(value)

    def reindex(self) -> None:
        """Rebuilds the index: after a restore, and so that cancelled and fired timers do not pile up."""
        self._heap.clear()
        self._by_address.clear()
        self._indexed = 0
        for timer in self.pending():
            self._index(timer)
        self._compact_at = 2 * self._indexed + 64

    def _involving(self, address: str) -> list[Timer]:
        return list(filter(None, map(self.get, self._by_address.get(address, ()))))

    def _index(self, timer: Timer) -> None:
        if not timer.is_paused:
            heapq.heappush(self._heap, timer)
        self._by_address[timer.event.sender].add(timer.name)
        self._by_address[timer.event.to].add(timer.name)
        self._indexed += 1
