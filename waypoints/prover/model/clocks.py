"""Models the passing of time, to the millisecond, for the timers that are clocked.

A clock holds 0 while its timer is not pending, and otherwise one more than the milliseconds that are left.
While its timer is paused it is *frozen*: it keeps its value, and is never due.
"""

from collections.abc import Iterable
from itertools import zip_longest

from waypoints.prover.model.bdd import Bdd, BddManager, Copy, Relation
from waypoints.prover.model.timers import LEFT, Timers, TimerSlot

_DELAY = f"{LEFT}delay"
DUE = 1


def add_clocks(bdds: BddManager, timers: Timers) -> None:
    """Gives BDD variables to the clocked slots. The player's cooldown gets them only if there are any."""
    slots = [*timers.clocked, timers.cooldown] if timers.cooldown.site.delay else timers.clocked
    largest = {slot.left: slot.site.delay + 1 for slot in slots}
    largest |= {slot.frozen: 1 for slot in filter(timers.can_freeze, slots)}
    bdds.add_clocks({_DELAY: max(largest.values()), **largest} if timers.clocked else {})


class Clocks:
    """A set of clocked slots. Time passes for these, and all other slots stay as they are."""

    def __init__(self, bdds: BddManager, timers: Timers, slots: Iterable[TimerSlot]) -> None:
        self._bdds = bdds
        self._timers = timers
        self.slots = list(slots)
        self._delay = frozenset([_DELAY] if self.slots else [])
        self._countdowns = [self._countdown(slot) for slot in self.slots]
        self.due = bdds.any(map(self._is_due, self.slots))
        """The states in which a timer is due. They take no input, since a timer goes first at its instant."""

    def is_part_of_a_state(self, key: str) -> bool:
        return key not in (_DELAY, self._timers.cooldown.left)

    def due_but_for(self, slot: TimerSlot) -> Bdd:
        return self._bdds.any(self._is_due(other) for other in self.slots if other is not slot)

    def goes_first(self, slot: TimerSlot) -> Bdd:
        """The states in which this slot may fire next.

        Of the timers that are due together, the one that was set first fires first. If their delays differ,
        that is the one with the longest delay.
        """
        bdds, siblings = self._bdds, self._timers.slots_of(slot.site)
        older = siblings[: siblings.index(slot)]
        is_oldest = bdds.holding((other.pending, None) for other in older if not other.is_clocked)
        if not slot.is_clocked:
            return bdds.holding((other.left, 0) for other in older)
        rivals = self._timers.rivals(slot)
        longer = (other for other in self.slots if other.site.delay > slot.site.delay and other not in rivals)
        ahead = list(map(self._is_due, longer))
        for peer in rivals:
            key, means_this_last = slot.order_key(peer)
            ahead.append(self._is_due(peer) & bdds.equals(key, means_this_last or None))
        return self._is_due(slot) & is_oldest & ~bdds.any(ahead)

    def later(self, states: Bdd) -> Bdd:
        """The states after any wait that passes no deadline, including a wait of no time."""
        return self._bdds.forget(self._waited(states), self._delay)

    def earlier(self, states: Bdd) -> Bdd:
        """The states from which such a wait leads to one of these."""
        for countdown in self._countdowns:
            states = self._bdds.preimage(states, countdown)
        return self._bdds.forget(states, self._delay)

    def wait_into(self, state: Bdd, target: Bdd) -> int:
        """Returns how many milliseconds one state must wait to be in the target."""
        milliseconds = self._bdds.pick(self._waited(state) & target)(_DELAY)
        assert isinstance(milliseconds, int)
        return milliseconds

    def _waited(self, states: Bdd) -> Bdd:
        for countdown in self._countdowns:
            states = self._bdds.image(states, countdown)
        return states

    def _is_due(self, slot: TimerSlot) -> Bdd:
        return self._bdds.equals(slot.left, DUE) & ~self._is_frozen(slot)

    def _is_frozen(self, slot: TimerSlot) -> Bdd:
        return self._bdds.equals(slot.frozen, 1) if self._timers.can_freeze(slot) else self._bdds.false

    def _countdown(self, slot: TimerSlot) -> Relation:
        """Builds the relation `left now = left next + delay` as a ripple-carry adder."""
        bdds, key = self._bdds, slot.left
        adds_up, unchanged, carry = bdds.true, bdds.true, bdds.false
        columns = (bdds.bits(key), bdds.bits(key, Copy.NEXT), bdds.bits(_DELAY))
        for now, next, delay in zip_longest(*columns, fillvalue=bdds.false):
            adds_up &= now.equiv(next ^ delay ^ carry)
            unchanged &= now.equiv(next)
            carry = (next & delay) | (carry & (next | delay))
        stopped = bdds.equals(key, 0, Copy.NEXT)
        counts_down = bdds.equals(key, 0).ite(stopped, adds_up & ~carry & ~stopped)
        return Relation(self._is_frozen(slot).ite(unchanged, counts_down), frozenset([key]))
