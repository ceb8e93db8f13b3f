"""Defines how the model holds pending timers.

A timer's *site* is its name, delay and event, and each time that it is set is one *run*. A site's pending
runs are kept in *slots*. A *free* slot knows only whether it holds no run, one or many, and may fire at any
rest. A *clocked* slot holds one run, and knows how many milliseconds are left. A site is given clocked slots
only when free ones leave the verdict undecided.

The runs of a delayed event can overlap. Its first clocked slot goes to the oldest run, and a second to the
youngest, which puts a deadline on all the runs in the free slot between them.

A *mark* is a key that says what the last step did to a slot. It appears in relations, but is no part of a
state.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from blackboard import Event, Store
from fsm.chart import STATE

ONE, MANY = 1, 2
"""How many runs a slot holds, unless it holds none."""

OWN = "~"
"""The prefix of every key that the prover makes up, so that none can clash with a plug-in's."""
LEFT, LABEL, _MARK = f"{OWN}left:", f"{OWN}label:", f"{OWN}mark:"
"""The prefixes of the clocks, of the simulator's notes of which slot each timer is in, and of the marks."""


class TimerSite(NamedTuple):
    name: str
    """It is empty for a delayed event, whose runs overlap. A named timer replaces any of the same name."""
    delay: int
    event: Event
    state: str = ""
    """The state that set a machine's timer, if the timers of the machine's states must be told apart."""


class TimerSlot:
    """A place for pending runs of one site. Its string attributes are the keys that the model keeps it in."""

    def __init__(self, site: TimerSite, number: int | str, *, clocked: bool) -> None:
        self.site = site
        self.number = number
        self.is_clocked = clocked
        self.pending = f"{OWN}pending:{number}"
        self.left = f"{LEFT}{number}"
        """Holds one more than the milliseconds left, or 0 while no run is pending."""
        self.paused = f"{OWN}paused:{number}"
        """True while its run is paused. A paused run does not count as pending."""
        self.frozen = f"{LEFT}frozen {number}"
        """For the clocks of a slot that can be paused: 1 while it is, and otherwise 0."""
        self.started = f"{_MARK}started {number}"
        """The mark that says that the step started a run."""
        self.fresh = f"{_MARK}fresh {number}"
        """The mark that says that the step started all the slot's runs, so that none can be due yet."""

    @property
    def can_hold_many(self) -> bool:
        return not (self.is_clocked or self.site.name)

    def order_key(self, peer: "TimerSlot") -> tuple[str, bool]:
        """The key that says which of two pending slots was set last, and whether true means this one."""
        first, second = sorted([self.pending, peer.pending])
        return f"{OWN}order:{first} {second}", first == self.pending


def is_mark(key: str) -> bool:
    return key.startswith(_MARK)


def named(name: str) -> str:
    """The name of the group of slots that `cancel(name)` empties. The next two name groups likewise."""
    return f"timers named {name}"


def sent_by(sender: str) -> str:
    return f"timers from {sender}"


def sent_to(address: str) -> str:
    return f"timers to {address}"


class Timers:
    def __init__(
        self, clocks: Mapping[TimerSite, int], pace: int, pausable: set[TimerSite], *, by_state: bool
    ) -> None:
        """`clocks` says how many clocked slots a site gets. `pace` is the least time between inputs.

        `pausable` collects the sites that are seen to be paused. The first model of a game has no clocks and
        reaches the most, so they are all known before any of them is clocked.
        """
        self.pausable = pausable
        self._clocks = clocks
        self._by_state = by_state
        self._by_site: dict[TimerSite, list[TimerSlot]] = {}
        self._by_group: defaultdict[str, list[TimerSlot]] = defaultdict(list)
        self.by_key: dict[str, TimerSlot] = {}
        self.by_paused_key: dict[str, TimerSlot] = {}
        self.clocked = [slot for site in clocks for slot in self.slots_of(site) if slot.is_clocked]
        self.cooldown = TimerSlot(TimerSite("cooldown", pace, Event("")), "cooldown", clocked=True)
        """Runs from each input until the pace allows the next. It is not one of the game's timers."""

    def __iter__(self) -> Iterator[TimerSlot]:
        return iter(list(self.by_key.values()))

    def site(self, name: str, delay: int, event: Event, store: Store) -> TimerSite:
        kind, _, owner = event.to.partition("/")
        # The timers of a nested state name it already. The others belong to the state at the top.
        is_by_state = self._by_state and kind == "machine" and "state" not in event.data
        configuration = (STATE.get(store, owner) or "") if is_by_state else ""
        return TimerSite(name, delay, event, configuration.partition(" ")[0])

    def slots_of(self, site: TimerSite) -> list[TimerSlot]:
        """Returns the site's slots, from the one for the oldest run to the one for the youngest."""
        if site not in self._by_site:
            clocks = self._clocks.get(site, 0)
            kinds = [True] * clocks + [False] if clocks < 2 else [True] * (clocks - 1) + [False, True]
            kinds = kinds[:1] if site.name else kinds  # A named timer has only one run at a time.
            self._by_site[site] = [self._add(site, clocked) for clocked in kinds]
        return self._by_site[site]

    def slot_for(
        self, site: TimerSite, is_pending: Callable[[TimerSlot], object]
    ) -> tuple[TimerSlot, TimerSlot | None]:
        """Returns the slot for a new run, and the slot to which the run that is in it must move, if any."""
        slots = self.slots_of(site)
        if len(slots) == 1:
            return slots[0], None
        free = next(slot for slot in slots if not slot.is_clocked)
        oldest, last = slots[: slots.index(free)], slots[-1]
        if is_pending(last):
            return last, None if last is free else free
        return next((slot for slot in oldest if not is_pending(slot)), last), None

    def group(self, name: str) -> list[TimerSlot]:
        return self._by_group.get(name, [])

    def rivals(self, slot: TimerSlot) -> list[TimerSlot]:
        """The other clocked slots that only `order_key` can order with this one, if they are due together.

        Otherwise the longer delay was set first. That does not follow if either can be paused.
        """
        return [
            other
            for other in self.clocked
            if other is not slot
            and (other.site.delay == slot.site.delay or not self.pausable.isdisjoint((other.site, slot.site)))
        ]

    def can_freeze(self, slot: TimerSlot) -> bool:
        return slot.is_clocked and slot.site in self.pausable

    @staticmethod
    def groups_of(site: TimerSite) -> list[str]:
        return [named(site.name), sent_by(site.event.sender), sent_to(site.event.to)]

    def _add(self, site: TimerSite, clocked: bool) -> TimerSlot:
        slot = TimerSlot(site, len(self.by_key), clocked=clocked)
        self.by_key[slot.pending] = self.by_paused_key[slot.paused] = slot
        for group in self.groups_of(site):
            self._by_group[group].append(slot)
        return slot
