"""The store, clock, trace and dice that the engine is given while the prover runs one of its tasks.

They hold no rule of the game. They answer from one state of the model, and record what the task reads and
does.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from typing import Any

from blackboard import Access, Blackboard, Event, Record, Store, Trace, Value
from blackboard.clock import NOW, Clock, Timer
from blackboard.store import COSMETIC_PREFIX
from fsm.context import Dice
from waypoints.prover.model.abstract_numbers import AbstractNumber, Imprecise, Interval, swap_within
from waypoints.prover.model.frames import Frame, is_in_frame
from waypoints.prover.model.slicing import UnprovableRead
from waypoints.prover.model.timers import MANY, ONE, Timers, TimerSite, TimerSlot, named, sent_by, sent_to


class Fork(BaseException):
    """A run has met a choice beyond its script: a roll, or a comparison of an abstract number."""

    def __init__(self, sides: int, imprecise: Imprecise | None) -> None:
        self.sides = sides
        self.imprecise = imprecise


class ForkingDice(Dice):
    """Makes each choice as its script says, and raises Fork when the script runs out."""

    def __init__(self) -> None:
        super().__init__()
        self.script: Iterator[int] = iter(())

    def roll(self, store: Store, sides: int, owner: str = "", weights: Sequence[float] = ()) -> int:
        return self._choose(sides, None)

    def guess(self, imprecise: Imprecise) -> bool:
        return bool(self._choose(2, imprecise))

    def _choose(self, sides: int, imprecise: Imprecise | None) -> int:
        if (choice := next(self.script, None)) is None:
            raise Fork(sides, imprecise)
        return choice


def folders_of(key: str) -> set[str]:
    """The prefixes of the folders whose listing or reset would include this key."""
    return {f"{key.rpartition(':')[0]}:", f"{key.partition(':')[0]}:"}


class RecordingStore(Store):
    """Answers from one state of the model, and records everything that is read and written."""

    keeps_cosmetic_keys = False

    def __init__(self, initial: Mapping[str, Value], ignores: Callable[[str], bool]) -> None:
        self.initial = initial
        self.access = Access.RULE
        self._ignores = ignores
        self.dice = ForkingDice()
        self._known: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self.load_state(initial.get)
        self.rewind(frozenset())

    def load_state(self, state: Callable[[str], Value]) -> None:
        """Switches to a state. The reads of all the runs on that state are gathered until the next call."""
        self._state = state
        self.reads: dict[str, Value] = {}
        self.touched: set[str] = set()  # type: ignore[assignment]
        self.watched: set[str] = set()
        self.used_frame = False

    def rewind(self, frame: Frame) -> None:
        """Starts a run, and drops the writes of the last one."""
        self.frame = dict(frame)
        self.writes: dict[str, Any] = {}
        self.numbers: dict[str, AbstractNumber] = {}
        self._recording: set[str] | None = None

    def add_key(self, key: str) -> None:
        """Makes later listings and resets of the key's folder include it."""
        for folder in folders_of(key):
            self._known[folder][key] = None

    def known_in(self, folder: str) -> list[str]:
        """The names that the folder has been seen to hold in any state."""
        prefix = f"{folder}:"
        names = (key.removeprefix(prefix) for key in self._known.get(prefix, ()))
        return [name for name in names if ":" not in name]

    def get(self, key: str) -> Any:
        if self._recording is not None:
            self._recording.add(key)
        if key in self.writes:
            return self.writes[key]
        if is_in_frame(key):
            self.used_frame = True
            return self.frame.get(key)
        if key not in self.reads:
            if self._ignores(key):
                self._check_set_aside(key)
                return self.initial.get(key)
            self.reads[key] = self._state(key)
        if isinstance(value := self.reads[key], Interval):
            return self.numbers.setdefault(key, AbstractNumber.read_from(key, self.dice.guess, value))
        return value

    def set(self, key: str, value: Value) -> None:
        self._check_write(key)
        if is_in_frame(key):
            self.used_frame = True
            self.frame[key] = value
        elif not self._ignores(key):
            self.writes[key] = value

    def names_in(self, folder: str) -> list[str]:
        prefix = f"{folder}:"
        if self._recording is not None:
            self._recording.add(prefix)
        if is_in_frame(prefix):
            self.used_frame = True
            candidates: Iterable[str] = self.frame
        elif self._ignores(prefix):
            self._check_set_aside(prefix)
            return []
        else:
            self.touched.add(prefix)
            candidates = dict.fromkeys([*self._known.get(prefix, ()), *self.writes])
        inside = (key for key in candidates if key.rpartition(":")[0] == folder)
        return sorted(key.removeprefix(prefix) for key in inside if self.get(key) is not None)

    def count_in(self, folder: str) -> int:
        return len(self.names_in(folder))

    def clear(self, folder: str) -> None:
        self._overwrite(f"{folder}:", {})

    def reset(self, prefix: str) -> None:
        self._overwrite(prefix, self.initial)

    @contextmanager
    def recording(self) -> Iterator[Set[str]]:
        self._recording = recorded = set[str]()
        yield recorded
        self._recording = None
        self.watched |= recorded

    def uncommitted(self) -> dict[str, Value]:
        return {}

    def _check_set_aside(self, key: str) -> None:
        """A cosmetic action may read what is set aside, since it can change nothing that the model holds."""
        if key.startswith(COSMETIC_PREFIX):
            self._check_read(key)
        elif self.access is not Access.COSMETIC:
            raise UnprovableRead(key)

    def _overwrite(self, prefix: str, values: Mapping[str, Value]) -> None:
        self.touched.add(prefix)
        for key in [*self._known.get(prefix, ()), *self.writes]:
            if key.startswith(prefix):
                self.set(key, values.get(key))


class SlotClock(Clock):
    """Keeps timers in the store, as the keys of their slots. The current time is an abstract number."""

    def __init__(self, store: RecordingStore, timers: Timers) -> None:
        self._store: RecordingStore = store
        self._timers = timers
        self.delays: list[TimerSite] = []
        self._time: Any = AbstractNumber.read_from(NOW.key(), store.dice.guess)

    @property
    def now(self) -> int:
        return self._time  # type: ignore[no-any-return]

    @now.setter
    def now(self, time: int) -> None:
        raise Imprecise([NOW.key()])

    def set(self, delay: int, event: Event, name: str = "") -> Timer:
        store = self._store
        # This raises if the event carries an abstract number.
        site = swap_within(self._timers.site(name, delay, event, store), AbstractNumber, hash)
        slot, overflow = self._timers.slot_for(site, lambda found: store.get(found.pending))
        if name:
            self.cancel(name)
        else:
            self.delays.append(site)
        if overflow:
            self._add_run(overflow)
            self._empty(slot)
        if not self._add_run(slot):
            store.set(slot.fresh, True)
        if slot.is_clocked:
            store.set(slot.left, delay + 1)
            self._put_last(slot)
        return Timer(self._time, self._time, name, event)

    def pause(self, name: str) -> None:
        for slot in self._group(named(name)):
            if self._store.get(slot.pending):
                self._timers.pausable.add(slot.site)
                self._store.set(slot.pending, None)
                self._set_paused(slot, True)
                self._forget_order(slot)

    def resume(self, name: str) -> None:
        """The run is not marked as fresh, since any part of its delay may have passed."""
        for slot in self._group(named(name)):
            if self._store.get(slot.paused):
                self._set_paused(slot, False)
                self._add_run(slot)
                self._put_last(slot)

    def get(self, name: str) -> Timer | None:
        keys = ((slot, key) for slot in self._group(named(name)) for key in (slot.pending, slot.paused))
        pending = (slot for slot, key in keys if self._store.get(key))
        return next((Timer(self._time, self._time, name, slot.site.event) for slot in pending), None)

    def __len__(self) -> int:
        return 0  # `timer_growth` checks the limit on pending timers.

    def cancel(self, name: str) -> None:
        self._empty_all(named(name))

    def cancel_sent_by(self, sender: str) -> None:
        self._empty_all(sent_by(sender))

    def cancel_sent_to(self, address: str) -> None:
        self._empty_all(sent_to(address))

    def take_one(self, slot: TimerSlot, before: int, after: int | None) -> bool:
        """Removes a run so that it can fire, if the slot holds `before` runs. MANY can leave ONE or MANY."""
        if self._store.get(slot.pending) != before:
            return False
        self._empty(slot)
        self._store.set(slot.pending, after)
        return True

    def _add_run(self, slot: TimerSlot) -> bool:
        """Returns whether the slot already held a run."""
        overlaps = bool(self._store.get(slot.pending))
        self._store.set(slot.pending, MANY if overlaps else ONE)
        self._store.set(slot.started, True)
        return overlaps

    def _group(self, name: str) -> list[TimerSlot]:
        self._store.touched.add(name)
        return self._timers.group(name)

    def _empty_all(self, group: str) -> None:
        for slot in self._group(group):
            self._empty(slot)

    def _empty(self, slot: TimerSlot) -> None:
        self._store.set(slot.pending, None)
        if slot.site.name:
            self._set_paused(slot, False)
        if slot.is_clocked:
            self._store.set(slot.left, 0)
            self._forget_order(slot)

    def _set_paused(self, slot: TimerSlot, is_paused: bool) -> None:
        self._store.set(slot.paused, is_paused or None)
        if self._timers.can_freeze(slot):
            self._store.set(slot.frozen, int(is_paused))

    def _put_last(self, slot: TimerSlot) -> None:
        for peer in self._timers.rivals(slot) if slot.is_clocked else ():
            key, means_this_last = slot.order_key(peer)
            self._store.set(key, (means_this_last and bool(self._store.get(peer.pending))) or None)

    def _forget_order(self, slot: TimerSlot) -> None:
        for peer in self._timers.rivals(slot) if slot.is_clocked else ():
            self._store.set(slot.order_key(peer)[0], None)


class _ForwardingTrace(Trace):
    is_detailed = True

    def __init__(self, watch: Callable[[Record], object]) -> None:
        self.add = watch  # type: ignore[method-assign, assignment]

    def __bool__(self) -> bool:
        return True

    @property
    def wants_text(self) -> bool:
        return False


class RecordingBoard(Blackboard):
    """A blackboard that never runs its agenda. The probe calls one task, and reads what it left there."""

    store: RecordingStore
    clock: SlotClock

    def __init__(self, store: RecordingStore, timers: Timers, watch: Callable[[Record], object]) -> None:
        super().__init__()
        self.store, self.clock, self.trace = store, SlotClock(store, timers), _ForwardingTrace(watch)
        self.running = True  # Each task is part of a cascade, so `world.send` must only queue.

    def rewind(self) -> None:
        self._forget()
        self.clock.delays.clear()

    def count_step(self, who: str, deed: Event | str, deliveries: float = 1) -> None:
        """Counts all work but deliveries, since the prover charges for each listener's task separately."""
        self.work += isinstance(deed, str)

    def _deliver(self, event: Event) -> None:
        """Skips the machines of other chapters. Their states would otherwise be in every chapter's scope."""
        super()._deliver(event)
        if len(listeners := self.listeners_of(event)) > 1:
            idle = {it for it in listeners if it.may_act and not it.may_act()}
            self.agenda.tasks[:] = [task for task in self.agenda.tasks if task[1] not in idle]
            self.work += len(idle)
