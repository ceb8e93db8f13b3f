"""The trace is a log of what happens, made of records.

Records are held back until nothing is left to deliver (see `board.py`), so watchers do not see work that
an error then undoes. If a cascade was held open and some of its records are already out, an `Undone`
record cancels them.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from blackboard.events import Event
from blackboard.subscriptions import Subscribers, Subscription

_RECORDS_KEPT_OF_A_FAILURE = 20


@dataclass(frozen=True, slots=True)
class Record:
    """One thing that happened. `str(record)` is its line in a written trace."""

    depth: ClassVar[int] = 3
    """Its indentation: 0 starts a cascade, 1 is an event, 2 a listener's answer, 3 an effect."""

    def describe(self) -> str:
        return repr(self)

    def __str__(self) -> str:
        return "  " * self.depth + self.describe()


@dataclass(frozen=True, slots=True)
class TimerFired(Record):
    depth = 0
    time: int

    def describe(self) -> str:
        return f"[{self.time} ms] timer"


@dataclass(frozen=True, slots=True)
class Delivered(Record):
    """An event was taken off the queue. Its listeners' answers follow."""

    depth = 1
    event: Event
    listeners: int

    def describe(self) -> str:
        sender = f" from {self.event.sender}" if self.event.sender else ""
        address = f" to {self.event.to}" if self.event.to else ""
        return f"{self.event}{sender}{address}{'' if self.listeners else ': nobody listens'}"


@dataclass(frozen=True, slots=True)
class Heard(Record):
    depth = 2
    listener: str

    def describe(self) -> str:
        return f"{self.listener} took it"


@dataclass(frozen=True, slots=True)
class Undone(Record):
    """An error rolled a cascade back. `last_records` shows what led up to the error."""

    depth = 0
    reason: str
    last_records: tuple[Record, ...]

    def describe(self) -> str:
        return "\n".join([*(f"(undone) {record}" for record in self.last_records), f"error: {self.reason}"])


@dataclass(frozen=True, slots=True)
class Restored(Record):
    """A snapshot replaced the store, which changed these keys."""

    depth = 0
    keys: tuple[str, ...]

    def describe(self) -> str:
        return "restored"


class Trace:
    is_detailed = False
    """A subclass sets this to be given fine-grained records too, such as each list of actions that runs."""

    def __init__(self) -> None:
        self._watchers = Subscribers()
        self._pending: deque[Record] = deque()

    def __bool__(self) -> bool:
        """Whether anyone watches. Ask before building a costly record."""
        return bool(self._watchers.topics)

    @property
    def wants_text(self) -> bool:
        """Whether to work out text that takes further reads of the store. A subclass may do without it."""
        return bool(self._watchers.topics)

    def watch(self, callback: Callable[[Record], object]) -> Subscription:
        return self._watchers.add([None], callback)

    def add(self, record: Record) -> None:
        self._pending.append(record)

    def publish(self) -> None:
        while self._pending:
            record = self._pending.popleft()
            for callback in self._watchers.callbacks():
                callback(record)

    def undo(self, error: BaseException) -> None:
        """Replace what is not yet published with one record of the failure."""
        last_records = tuple(self._pending)[-_RECORDS_KEPT_OF_A_FAILURE:]
        self._pending = deque([Undone(str(error), last_records)])
