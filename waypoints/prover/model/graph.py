"""Searches forwards for every reachable state of a game, and learns the edges as it comes to need them.

A free timer may fire at any rest, so the graph can hold more states than real play reaches, but never fewer.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial

from blackboard import Record, Value
from waypoints.core.inputs import Input
from waypoints.prover.model.bdd import Bdd, Relation
from waypoints.prover.model.branches import WrittenBranch
from waypoints.prover.model.cascades import Cascade, max_cost
from waypoints.prover.model.clocks import Clocks
from waypoints.prover.model.edges import Edge, EdgeGroup, Holding, Waiting
from waypoints.prover.model.frames import FAILED, Frame, frame_of, here_in
from waypoints.prover.model.leftover_timers import LeftoverTimers
from waypoints.prover.model.probe import ModelTask, Probe
from waypoints.prover.model.slicing import SlicedGame
from waypoints.prover.model.state_space import StateSpace
from waypoints.prover.model.task_summaries import ModelChanged, NewBit, TaskSummaries, TaskSummary, Using
from waypoints.prover.model.timers import MANY, ONE, Timers, TimerSite, TimerSlot
from waypoints.prover.model.worklist import Level, Worklist


class Graph(StateSpace):
    def __init__(
        self,
        sliced: SlicedGame,
        timers: Timers,
        starts: Sequence[Mapping[str, Value]],
        watch: Callable[[Record], object],
    ) -> None:
        """`starts` are stores at rest, with their timers in slots. This and `explore` may raise Imprecise."""
        super().__init__(sliced, timers, starts)
        self.probe = Probe(sliced, timers, watch)
        self.summaries = TaskSummaries(sliced, self.probe, self.bdds, timers)
        self._leftovers = LeftoverTimers(timers)
        self._ways_in = defaultdict[str, dict[Frame, None]](dict)
        """The frames of other chapters from which a step leads into each."""
        self._held: list[TimerSlot] = []
        self._running = self.clocks
        self._groups: defaultdict[Frame, dict[ModelTask, EdgeGroup]] = defaultdict(dict)
        self._actions: dict[Frame, list[Input]] = {}
        self._users: defaultdict[TaskSummary, set[EdgeGroup]] = defaultdict(set)
        self._beside: dict[Frame, str | None] = {}
        # Keys are ordered as they are found, so depth first keeps together those of each part of the map.
        self._worklist = Worklist(sliced.budget, self.scopes.stage, depth_first=True)
        self._max_cost = max_cost(sliced.game)
        self.branches_taken = cache(self._branches_taken)
        self.timers_started = cache(self._timers_started)
        sliced.keys_by_chapter.clear()
        self._add_starts()

    def explore(self, *, until_failure: bool = False) -> None:
        self.sliced.budget.begin(lambda: f"Exploring: {len(self.reached):,} places so far")
        while self._worklist and not (until_failure and FAILED in self.reached):
            for frame, level in self._worklist:
                self._explore_from(frame, level)
                if until_failure and FAILED in self.reached:
                    break
            # The scopes may have grown since a step between chapters was last taken.
            size = None
            while size != (size := self.scopes.size):
                for edge in [edge for group in self.groups(self.reached) for edge in group]:
                    self._fit_to_scopes(edge)
        if not self._worklist:
            for frame in [frame for frame, states in self.reached.items() if states == self.bdds.false]:
                del self.reached[frame]  # Only holding a timer reached it, before `_explore_again`.

    def _explore_from(self, frame: Frame, level: Level) -> None:
        before = None
        while before != (before := self.reached[frame]):
            for edge in self._edges_to_try(frame, level):
                self._fit_to_scopes(edge)
                self._add(edge.target, edge.image(self.reached[frame]))

    def explore_holding(self, sites: Collection[TimerSite]) -> None:
        """Adds the states reachable if these timers were *held*, to fire when the player chose."""
        if not (held := [slot for slot in self.timers.clocked if slot.site in sites]):
            return
        self._running = Clocks(self.bdds, self.timers, (it for it in self.timers.clocked if it not in held))
        while not self._held:  # `_explore_again` gives up holding, since the real states come first.
            self._held, self.real = held, dict(self.reached)
            self._worklist.extend(filter(here_in, self.reached))
            self.explore()

    def groups(self, frames: Iterable[Frame]) -> Iterator[EdgeGroup]:
        return (group for frame in frames for group in self._groups[frame].values())

    def _branches_taken(self, group: EdgeGroup) -> list[tuple[WrittenBranch, Bdd]]:
        """The written branches that a group can take, in order, each with the states in which it may."""
        if not group.takes_branches:
            return []
        states = self.reached[group.source] & self._enabled(group)
        cascade = self._cascade(group.source, lambda _: False)  # It learns nothing that is new.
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
            running = self.any_pending(
                (it for it in timers.slots_of(site) if it is not group.cause), group.source
            )
            marks, keys = self.just_started(site), frozenset(it.started for it in timers.slots_of(site))
            started[site] = bdds.any(edge.before_marked(marks, keys) for edge in group) & ~running
        return started

    def keys_read(self) -> set[str]:
        """The keys that any task has been seen to read."""
        return {key for task in self.probe.tasks for key in task.reads}

    def _add_starts(self) -> None:
        starts, keys = self._starts, self._keys
        for start, root in zip(starts, self._roots, strict=True):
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
            self.scopes.use(frame_of(start), {*self.bdds.keys})
        self._add_start_states()
        self.scopes.on_added, self.scopes.on_restored = self._hold_at_base, self._restore_key
        self.summaries.on_new_bit, self.summaries.on_stale = self._narrow, self._forget
        for frame in filter(here_in, self.reached):
            # This changes no state, but it shows which keys each `when` watches.
            self._follow(frame, self.probe.recheck_all, partial(self.reached.__getitem__, frame))

    def _add_start_states(self) -> None:
        for start in self._starts:
            self._add(frame_of(start), self.singleton(start))

    def _add(self, frame: Frame, states: Bdd) -> None:
        before = self.reached.get(frame, self.bdds.false)
        if (after := before | states) != before:
            if here_in(frame):
                self._frames[self.scopes.chapter_of(frame)][frame] = None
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
        for slot in self._timers_in(frame):
            if self.reached[frame] & self.pending(slot) == self.bdds.false:
                continue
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
        group.is_approximate |= any(summary.is_approximate for summary in cascade.summaries)
        for target, (bdd, written) in ends:
            group.add(target, Relation(bdd & enabled, written))
            self._beside.setdefault(target, cascade.beside)
            if here_in(target) and (chapter := self.scopes.chapter_of(target)) != self.scopes.chapter_of(
                frame
            ):
                self.scopes.link(frame, target)
                self._ways_in[chapter][frame] = None
        group.covered |= ~cascade.unknown | ~enabled
        group.changed |= cascade.changed
        group.delays |= cascade.delays
        self._leftovers.note(group, (it for it in cascade.summaries if it.task not in self.probe.rest_hooks))
        for summary in cascade.summaries:
            self._users[summary].add(group)
            group.is_random |= summary.is_random
            group.takes_branches |= bool(summary.paths)

    def _cascade(self, frame: Frame, using: Using) -> Cascade:
        beside = self._beside.get(frame)
        return Cascade(self.bdds, self.summaries, self.probe.rest_hooks, beside, self._max_cost, using)

    def _follow(
        self, frame: Frame, task: ModelTask, states: Callable[[], Bdd]
    ) -> tuple[Cascade, list[tuple[Frame, Relation]]]:
        while True:
            cascade = self._cascade(frame, partial(self.scopes.use, frame))
            with suppress(ModelChanged):
                return cascade, cascade.follow(frame, task, states())

    def _narrow(self, new_bit: NewBit, summaries: set[TaskSummary]) -> None:
        key = new_bit.key
        self._keep_only(self.scopes.chapters_with(key), new_bit.clear_now)
        for group in {group for summary in summaries for group in self._users.get(summary, ())}:
            group.narrow(new_bit)
            self.scopes.use(group.source, {key}, never_changed=len(self.bdds.values(key)) == 2)

    def _hold_at_base(self, chapter: str, key: str) -> None:
        self.sliced.keys_by_chapter[chapter] += 1
        self._keep_only([chapter], self.bdds.at_their_base([key]))

    def _keep_only(self, chapters: Collection[str], states: Bdd) -> None:
        for region in (self.reached, self.real) if self._held else (self.reached,):
            for frame in (frame for chapter in chapters for frame in self._frames.get(chapter, ())):
                if frame in region:
                    region[frame] &= states

    def _restore_key(self, chapters: list[str], key: str) -> None:
        if len(chapters) == 1 and (only := self._value_on_entering(chapters[0], key)) is not None:
            self._keep_only(chapters, only)
            self._revisit_the_ways_into(chapters[0])
        else:
            self._explore_again(chapters)

    def _value_on_entering(self, chapter: str, key: str) -> Bdd | None:
        """The set in which the key has the one value that it has in every state that enters, if it has."""
        bdds, scopes = self.bdds, self.scopes
        if any(scopes.chapter_of(frame_of(start)) == chapter for start in self._starts):
            return None
        entering = []
        for group in self.groups(self._ways_in[chapter]):
            states = self.reached.get(group.source, bdds.false)
            if key not in scopes.keys(group.source):
                states &= bdds.at_their_base([key])
            inward = (edge for edge in group if scopes.chapter_of(edge.target) == chapter)
            entering += [bdds.image(states, edge.learned) for edge in inward]
        if (states := bdds.any(entering)) == bdds.false:
            return None
        only = bdds.equals(key, bdds.pick(states)(key))
        return only if states & ~only == bdds.false else None

    def _revisit_the_ways_into(self, chapter: str) -> None:
        self._worklist.extend(frame for frame in self._ways_in[chapter] if frame in self.reached)

    def _explore_again(self, chapters: Collection[str]) -> None:
        """Forgets which states these chapters and the later ones reach. Their edges are kept."""
        if self._held:
            chapters = list(self._frames)
            self.reached.update(dict.fromkeys(self.reached, self.bdds.false))
            self._held, self.real = [], self.reached
        for chapter in sorted(self.scopes.with_later_chapters(chapters)):
            self.reached.update(dict.fromkeys(self._frames.get(chapter, ()), self.bdds.false))
            self._revisit_the_ways_into(chapter)
        self._add_start_states()

    def _fit_to_scopes(self, edge: Edge) -> None:
        source, target = self.scopes.keys(edge.source), self.scopes.keys(edge.target)
        if source is not target and here_in(edge.target):
            for slot in self._timers_in(edge.source):
                if slot.pending not in target and self._leftovers.can_matter(
                    slot, target | edge.learned.written
                ):
                    after = self.bdds.image(self.reached[edge.source], edge.learned)
                    if after & self.pending(slot) != self.bdds.false:
                        self.scopes.use(edge.target, {slot.pending})
            edge.change_scope(frozenset(source - target), frozenset(target - source))

    def _forget(self, newly_watched: set[str] | None) -> None:
        """Drops the edges that change these keys, since they were learned without waking the new watcher."""
        for frame, groups in self._groups.items():
            for group in groups.values():
                if newly_watched is None or not newly_watched.isdisjoint(group.changed):
                    group.forget()
                    self._worklist.extend([frame])
