"""Says how a model holds its states: which keys each frame has, and how a real store maps onto them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from operator import attrgetter

from blackboard import Value
from fsm.chart import STATE
from waypoints.features.journal.loading import KNOWN
from waypoints.prover.model.bdd import Bdd, BddManager, Valuation
from waypoints.prover.model.clocks import Clocks, add_clocks
from waypoints.prover.model.frames import Frame, frame_of, here_in, is_in_frame
from waypoints.prover.model.scopes import Scopes
from waypoints.prover.model.slicing import SlicedGame
from waypoints.prover.model.timers import OWN, Timers, TimerSite, TimerSlot

Region = dict[Frame, Bdd]
"""A set of states, as one BDD for each frame."""


class StateSpace:
    def __init__(self, sliced: SlicedGame, timers: Timers, starts: Sequence[Mapping[str, Value]]) -> None:
        self.sliced = sliced
        self.timers = timers
        self._starts = starts
        self._roots = [self._abstract(start) for start in starts]
        """The starts as the model holds them."""
        self._keys = dict.fromkeys(key for root in self._roots for key in root)
        base = {key: value for key, value in self._roots[0].items() if not key.startswith(OWN)}
        self.bdds = bdds = BddManager(base, sliced.budget)
        add_clocks(bdds, timers)
        self.clocks = Clocks(bdds, timers, timers.clocked)
        self.scopes = Scopes(_keys_of_every_scope(sliced, timers, bdds), by_chapter=sliced.drops_dead_keys)
        self._frames = defaultdict[str, dict[Frame, None]](dict)
        """The frames of each chapter."""
        self.reached: Region = {}
        self.real = self.reached
        """The states that are reached without holding a timer."""

    def just_started(self, site: TimerSite) -> Bdd:
        """The marks that a step leaves if it starts a run of this timer."""
        return self.bdds.any(self.bdds.equals(slot.started, True) for slot in self.timers.slots_of(site))

    def slots_in(self, frame: Frame, slots: Iterable[TimerSlot]) -> list[TimerSlot]:
        """Those of the slots that are in the frame's scope. The others are never pending there."""
        scope = self.scopes.keys(frame)
        return [slot for slot in slots if slot.is_clocked or slot.pending in scope]

    def _timers_in(self, frame: Frame) -> list[TimerSlot]:
        slots = self.timers.by_key
        return sorted(
            (slots[key] for key in slots.keys() & self.scopes.keys(frame)), key=attrgetter("number")
        )

    def any_pending(self, slots: Iterable[TimerSlot], frame: Frame) -> Bdd:
        return self.bdds.any(map(self.pending, self.slots_in(frame, slots)))

    def any_pending_by_frame(self, slots: Collection[TimerSlot]) -> Callable[[Frame], Bdd]:
        """Like `any_pending`, but it works out each chapter's answer only once."""
        by_chapter = cache(lambda chapter: self.any_pending(slots, next(iter(self._frames[chapter]))))
        return lambda frame: by_chapter(self.scopes.chapter_of(frame)) if here_in(frame) else self.bdds.false

    def pending(self, slot: TimerSlot) -> Bdd:
        """It is true to life only in the frames whose scope has the slot."""
        if slot is self.timers.cooldown:
            return ~self.bdds.equals(slot.left, 0)
        return ~self.bdds.equals(slot.pending, None)

    def count(self) -> int:
        """Counts the reachable states in which play is not over."""
        in_play = ((frame, states) for frame, states in self.real.items() if here_in(frame))
        return sum(self.bdds.count(states, frozenset(self._state_keys(frame))) for frame, states in in_play)

    def point(self, store: Mapping[str, Value]) -> Valuation | None:
        return self.bdds.point(self.sliced.precision.reader(store), self.scopes.keys(frame_of(store)))

    def fits(self, store: Mapping[str, Value], only: Collection[str] | None = None) -> bool:
        """Whether the model knows all the store's values, even for the keys that it takes to be constant."""
        value = self.sliced.precision.reader(store)
        keys = {*store, *self._keys} if only is None else only
        followed = (key for key in keys if not is_in_frame(key) and not self.sliced.ignores(key))
        return all(self.bdds.knows(key, value(key)) for key in followed)

    def is_on_time(self, store: Mapping[str, Value]) -> bool:
        """Whether the keys of later chapters are untouched. In a save of an edited game they may not be."""
        value, keys = self.sliced.precision.reader(store), self.scopes.keys_to_come(frame_of(store))
        return all(value(key) == self.bdds.values(key)[0] for key in keys)

    def singleton(self, store: Mapping[str, Value]) -> Bdd:
        """The set that holds only this store's state."""
        value = self.sliced.precision.reader(store)
        return self.bdds.holding((key, value(key)) for key in self._state_keys(frame_of(store)))

    def _state_keys(self, frame: Frame) -> list[str]:
        keys = filter(self.bdds.varies, self.scopes.keys(frame))
        return [key for key in keys if self.clocks.is_part_of_a_state(key)]

    def _abstract(self, store: Mapping[str, Value]) -> dict[str, Value]:
        kept = (key for key in store if not is_in_frame(key) and not self.sliced.ignores(key))
        return {key: self.sliced.precision.abstract(key, store[key]) for key in kept}


def _keys_of_every_scope(sliced: SlicedGame, timers: Timers, bdds: BddManager) -> set[str]:
    """The keys that the solvers test by themselves: those of the clocked timers, and of codes with clues."""
    keys = set(bdds.keys)
    for slot in (slot for clocked in timers.clocked for slot in timers.slots_of(clocked.site)):
        keys |= {slot.pending, slot.paused, *(slot.order_key(peer)[0] for peer in timers.rivals(slot))}
    for code, step in (entry for steps in sliced.codes.by_input.values() for entry in steps):
        keys |= {*map(KNOWN.key, code.clues), STATE.key(step.machine)}
    return keys
