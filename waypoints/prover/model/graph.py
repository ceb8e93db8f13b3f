"""Searches forwards for every reachable state of a game, and learns the edges as it comes to need them.

A free timer may fire at any rest, so the graph can hold more states than real play reaches, but never fewer.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache

from blackboard import Record, Value
from waypoints.core.inputs import Input
from waypoints.prover.model.bdd import Bdd, BddManager, Relation, Valuation
from waypoints.prover.model.branches import WrittenBranch
from waypoints.prover.model.cascades import Cascade, max_cost
from waypoints.prover.model.clocks import Clocks, add_clocks
from waypoints.prover.model.edges import Edge, EdgeGroup, Holding, Waiting
from waypoints.prover.model.frames import FAILED, Frame, frame_of, here_in, is_in_frame
from waypoints.prover.model.probe import ModelTask, Probe
from waypoints.prover.model.slicing import SlicedGame
from waypoints.prover.model.task_summaries import ModelChanged, NewBit, TaskSummaries, TaskSummary
from waypoints.prover.model.timers import MANY, ONE, OWN, Timers, TimerSite, TimerSlot, is_mark
from waypoints.prover.model.worklist import Level, Worklist

Region = dict[Frame, Bdd]
"""A set of states, as one BDD for each frame."""


class Graph:
    def __init__(
        self,
        sliced: SlicedGame,
        timers: Timers,
        starts: Sequence[Mapping[str, Value]],
        watch: Callable[[Record], object],
    ) -> None:
        """`starts` are stores at rest, with their timers in slots. This and `explore` may raise Imprecise."""
        self.sliced = sliced
        self.timers = timers
        roots = [self._abstract(start) for start in starts]
        base = {key: value for key, value in roots[0].items() if not key.startswith(OWN)}
        self.bdds = bdds = BddManager(base, sliced.budget)
        add_clocks(bdds, timers)
        self.clocks = Clocks(bdds, timers, timers.clocked)
        self.probe = Probe(sliced, timers, watch)
        self.summaries = TaskSummaries(sliced, self.probe, bdds, timers)
        self.reached: Region = {}
        self.real = self.reached
        """The states that are reached without holding a timer."""
        self._held: list[TimerSlot] = []
        self._running = self.clocks
        self._groups: defaultdict[Frame, dict[ModelTask, EdgeGroup]] = defaultdict(dict)
        self._actions: dict[Frame, list[Input]] = {}
        self._users: defaultdict[TaskSummary, set[EdgeGroup]] = defaultdict(set)
        self._beside: dict[Frame, str | None] = {}
        # Keys are ordered as they are found, so depth first keeps together those of each part of the map.
        self._worklist = Worklist[Frame](sliced.budget, depth_first=True)
        self._max_cost = max_cost(sliced.game)
        self.timers_started = cache(self._timers_started)
        self._add_starts(starts, roots)

    def explore(self, *, until_failure: bool = False) -> None:
        self.sliced.budget.begin(lambda: f"Exploring: {len(self.reached):,} places so far")
        for frame, level in self._worklist:
            before = None
            while before != self.reached[frame]:
                before = self.reached[frame]
                for edge in self._edges_to_try(frame, level):
                    self._add(edge.target, edge.image(self.reached[frame]))
            if until_failure and FAILED in self.reached:
                return

    def explore_holding(self, sites: Collection[TimerSite]) -> None:
        """Adds the states reachable if these timers were *held*, to fire when the player chose."""
        self._held = [slot for slot in self.timers.clocked if slot.site in sites]
        if self._held:
            running = (slot for slot in self.timers.clocked if slot not in self._held)
            self._running = Clocks(self.bdds, self.timers, running)
            self.real = dict(self.reached)
            self._worklist.extend(filter(here_in, self.reached))
            self.explore()

    def groups(self, frames: Iterable[Frame]) -> Iterator[EdgeGroup]:
        return (group for frame in frames for group in self._groups[frame].values())

    def branches_taken(self, group: EdgeGroup) -> list[tuple[WrittenBranch, Bdd]]:
        """The written branches that a group can take, in order, each with the states in which it may."""
        if not group.takes_branches:
            return []
        states = self.reached[group.source] & self._enabled(group)
        cascade = self._cascade(group.source)
        cascade.taken = []
        cascade.follow(group.source, group.task, states)
        return [(branch, sources & states) for branch, sources in cascade.taken]

    def _timers_started(self, group: EdgeGroup) -> dict[TimerSite, Bdd]:
        """Each timer that the group starts, with the states in which it does. Restarts do not count.

        The answer is cached, so it must not be asked for until the exploration is over.
        """
        bdds, timers = self.bdds, self.timers
        written = {key for edge in group for key in edge.marked.written}
        started = {}
        for site in dict.fromkeys(slot.site for slot in timers if slot.started in written):
            running = self.any_pending(slot for slot in timers.slots_of(site) if slot is not group.cause)
            marks = self.just_started(site)
            started[site] = bdds.any(edge.before_marked(marks) for edge in group) & ~running
        return started

    def just_started(self, site: TimerSite) -> Bdd:
        """The marks that a step leaves if it starts a run of this timer."""
        return self.bdds.any(self.bdds.equals(slot.started, True) for slot in self.timers.slots_of(site))

    def any_pending(self, slots: Iterable[TimerSlot]) -> Bdd:
        return self.bdds.any(map(self.pending, slots))

    def pending(self, slot: TimerSlot) -> Bdd:
        if slot is self.timers.cooldown:
            return ~self.bdds.equals(slot.left, 0)
        return ~self.bdds.equals(slot.pending, None)

    def count(self) -> int:
        """Counts the reachable states in which play is not over."""
        keys = frozenset(self._state_keys())
        return sum(self.bdds.count(states, keys) for frame, states in self.real.items() if here_in(frame))

    def point(self, store: Mapping[str, Value]) -> Valuation | None:
        return self.bdds.point(self.sliced.precision.reader(store))

    def fits(self, store: Mapping[str, Value], only: Collection[str] | None = None) -> bool:
        """Whether the model knows all the store's values, even for the keys that it takes to be constant."""
        value = self.sliced.precision.reader(store)
        keys = {*store, *self._keys} if only is None else only
        followed = (key for key in keys if not is_in_frame(key) and not self.sliced.ignores(key))
        return all(self.bdds.knows(key, value(key)) for key in followed)

    def keys_read(self) -> set[str]:
        """The keys that any task has been seen to read."""
        return {key for task in self.probe.tasks for key in task.reads}

    def singleton(self, store: Mapping[str, Value]) -> Bdd:
        """The set that holds only this store's state."""
        value = self.sliced.precision.reader(store)
        return self.bdds.holding((key, value(key)) for key in self._state_keys())

    def _state_keys(self) -> list[str]:
        return [key for key in self.bdds.keys if not is_mark(key) and self.clocks.is_part_of_a_state(key)]

    def _abstract(self, store: Mapping[str, Value]) -> dict[str, Value]:
        kept = (key for key in store if not is_in_frame(key) and not self.sliced.ignores(key))
        return {key: self.sliced.precision.abstract(key, store[key]) for key in kept}

    def _add_starts(self, starts: Sequence[Mapping[str, Value]], roots: list[dict[str, Value]]) -> None:
        self._keys = keys = dict.fromkeys(key for root in roots for key in root)
        for start, root in zip(starts, roots, strict=True):
            self.sliced.budget.check()
            self.probe.index_places(root)
            value = self.sliced.precision.reader(start)
            for key in keys:
                self.summaries.add_value(key, value(key))
        for key in keys:
            self.probe.store.add_key(key)
        for slot in self.timers.clocked:
            for peer in self.timers.rivals(slot):
                self.summaries.add_value(slot.order_key(peer)[0], True)
        for start in starts:
            self._add(frame_of(start), self.singleton(start))
        self.summaries.on_new_bit, self.summaries.on_stale = self._narrow, self._forget
        for frame in filter(here_in, self.reached):
            # This changes no state, but it shows which keys each `when` watches.
            self._follow(frame, self.probe.recheck_all, lambda frame=frame: self.reached[frame])  # type: ignore[misc]

    def _add(self, frame: Frame, states: Bdd) -> None:
        before = self.reached.get(frame, self.bdds.false)
        if (after := before | states) != before:
            # Once play is over, the rest of the state means nothing.
            self.reached[frame] = after if here_in(frame) else self.bdds.true
            self._worklist.extend(filter(here_in, [frame]))

    def _edges_to_try(self, frame: Frame, level: Level) -> Iterator[Edge]:
        if self.timers.clocked and level is Level.ACT:
            if self._held:
                yield Holding(self.bdds, frame, self._running, self._held)
            else:
                yield Waiting(self.bdds, frame, self.clocks)
        groups = self._groups[frame]
        for cause, task in self._causes(frame, level):
            if (group := groups.get(task)) is None:
                group = groups[task] = EdgeGroup(self.bdds, frame, cause, task)
            if group.covered != self.bdds.true and self.reached[frame] & ~group.covered != self.bdds.false:
                self._cover(group)
            yield from group

    def _causes(self, frame: Frame, level: Level) -> Iterator[tuple[Input | TimerSlot, ModelTask]]:
        probe = self.probe
        if level is Level.WALK:
            yield from ((move, probe.input(move)) for move in probe.moves_from(frame))
            return
        if frame not in self._actions:
            self._actions[frame] = probe.actions_at(frame)
        yield from ((action, probe.input(action)) for action in self._actions[frame])
        for slot in self.timers:
            for before, after in ((ONE, None), (MANY, ONE), (MANY, MANY)):
                if self.bdds.knows(slot.pending, before):
                    yield slot, probe.firing(slot, before, after)

    def _enabled(self, group: EdgeGroup) -> Bdd:
        """The states in which the clocks allow this input or timer to come next."""
        return self.clocks.goes_first(group.cause) if isinstance(group.cause, TimerSlot) else ~self.clocks.due

    def _cover(self, group: EdgeGroup) -> None:
        """Learns the group's edges from the reachable states that it does not cover yet."""
        frame, enabled = group.source, self._enabled(group)
        group.covered |= ~enabled
        cascade, ends = self._follow(
            frame, group.task, lambda: self.reached[frame] & enabled & ~group.covered
        )
        for target, (bdd, written) in ends:
            group.add(target, Relation(bdd & enabled, written))
            self._beside.setdefault(target, cascade.beside)
        group.covered |= ~cascade.unknown | ~enabled
        group.changed |= cascade.changed
        group.delays |= cascade.delays
        for summary in cascade.summaries:
            self._users[summary].add(group)
            group.is_random |= summary.is_random
            group.takes_branches |= bool(summary.paths)

    def _cascade(self, frame: Frame) -> Cascade:
        beside = self._beside.get(frame)
        return Cascade(self.bdds, self.summaries, self.probe.rest_hooks, beside, self._max_cost)

    def _follow(
        self, frame: Frame, task: ModelTask, states: Callable[[], Bdd]
    ) -> tuple[Cascade, list[tuple[Frame, Relation]]]:
        while True:
            cascade = self._cascade(frame)
            with suppress(ModelChanged):
                return cascade, cascade.follow(frame, task, states())

    def _narrow(self, new_bit: NewBit, summaries: set[TaskSummary]) -> None:
        for region in (self.reached, self.real) if self._held else (self.reached,):
            for frame in filter(here_in, region):
                region[frame] = new_bit.narrow(region[frame])
        for group in {group for summary in summaries for group in self._users.get(summary, ())}:
            group.narrow(new_bit)

    def _forget(self, newly_watched: set[str] | None) -> None:
        """Drops the edges that change these keys, since they were learned without waking the new watcher."""
        for frame, groups in self._groups.items():
            for group in groups.values():
                if newly_watched is None or not newly_watched.isdisjoint(group.changed):
                    group.forget()
                    self._worklist.extend([frame])
