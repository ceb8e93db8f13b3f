"""Delivers events to their listeners, one at a time.

An event or a timer, with everything that follows from it, is a *cascade*. A cascade runs until nothing is
left to do, which is called *rest*. It is a transaction: if any listener raises, all of it is undone.
"""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NoReturn, TypeAlias

from blackboard.agenda import Agenda
from blackboard.clock import Clock
from blackboard.events import Event, checked_fields
from blackboard.store import Access, ForbiddenAccess, Store, Value
from blackboard.subscriptions import Subscribers, Subscription
from blackboard.trace import Delivered, Heard, Restored, TimerFired, Trace

# The limit on deliveries in one cascade, and on pending timers. Each listener raises it a little.
DELIVERIES = 50_000
DELIVERIES_PER_LISTENER = 20

# Without this limit, timers that set more timers could fail thousands of times in each millisecond.
_FAILURES_IN_AN_ADVANCE = 100

_EVERY_WATCHER = ""
_RULES = "rules"
_RULE, _COSMETIC, _OUTSIDE = Access.RULE, Access.COSMETIC, Access.OUTSIDE

Task: TypeAlias = tuple[Any, ...]
"""A long-lived function and then its arguments, which are plain data, so that tasks can be compared."""


class EndlessCascade(Exception):
    """A cascade never came to rest. `loop` lists its last distinct steps, as pairs of who and what."""

    def __init__(self, steps: Iterable[tuple[str, Event | str]]) -> None:
        self.loop = list(dict.fromkeys((who or "someone", _describe(step)) for who, step in steps))
        super().__init__(f"this never comes to rest: {', '.join(map(' '.join, self.loop))}, and so on")


def _describe(step: Event | str) -> str:
    return step if isinstance(step, str) else f"sends {step.name}{f' to {step.to}' if step.to else ''}"


class Halt(BaseException):
    """Raised by `halt`. It is not an Exception, so that no listener's error handling can swallow it."""


class Blackboard:
    def __init__(self, initial: Mapping[str, Value] | None = None) -> None:
        self._listeners = Subscribers()
        self._watchers = Subscribers()
        self._rest_hooks = Subscribers()
        self._types: dict[str, Mapping[str, type]] = {}
        self._rest_tasks: list[Task] = []
        self.agenda = Agenda(self._rest_tasks)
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
        """Scratch space for listeners. It is emptied when the cascade ends."""
        self.at_rest(self.trace.publish, rank=-sys.maxsize, observes_only=True)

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
        """Calls `callback` with each of these events. Listeners go by rank, then in order of subscription.

        The trace says that `listener` took the event. Pass None if the callback writes its own records.
        """
        self._limit += DELIVERIES_PER_LISTENER
        topics = [(name, address) for name in ([names] if isinstance(names, str) else names)]
        return self._listeners.add(topics, callback, rank, listener or "")

    def watch(
        self, keys: Iterable[str], callback: Callable[[], object], name: str = "", rank: int = 0
    ) -> Subscription:
        """Calls `callback` after any of these store keys has changed, before the next event is delivered.

        The callback may return False if it had nothing to do. Or it may return a few words on what it did,
        which go into the error message if the cascade never comes to rest.
        """
        self._limit += DELIVERIES_PER_LISTENER
        return self._watchers.add([_EVERY_WATCHER, *keys], callback, rank, name or "a watcher")

    def mark(self, watcher: Subscription) -> None:
        """Schedules a watcher as if one of its keys had changed."""
        self.agenda.mark(watcher.order, (self._recheck, watcher))

    def mark_all(self) -> None:
        self._mark_watchers(_EVERY_WATCHER)

    def at_rest(
        self, callback: Callable[[], object], *, rank: int = 0, observes_only: bool = False
    ) -> Subscription:
        """Calls `callback` whenever nothing is left to deliver. What it sends joins the same cascade.

        A callback that `observes_only` may read cosmetic state, and must neither write, send nor fail.
        """
        subscription = self._rest_hooks.add([None] if observes_only else [None, _RULES], callback, rank)
        self._rest_tasks[:] = self.rest_tasks()
        return subscription

    def rest_tasks(self, *, with_observers: bool = True) -> list[Task]:
        """The at-rest hooks, in order."""
        rules = self._rest_hooks.on(_RULES)
        hooks = self._rest_hooks.on(None) if with_observers else rules
        return [(self._call if hook in rules else self._call_observer, hook) for hook in hooks]

    def listeners_of(self, event: Event) -> tuple[Subscription, ...]:
        if event.aliases:
            return self._listeners.on_any((name, event.to) for name in (event.name, *event.aliases))
        return self._listeners.on((event.name, event.to))

    def schedule(self, tasks: Sequence[Task]) -> None:
        """Runs these tasks, in order, as soon as the running task returns.

        Use it to split up work that reads many independent things, so that each task depends on few of them.
        """
        self.agenda.add_tasks(tasks)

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
        if self.store.access is _COSMETIC:
            raise ForbiddenAccess(f"a cosmetic action may not send '{event.name}'")
        if after <= 0:
            self.agenda.events.append((self._deliver, event))
        elif len(self.clock) < self._limit:
            self.clock.set(after, event)
        else:
            raise OverflowError(
                f"more than {self._limit:,} delayed events are waiting. Does each send several more?"
            )

    def count_step(self, who: str, step: Event | str, deliveries: float = 1) -> None:
        """Count work towards the cascade's limit. A listener calls this if it acts without sending."""
        self._recent.append((who, step))
        self.work += deliveries
        if self.work + len(self.agenda.events) > self._limit:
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
        """Lets time pass, running each timer that falls due to rest.

        A timer that fails is dropped and the others still run. The first error is raised at the end.
        """
        if not self.held:
            busy = self.agenda.events or self.agenda.marked
            self._run_cascades((lambda: None) if busy else None, self.clock.now + milliseconds)

    def restore(self, snapshot: Mapping[str, Value]) -> None:
        """Replace the store's contents with a `store.snapshot()` that was taken at rest."""
        self.trace.add(Restored(tuple(self.store.restore(snapshot))))
        self.clock.reindex()
        self._forget()
        self._target_time = self.clock.now

    def _run_cascades(self, first: Callable[[], object] | None, target_time: int) -> None:
        if self.running:
            raise RuntimeError("the blackboard is already running: send an event instead")
        self.running, self.store.access = True, _RULE
        self._target_time = target_time
        try:
            errors = [error] if first and (error := self._attempt(first)) else []
            # If `hold` cut an `advance` short, its timers run here, so holding never changes the order.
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
            self.running, self.store.access = False, _OUTSIDE
        if errors:
            raise errors[0]

    def _attempt(self, first: Callable[[], object]) -> Exception | None:
        """Runs one cascade, and commits it or rolls it back. Returns the error if it failed."""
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
        except BaseException as error:  # Ctrl-C too, so that the store never holds half a cascade.
            self.clock.index_restored(self.store.rollback().values())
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
        while task := self.agenda.pop():
            task[0](*task[1:])

    def _recheck(self, watcher: Subscription) -> None:
        if watcher.active and (step := watcher.callback()) is not False:
            self.count_step(watcher.name, step if isinstance(step, str) else "reacts to a change")

    def _deliver(self, event: Event) -> None:
        listeners = self.listeners_of(event)
        self.count_step(event.sender, event, len(listeners) or 1)
        if self.trace:
            self.trace.add(Delivered(event, len(listeners)))
        if len(listeners) == 1:
            self._call(listeners[0], event)
        else:
            self.agenda.add_tasks([(self._call, listener, event) for listener in listeners])

    def _call(self, subscription: Subscription, *event: Event) -> None:
        if subscription.active:
            if subscription.name and self.trace:
                self.trace.add(Heard(subscription.name))
            subscription.callback(*event)

    def _call_observer(self, hook: Subscription) -> None:
        if hook.active:
            self.store.access = _OUTSIDE
            hook.callback()
            self.store.access = _RULE

    def _mark_watchers(self, key: str) -> None:
        if key in self._watchers.topics:
            for watcher in self._watchers.on(key):
                self.mark(watcher)

    def _forget(self) -> None:
        """Drops all the work that is left in the cascade."""
        self.agenda = Agenda(self._rest_tasks)
        self._recent.clear()
        self.memo.clear()
        self.work = 0
        self.held = False
