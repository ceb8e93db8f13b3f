"""Every state that a game can reach, and the steps between them, learned as the search comes to need them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache

from blackboard import Record, Value
from waypoints.core.inputs import Input
from waypoints.prover.model.bdd import Bdd, BddSpace, Relation, Valuation
from waypoints.prover.model.branches import WrittenBranch
from waypoints.prover.model.cascades import Cascade, most_cost
from waypoints.prover.model.clocks import Clocks, add_clocks
from waypoints.prover.model.edges import Edge, EdgeGroup, Holding, Waiting
from waypoints.prover.model.frames import FAILED, Frame, frame_of, here_in, is_in_frame
from waypoints.prover.model.probe import Probe, Unit
from waypoints.prover.model.rules import Growth, Regrown, Rules, RuleTable
from waypoints.prover.model.slicing import SlicedGame
from waypoints.prover.model.timers import LEFT, MANY, ONE, OWN, Timers, TimerSite, TimerSlot, is_mark
from waypoints.prover.model.worklist import Level, Worklist

Region = dict[Frame, Bdd]
"""A set of states."""


class Graph:
    """Free timers may fire at any rest, so it can hold more states than play reaches, but never fewer."""

    def __init__(
        self,
        subject: SlicedGame,
        timers: Timers,
        starts: Sequence[Mapping[str, Value]],
        watch: Callable[[Record], object],
    ) -> None:
        """`starts` are stores at rest, with their timers in slots. May raise Imprecise, as `explore` may."""
        self.subject = subject
        self.timers = timers
        roots = [self._abstract(start) for start in starts]
        base = {key: value for key, value in roots[0].items() if not key.startswith(OWN)}
        self.space = space = BddSpace(base, subject.budget)
        add_clocks(space, timers)
        self.clocks = Clocks(space, timers, timers.clocked)
        self.probe = Probe(subject, timers, watch)
        self.rules = Rules(subject, self.probe, space, timers)
        self.reached: Region = {}
        self.real = self.reached
        """Those that are reached without holding a timer."""
        self._held: list[TimerSlot] = []
        self._running = self.clocks
        self._groups: defaultdict[Frame, dict[Unit, EdgeGroup]] = defaultdict(dict)
        self._actions: dict[Frame, list[Input]] = {}
        self._users: defaultdict[RuleTable, set[EdgeGroup]] = defaultdict(set)
        self._beside: dict[Frame, str | None] = {}
        # Keys are ordered as they are found, and so each part of the map keeps its own together.
        self._worklist = Worklist[Frame](subject.budget, depth_first=True)
        self._max_cost = most_cost(subject.game)
        self.timers_started = cache(self._timers_started)
        self._plant(starts, roots)

    def explore(self, *, until_failure: bool = False) -> None:
        self.subject.budget.begin(lambda: f"Exploring: {len(self.reached):,} places so far")
        for frame, level in self._worklist:
            before = None
            while before != self.reached[frame]:
                before = self.reached[frame]
                for edge in self._edges_to_try(frame, level):
                    self._add(edge.target, edge.image(self.reached[frame]))
            if until_failure and FAILED in self.reached:
                return

    def explore_holding(self, sites: Collection[TimerSite]) -> None:
        """Adds what could be reached if these timers fired only when the player liked, as free ones may."""
        self._held = [slot for slot in self.timers.clocked if slot.site in sites]
        if self._held:
            running = (slot for slot in self.timers.clocked if slot not in self._held)
            self._running = Clocks(self.space, self.timers, running)
            self.real = dict(self.reached)
            self._worklist.extend(filter(here_in, self.reached))
            self.explore()

    def groups(self, frames: Iterable[Frame]) -> Iterator[EdgeGroup]:
        return (group for frame in frames for group in self._groups[frame].values())

    def branches_taken(self, group: EdgeGroup) -> list[tuple[WrittenBranch, Bdd]]:
        """In the order that they run, each with the states in which it may be taken."""
        if not group.takes_branches:
            return []
        states = self.reached[group.source] & self._gate(group)
        cascade = self._cascade(group.source)
        cascade.taken = []
        cascade.follow(group.source, group.unit, states)
        return [(branch, sources & states) for branch, sources in cascade.taken]

    def _timers_started(self, group: EdgeGroup) -> dict[TimerSite, Bdd]:
        """Each timer that the group starts, with the states in which it does. Restarts do not count.

        The answer is cached, so it must not be asked for until the exploration is over.
        """
        space, timers = self.space, self.timers
        written = {key for edge in group for key in edge.marked.written}
        started = {}
        for site in dict.fromkeys(slot.site for slot in timers if slot.started in written):
            running = self.any_pending(slot for slot in timers.slots_of(site) if slot is not group.cause)
            marks = self.just_started(site)
            started[site] = space.any(edge.before_marked(marks) for edge in group) & ~running
        return started

    def just_started(self, site: TimerSite) -> Bdd:
        """The marks that a step leaves if it starts a run of this timer."""
        return self.space.any(self.space.equals(slot.started, True) for slot in self.timers.slots_of(site))

    def any_pending(self, slots: Iterable[TimerSlot]) -> Bdd:
        return self.space.any(map(self.pending, slots))

    def pending(self, slot: TimerSlot) -> Bdd:
        if slot is self.timers.cooldown:
            return ~self.space.equals(slot.left, 0)
        return ~self.space.equals(slot.pending, None)

    def count(self) -> int:
        """Of the states in play."""
        keys = frozenset(self._state_keys())
        return sum(self.space.count(states, keys) for frame, states in self.real.items() if here_in(frame))

    def point(self, store: Mapping[str, Value]) -> Valuation | None:
        return self.space.point(self._look_up(store))

    def fits(self, store: Mapping[str, Value], only: Collection[str] | None = None) -> bool:
        """Whether the model knows every value in it, even of the keys that it takes to be constant."""
        value = self._look_up(store)
        keys = {*store, *self._keys} if only is None else only
        followed = (key for key in keys if not is_in_frame(key) and not self.subject.ignores(key))
        return all(self.space.knows(key, value(key)) for key in followed)

    def keys_read(self) -> set[str]:
        """Those that any rule has been seen to read."""
        return {key for unit in self.probe.units for key in unit.reads}

    def singleton(self, store: Mapping[str, Value]) -> Bdd:
        value = self._look_up(store)
        return self.space.holding((key, value(key)) for key in self._state_keys())

    def _state_keys(self) -> list[str]:
        return [key for key in self.space.keys if not is_mark(key) and self.clocks.is_part_of_a_state(key)]

    def _look_up(self, store: Mapping[str, Value]) -> Callable[[str], Value]:
        abstract = self.subject.precision.abstract
        return lambda key: abstract(key, store.get(key, 0 if key.startswith(LEFT) else None))

    def _abstract(self, store: Mapping[str, Value]) -> dict[str, Value]:
        kept = (key for key in store if not is_in_frame(key) and not self.subject.ignores(key))
        return {key: self.subject.precision.abstract(key, store[key]) for key in kept}

    def _plant(self, starts: Sequence[Mapping[str, Value]], roots: list[dict[str, Value]]) -> None:
        self._keys = keys = dict.fromkeys(key for root in roots for key in root)
        for start, root in zip(starts, roots, strict=True):
            self.subject.budget.check()
            self.probe.index_places(root)
            value = self._look_up(start)
            for key in keys:
                self.rules.admit(key, value(key))
        for key in keys:
            self.probe.store.learn_of(key)
        for slot in self.timers.clocked:
            for rival in self.timers.rivals(slot):
                self.rules.admit(slot.order_key(rival)[0], True)
        for start in starts:
            self._add(frame_of(start), self.singleton(start))
        self.rules.on_growth, self.rules.on_stale = self._narrow, self._forget
        for frame in filter(here_in, self.reached):
            # Nothing happens, but it shows what each `when` reads.
            self._follow(frame, self.probe.recheck_all, lambda frame=frame: self.reached[frame])  # type: ignore[misc]

    def _add(self, frame: Frame, states: Bdd) -> None:
        before = self.reached.get(frame, self.space.false)
        if (after := before | states) != before:
            # Once play is over, the rest of the state means nothing.
            self.reached[frame] = after if here_in(frame) else self.space.true
            self._worklist.extend(filter(here_in, [frame]))

    def _edges_to_try(self, frame: Frame, level: Level) -> Iterator[Edge]:
        if self.timers.clocked and level is Level.ACT:
            if self._held:
                yield Holding(self.space, frame, self._running, self._held)
            else:
                yield Waiting(self.space, frame, self.clocks)
        groups = self._groups[frame]
        for cause, unit in self._causes(frame, level):
            if (group := groups.get(unit)) is None:
                group = groups[unit] = EdgeGroup(self.space, frame, cause, unit)
            if group.covered != self.space.true and self.reached[frame] & ~group.covered != self.space.false:
                self._cover(group)
            yield from group

    def _causes(self, frame: Frame, level: Level) -> Iterator[tuple[Input | TimerSlot, Unit]]:
        probe = self.probe
        if level is Level.WALK:
            yield from ((move, probe.input(move)) for move in probe.moves_from(frame))
            return
        if frame not in self._actions:
            self._actions[frame] = probe.actions_at(frame)
        yield from ((action, probe.input(action)) for action in self._actions[frame])
        for slot in self.timers:
            for before, after in ((ONE, None), (MANY, ONE), (MANY, MANY)):
                if self.space.knows(slot.pending, before):
                    yield slot, probe.firing(slot, before, after)

    def _gate(self, group: EdgeGroup) -> Bdd:
        return self.clocks.goes_first(group.cause) if isinstance(group.cause, TimerSlot) else ~self.clocks.due

    def _cover(self, group: EdgeGroup) -> None:
        frame, gate = group.source, self._gate(group)
        group.covered |= ~gate
        cascade, ends = self._follow(frame, group.unit, lambda: self.reached[frame] & gate & ~group.covered)
        for target, (bdd, written) in ends:
            group.add(target, Relation(bdd & gate, written))
            self._beside.setdefault(target, cascade.beside)
        group.covered |= ~cascade.unknown | ~gate
        group.changed |= cascade.changed
        group.delays |= cascade.delays
        for table in cascade.tables:
            self._users[table].add(group)
            group.is_random |= table.is_random
            group.takes_branches |= bool(table.paths)

    def _cascade(self, frame: Frame) -> Cascade:
        return Cascade(self.space, self.rules, self.probe.rest_hooks, self._beside.get(frame), self._max_cost)

    def _follow(
        self, frame: Frame, unit: Unit, states: Callable[[], Bdd]
    ) -> tuple[Cascade, list[tuple[Frame, Relation]]]:
        while True:
            cascade = self._cascade(frame)
            with suppress(Regrown):
                return cascade, cascade.follow(frame, unit, states())

    def _narrow(self, growth: Growth, tables: set[RuleTable]) -> None:
        for region in (self.reached, self.real) if self._held else (self.reached,):
            for frame in filter(here_in, region):
                region[frame] = growth.narrow(region[frame])
        for group in {group for table in tables for group in self._users.get(table, ())}:
            group.narrow(growth)

    def _forget(self, newly_watched: set[str] | None) -> None:
        """A way that changes one of these keys does not yet wake its new watcher."""
        for frame, groups in self._groups.items():
            for group in groups.values():
                if newly_watched is None or not newly_watched.isdisjoint(group.changed):
                    group.forget()
                    self._worklist.extend([frame])
