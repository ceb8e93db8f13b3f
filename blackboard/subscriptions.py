"""Keeps track of who listens to which topic. Events, store keys, the trace and the registry all use it."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import count
from operator import attrgetter
from typing import Any, Self

_ORDER = attrgetter("order")


class Subscription:
    """The handle of one listener. It can be cancelled at any time, or used as a context manager."""

    __slots__ = ("_table", "_topics", "active", "callback", "may_act", "name", "order")

    def __init__(
        self, table: "Subscribers", callback: Callable[..., Any], order: tuple[int, int], name: str
    ) -> None:
        self._table = table
        self._topics: set[Hashable] = set()
        self.callback = callback
        self.order = order
        self.name = name
        self.active = True
        self.may_act: Callable[[], bool] | None = None
        """An optional test that returns False only while the callback would do nothing.

        The subscription's owner may set it, so that code which analyses a program can skip this listener.
        """

    def extend(self, topics: Iterable[Hashable]) -> None:
        """Subscribes to these topics too."""
        for topic in topics:
            if self.active and topic not in self._topics:
                self._topics.add(topic)
                self._table.join(topic, self)

    def cancel(self) -> None:
        self.active = False
        while self._topics:
            self._table.leave(self._topics.pop(), self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cancel()


class Subscribers:
    """Subscriptions by topic, in order of rank and then of subscription."""

    def __init__(self) -> None:
        self._members: dict[Hashable, set[Subscription]] = {}
        self.topics = self._members.keys()
        """A live view of the topics that have a listener."""
        self._sorted: dict[Hashable, tuple[Subscription, ...]] = {}
        self._serials = count()

    def add(
        self, topics: Iterable[Hashable], callback: Callable[..., Any], rank: int = 0, name: str = ""
    ) -> Subscription:
        subscription = Subscription(self, callback, (rank, next(self._serials)), name)
        subscription.extend(topics)
        return subscription

    def join(self, topic: Hashable, subscription: Subscription) -> None:
        self._members.setdefault(topic, set()).add(subscription)
        self._sorted.pop(topic, None)

    def leave(self, topic: Hashable, subscription: Subscription) -> None:
        self._members[topic].remove(subscription)
        if not self._members[topic]:
            del self._members[topic]
        self._sorted.pop(topic, None)

    def on(self, topic: Hashable) -> tuple[Subscription, ...]:
        """A topic's subscriptions. Some may be cancelled while the caller loops, so check `active`."""
        if topic not in self._members:
            return ()
        if topic not in self._sorted:
            self._sorted[topic] = tuple(sorted(self._members[topic], key=_ORDER))
        return self._sorted[topic]

    def on_any(self, topics: Iterable[Hashable]) -> tuple[Subscription, ...]:
        return tuple(sorted({found for topic in topics for found in self.on(topic)}, key=_ORDER))

    def callbacks(self, topic: Hashable = None) -> Iterator[Callable[..., Any]]:
        return (subscription.callback for subscription in self.on(topic) if subscription.active)
