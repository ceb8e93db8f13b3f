"""The one queue. A cascade runs to rest, and is kept whole or not at all."""

import heapq
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn, TypeAlias

from blackboard.clock import Clock
from blackboard.events import Event, checked_fields
from blackboard.store import Store, Value
from blackboard.subscriptions import Subscribers, Subscription
from blackboard.trace import Delivered, Heard, Restored, TimerFired, Trace

# The most deliveries in one cascade, and the most pending timers. A board with more listeners gets more.
DELIVERIES = 50_000
DELIVERIES_PER_LISTENER = 20

# Timers that multiply would otherwise go on failing, by the thousand, in each millisecond.
_FAILURES_IN_AN_ADVANCE = 100

_EVERY_WATCHER = ""
_RULES = "rules"

Task: TypeAlias = tuple[Any, ...]
"""A lasting function and then its arguments, which are plain data."""


class EndlessCascade(Exception):
    """A cascade never came to rest. `loop` is its last distinct steps: who did what."""

    def __init__(self, steps: Iterable[tuple[str, Event | str]]) -> None:
        self.loop = list(dict.fromkeys((who or "someone", _describe(deed)) for who, deed in steps))
        super().__init__(f"this never comes to rest: {', '.join(map(' '.join, self.loop))}, and so on")


def _describe(deed: Event | str) -> str:
    return deed if isinstance(deed, str) else f"sends {deed.name}{f' to {deed.to}' if deed.to else ''}"


class Halt(BaseException):
    """Not an Exception, so that no listener's error handling can swallow it."""


class Blackboard:
    def __init__(self, initial: Mapping[str, Value] | None = None) -> None:
        self._listeners = Subscribers()
        self._watchers = Subscribers()
        self._rest_hooks = Subscribers()
        self._types: dict[str, Mapping[str, type]] = {}
        self._queue: deque[Event] = deque()
        self._marked: dict[tuple[int, int], Subscription] = {}
        self._marked_order: list[tuple[int, int]] = []
        self._recent: deque[tuple[str, Event | str]] = deque(maxlen=32)
        self._limit = DELIVERIES
        self._target_time = 0
        self.store = Store(initial, self._mark_watchers)
        self.clock = Clock(self.store)
        self.trace = Trace()
        self.running = False
        self.held = False
        self.work = 0.0
        """What this cascade has cost, in deliveries. A listener may add to it."""
        self.memo: dict[Any, Any] = {}
        """For notes that last only as long as one cascade."""

    def declare(self, name: str, /, **fields: type) -> None:
        """Fix what data an event carries. `send` then checks it."""
        self._types[name] = fields

    def subscribe(
        self,
        names: str | Iterable[str],
        callback: Callable[[Event], object],
        *,
        address: str = "",
        rank: int = 0,
        listener: str | None = "a subscriber",
    ) -> Subscription:
        """Hear events, in order of rank and then of subscription.

        The trace says that `listener` took them. Pass None if the callback writes its own records.
        """
        self._limit += DELIVERIES_PER_LISTENER
        topics = [(name, address) for name in ([names] if isinstance(names, str) else names)]
        return self._listeners.add(topics, callback, rank, listener or "")

    def watch(self, keys: Iterable[str], callback: Callable[[], object], name: str = "") -> Subscription:
        """Be called after any of these store keys changed, before the next event is delivered.

        The callback may return False for "nothing to do", or a few words on what it did, for a loop's report.
        """
        self._limit += DELIVERIES_PER_LISTENER
        return self._watchers.add([_EVERY_WATCHER, *keys], callback, name=name or "a watcher")

    def mark(self, watcher: Subscription) -> None:
        """Have a watcher called as if one of its keys had changed."""
        if watcher.order not in self._marked:
            self._marked[watcher.order] = watcher
            heapq.heappush(self._marked_order, watcher.order)

    def mark_all(self) -> None:
        self._mark_watchers(_EVERY_WATCHER)

    def at_rest(self, callback: Callable[[], object], *, observes_only: bool = False) -> Subscription:
        """Be called whenever nothing is left to deliver. What the callback sends joins the same cascade.

        `observes_only` promises that it neither writes, sends nor fails, so that a search may leave it out.
        """
        return self._rest_hooks.add([None] if observes_only else [None, _RULES], callback)

    def rest_rules(self) -> Iterable[Callable[[], object]]:
        """The at-rest hooks that do more than look."""
        return self._rest_hooks.callbacks(_RULES)

    def listeners_of(self, event: Event) -> tuple[Subscription, ...]:
        if event.aliases:
            return self._listeners.on_any((name, event.to) for name in (event.name, *event.aliases))
        return self._listeners.on((event.name, event.to))

    def in_turn(self, tasks: Iterable[Task]) -> None:
        """Do these now, in order. After this the caller may do nothing but call it again.

        A search can then study each task alone, and not every combination of what they all read.
        """
        for function, *arguments in tasks:
            function(*arguments)

    def send(
        self,
        name: str,
        data: Mapping[str, Value] | None = None,
        *,
        sender: str = "",
        to: str = "",
        after: int = 0,
    ) -> None:
        """Queue an event, now or `after` so many milliseconds. Nothing is delivered until `run`."""
        types, fields = self._types.get(name), tuple(data.items()) if data else ()
        if types is not None and (types or fields):
            fields = checked_fields(name, types, data or {})
        self.post(Event(name, fields, sender, to), after)

    def post(self, event: Event, after: int = 0) -> None:
        """Queue a ready-made event, unchecked."""
        if after <= 0:
            self._queue.append(event)
        elif len(self.clock) < self._limit:
            self.clock.set(after, event)
        else:
            raise OverflowError(
                f"more than {self._limit:,} delayed events are waiting. Does each send several more?"
            )

    def count_step(self, who: str, deed: Event | str, deliveries: float = 1) -> None:
        """Charge work to the cascade. A listener calls this for what it does in place of sending."""
        self._recent.append((who, deed))
        self.work += deliveries
        if self.work + len(self._queue) > self._limit:
            raise EndlessCascade(self._recent)

    def hold(self) -> None:
        """From an at-rest hook: leave the cascade open, and the clock still, until the next `run`."""
        self.held = True

    def halt(self) -> NoReturn:
        """From a delivery: stop at once, keep what was done, and drop all queued events and timers."""
        raise Halt

    def run(self, first: Callable[[], object] = lambda: None) -> None:
        """Call `first` and deliver until rest. An exception undoes the whole cascade and is raised again."""
        self._run_cascades(first, self._target_time)

    def advance(self, milliseconds: int) -> None:
        """Let time pass. Each timer runs to rest; one that fails is dropped, and the first error raised."""
        if not self.held:
            busy = self._queue or self._marked
            self._run_cascades((lambda: None) if busy else None, self.clock.now + milliseconds)

    def restore(self, snapshot: Mapping[str, Value]) -> None:
        """Go back, or over, to a `store.snapshot()` that was taken at rest."""
        before = self.store.snapshot()
        self.store.restore(snapshot)
        differing = {key for key, _ in before.items() ^ snapshot.items()}
        self.trace.add(Restored(tuple(sorted(differing))))
        self.clock.reindex()
        self._forget()
        self._target_time = self.clock.now

    def _run_cascades(self, first: Callable[[], object] | None, target_time: int) -> None:
        if self.running:
            raise RuntimeError("the blackboard is already running: send an event instead")
        self.running = True
        self._target_time = target_time
        try:
            errors = [error] if first and (error := self._attempt(first)) else []
            # What a held cascade left of an `advance` is made up here, so holding never changes the order.
            while not self.held and (timer := self.clock.next()) and timer.due <= target_time:
                self.clock.now = timer.due
                self.clock.cancel(timer.name)
                self.store.commit()
                self.trace.add(TimerFired(timer.due))
                self.post(timer.event)
                if error := self._attempt(lambda: None):
                    errors.append(error)
                    if len(errors) >= _FAILURES_IN_AN_ADVANCE:
                        target_time = self._target_time = timer.due
                        break
            if not self.held and target_time > self.clock.now:
                self.clock.now = target_time
                self.store.commit()
        finally:
            self.running = False
        if errors:
            raise errors[0]

    def _attempt(self, first: Callable[[], object]) -> Exception | None:
        self.held, failure = False, None
        try:
            try:
                first()
                self._settle()
            except Halt:
                for timer in self.clock.pending():
                    self.clock.cancel(timer.name)
                self._forget()
                self._settle()
        except BaseException as error:  # Ctrl-C too, or the save made on leaving would hold half a cascade.
            self.clock.revive(self.store.rollback().values())
            self._forget()
            self.trace.undo(error)
            if not isinstance(error, Exception):
                raise
            self._settle()
            failure = error
        if not self.held:
            self.store.commit()
            self.memo.clear()
            self.work = 0
        return failure

    def _settle(self) -> None:
        while True:
            while self._marked or self._queue:
                if self._marked:
                    self._recheck(self._marked.pop(heapq.heappop(self._marked_order)))
                else:
                    self._deliver(self._queue.popleft())
            self.trace.publish()
            for hook in self._rest_hooks.on(None):
                if hook.active and not (self._marked or self._queue):
                    hook.callback()
            if not (self._marked or self._queue):
                return

    def _recheck(self, watcher: Subscription) -> None:
        if watcher.active and (deed := watcher.callback()) is not False:
            self.count_step(watcher.name, deed if isinstance(deed, str) else "reacts to a change")

    def _deliver(self, event: Event) -> None:
        listeners = self.listeners_of(event)
        self.count_step(event.sender, event, len(listeners) or 1)
        tracing = bool(self.trace)
        if tracing:
            self.trace.add(Delivered(event, len(listeners)))
        for listener in listeners:
            if listener.active:
                if tracing and listener.name:
                    self.trace.add(Heard(listener.name))
                listener.callback(event)

    def _mark_watchers(self, key: str) -> None:
        if key in self._watchers.topics:
            for watcher in self._watchers.on(key):
                self.mark(watcher)

    def _forget(self) -> None:
        self._queue.clear()
        self._marked.clear()
        self._marked_order.clear()
        self._recent.clear()
        self.memo.clear()
        self.work = 0
        self.held = False
