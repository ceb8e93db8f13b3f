"""The passing of time, to the millisecond, for the timers that are clocked."""

from collections.abc import Iterable
from itertools import zip_longest

from waypoints.prover.model.bdd import Bdd, BddSpace, Copy, Relation
from waypoints.prover.model.timers import LEFT, Timers, TimerSlot

_DELAY = f"{LEFT}delay"
DUE = 1


def add_clocks(space: BddSpace, timers: Timers) -> None:
    """Gives bits to the clocked slots. The player's cooldown matters only if it has a clock to race."""
    slots = [*timers.clocked, timers.cooldown] if timers.cooldown.site.delay else timers.clocked
    largest = {slot.left: slot.site.delay + 1 for slot in slots}
    space.add_clocks({_DELAY: max(largest.values()), **largest} if timers.clocked else {})


class Clocks:
    """Some of the clocked slots. Time passes for these, and leaves the others as they are."""

    def __init__(self, space: BddSpace, timers: Timers, slots: Iterable[TimerSlot]) -> None:
        self._space = space
        self._timers = timers
        self.slots = list(slots)
        self._delay = frozenset([_DELAY] if self.slots else [])
        self._countdowns = [self._countdown(slot) for slot in self.slots]
        self.due = space.any(map(self._is_due, self.slots))
        """A timer fires before any input at its instant, so these states take none."""

    def is_part_of_a_state(self, key: str) -> bool:
        return key not in (_DELAY, self._timers.cooldown.left)

    def due_but_for(self, slot: TimerSlot) -> Bdd:
        return self._space.any(self._is_due(other) for other in self.slots if other is not slot)

    def goes_first(self, slot: TimerSlot) -> Bdd:
        """Of those due together, the one that was set first does. That is the longest, if they differ."""
        space, siblings = self._space, self._timers.slots_of(slot.site)
        older = siblings[: siblings.index(slot)]
        is_oldest = space.holding((other.pending, None) for other in older if not other.is_clocked)
        if not slot.is_clocked:
            return space.holding((other.left, 0) for other in older)
        ahead = [self._is_due(other) for other in self.slots if other.site.delay > slot.site.delay]
        for rival in self._timers.rivals(slot):
            key, means_this_last = slot.order_key(rival)
            ahead.append(self._is_due(rival) & space.equals(key, means_this_last or None))
        return self._is_due(slot) & is_oldest & ~space.any(ahead)

    def later(self, states: Bdd) -> Bdd:
        """After any wait, none too, that passes no deadline."""
        return self._space.forget(self._waited(states), self._delay)

    def earlier(self, states: Bdd) -> Bdd:
        for countdown in self._countdowns:
            states = self._space.preimage(states, countdown)
        return self._space.forget(states, self._delay)

    def wait_into(self, state: Bdd, target: Bdd) -> int:
        """How long one state must wait, to be among these."""
        milliseconds = self._space.pick(self._waited(state) & target)(_DELAY)
        assert isinstance(milliseconds, int)
        return milliseconds

    def _waited(self, states: Bdd) -> Bdd:
        for countdown in self._countdowns:
            states = self._space.image(states, countdown)
        return states

    def _is_due(self, slot: TimerSlot) -> Bdd:
        return self._space.equals(slot.left, DUE)

    def _countdown(self, slot: TimerSlot) -> Relation:
        """What is left now is what is left next plus the delay, by a ripple-carry adder."""
        space, key = self._space, slot.left
        adds_up, carry = space.true, space.false
        columns = (space.bits(key), space.bits(key, Copy.NEXT), space.bits(_DELAY))
        for now, next, delay in zip_longest(*columns, fillvalue=space.false):
            adds_up &= now.equiv(next ^ delay ^ carry)
            carry = (next & delay) | (carry & (next | delay))
        stopped = space.equals(key, 0, Copy.NEXT)
        return Relation(space.equals(key, 0).ite(stopped, adds_up & ~carry & ~stopped), frozenset([key]))
