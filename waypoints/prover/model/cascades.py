"""Follows one input or timer until the engine is at rest, for a whole set of states at once.

This is symbolic execution. The engine's own `Agenda` says which task comes next. Where a task does different
things in different states, the set splits into *flows*, each with a copy of the agenda. Flows that have the
same work left are merged again, so independent listeners add to the cost instead of multiplying it.
"""

import heapq
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import NamedTuple

from blackboard.agenda import Agenda
from blackboard.board import DELIVERIES
from waypoints.core.progress import ENDING
from waypoints.features.game import Game
from waypoints.features.movement.agent import MAX_CHAINED_MOVES
from waypoints.prover.model.bdd import Bdd, BddManager, Copy, Keys, OutOfMemory, Relation
from waypoints.prover.model.branches import WrittenBranch
from waypoints.prover.model.frames import FAILED, UNBOUNDED, Frame, ended
from waypoints.prover.model.instrumentation import folders_of
from waypoints.prover.model.probe import ModelTask, Outcome, Result
from waypoints.prover.model.task_summaries import TaskSummaries, TaskSummary, Using
from waypoints.prover.model.timers import TimerSite

_FEW_CASES = 12
_MAX_FLOWS = 50_000
_MAX_SETS_OF_DELAYS = 32

Delays = frozenset[frozenset[tuple[TimerSite, int]]]
"""For each way that a cascade can go, how many runs of each delay it starts."""


def max_cost(game: Game) -> int:
    """A cascade that costs less meets none of the engine's limits. Any other counts as a failure."""
    return DELIVERIES // 10 + 3 * (len(game.objects) + len(game.machines) + len(game.triggers))


class _Work(NamedTuple):
    """What a flow has left to do. Flows with equal work are merged.

    The marked watchers are not part of it, since to recheck one watcher too many changes nothing.
    """

    frame: Frame
    lane: tuple[TimerSite, ...] = ()
    """The delays started by tasks with many cases. Merging such flows would make each list all the delays."""
    tasks: tuple[ModelTask, ...] = ()
    events: tuple[ModelTask, ...] = ()
    hooks_left: Sequence[ModelTask] | None = None


@dataclass(slots=True)
class _Flow:
    states: Bdd
    """The current states of the flow that come from reachable ones."""
    relation: Bdd
    """Relates any starting state to the current one. The `written` keys' old values are in Copy.BEFORE."""
    agenda: Agenda[ModelTask]
    written: Keys = frozenset()
    round: int = 0
    cost: int = 0
    delays: Delays = frozenset([frozenset()])


class Cascade:
    def __init__(
        self,
        bdds: BddManager,
        summaries: TaskSummaries,
        rest_hooks: Sequence[ModelTask],
        beside: str | None,
        limit: int,
        using: Using,
    ) -> None:
        self._using = using
        self._max_cost = limit
        self._bdds = bdds
        self._summaries = summaries
        self._new_agenda = partial(Agenda[ModelTask], rest_hooks)
        self._flows: dict[_Work, _Flow] = {}
        self._worklist: list[tuple[tuple[object, ...], int, _Work]] = []
        self._serials = count()
        self._ends: dict[tuple[Frame, tuple[TimerSite, ...]], _Flow] = {}
        self.beside = beside
        """The last anchor key that the cascade read. New keys go next to it in the variable order."""
        self.unknown = bdds.false
        """The starting states that were not followed to the end. None of those asked for is among them."""
        self.summaries: set[TaskSummary] = set()
        self.changed: set[str] = set()
        self.delays: Delays = frozenset()
        self.taken: list[tuple[WrittenBranch, Bdd]] | None = None
        """If it is a list, it gets each written branch, in order, with the starting states that take it."""

    def follow(self, frame: Frame, first: ModelTask, states: Bdd) -> list[tuple[Frame, Relation]]:
        """Returns each frame that the cascade can end in, with its relation. May raise ModelChanged."""
        flow = _Flow(states, self._bdds.true, self._new_agenda())
        flow.agenda.add_tasks([first])
        self._add(_work(frame, (), flow.agenda), flow)
        while self._worklist:
            work = heapq.heappop(self._worklist)[2]
            self._step(work, self._flows.pop(work))
        return [(target, self._net_relation(flow)) for (target, _), flow in self._ends.items()]

    def _step(self, work: _Work, flow: _Flow) -> None:
        flow.round += not (flow.agenda.tasks or flow.agenda.marked)
        if flow.cost > self._max_cost:
            self._end(FAILED, flow)
        elif task := flow.agenda.pop():
            self._run(task, work, flow)
        else:
            ending = dict(work.frame).get(ENDING.key())
            self._end(ended(ending) if ending else work.frame, flow, None if ending else work.lane)

    def _run(self, task: ModelTask, left: _Work, flow: _Flow) -> None:
        bdds = self._bdds
        summary = self._summaries.summary(task, left.frame, flow.states, self.beside, self._using)
        self.summaries.add(summary)
        self.beside = summary.last_read or self.beside
        if summary.covered != bdds.true:
            self.unknown |= self._sources(flow.relation & ~summary.covered, flow.written)
        if self.taken is not None:
            for path, states in summary.paths.items():
                if states & flow.states != bdds.false:
                    sources = self._sources(flow.relation & states, flow.written)
                    self.taken += ((branch, sources) for branch in path)
        onward: dict[tuple[_Work, bool], _Flow] = {}
        for (outcome, written), bdd in summary.cases.items():
            if outcome.result is not Result.REFUSED:
                work, after = self._apply(left, flow, outcome, Relation(bdd, written))
                if len(summary.cases) > _FEW_CASES and outcome.delays:
                    work = work._replace(lane=work.lane + outcome.delays)
                # Flows in which a watcher marked a watcher stay apart, or one that can mark itself would be
                # rechecked for ever.
                kind = work, task.order is not None and after.agenda.marked != flow.agenda.marked
                onward[kind] = self._merged(onward[kind], after) if kind in onward else after
        for (work, _), after in onward.items():
            # Following only what some reachable state does keeps impossible cascades out.
            if after.states == bdds.false:
                self.unknown |= self._sources(after.relation, after.written)
            elif work.frame in (FAILED, UNBOUNDED):
                self._end(work.frame, after)
            else:
                self._add(work, after)

    def _apply(self, left: _Work, flow: _Flow, outcome: Outcome, relation: Relation) -> tuple[_Work, _Flow]:
        bdds, written = self._bdds, relation.written
        agenda, cost = flow.agenda.copy(), flow.cost + outcome.cost
        after = _Flow(flow.states, flow.relation, agenda, flow.written, flow.round, cost, flow.delays)
        if outcome.delays:
            started = Counter(outcome.delays)
            after.delays = frozenset(frozenset((Counter(dict(old)) + started).items()) for old in flow.delays)
        if written or relation.bdd != bdds.true:
            after.states = bdds.image(flow.states, relation)
            after.relation = bdds.image(self._also_writing(flow, written), relation)
            after.written |= written
        if outcome.result in (Result.FAILED, Result.UNBOUNDED):
            return _Work(FAILED if outcome.result is Result.FAILED else UNBOUNDED), after
        frame, changed = left.frame, set(written)
        if outcome.frame is not None:
            changed.update(key for key, _ in frame ^ outcome.frame)
            frame = outcome.frame
            after.cost += self._max_cost // (3 * MAX_CHAINED_MOVES) + 1
        if outcome.result is Result.HALTED:
            return _Work(frame), replace(after, agenda=self._new_agenda())
        changed.update(*map(folders_of, list(changed)))
        self.changed |= changed
        watchers = self._summaries.watchers
        woken = outcome.marked_watchers.union(*(watchers[key] for key in changed if key in watchers))
        _marking(agenda, woken)
        agenda.add_tasks(outcome.tasks)
        agenda.events += outcome.events
        if outcome.frame is not None:
            # Each stage of a move sends events, so the hooks start again even if nobody hears those events.
            agenda.hooks_left = None
        return _work(frame, left.lane, agenda), after

    def _add(self, work: _Work, flow: _Flow) -> None:
        if work in self._flows:
            self._flows[work] = self._merged(self._flows[work], flow)
            return
        if len(self._flows) > _MAX_FLOWS:
            raise OutOfMemory
        self._flows[work] = flow
        # The flow that is furthest behind goes first, so that it can catch up with the others and merge.
        next_watcher = min(flow.agenda.marked, default=(float("inf"),))
        progress = flow.round, -len(work.tasks), next_watcher
        heapq.heappush(self._worklist, (progress, next(self._serials), work))

    def _end(self, target: Frame, flow: _Flow, lane: tuple[TimerSite, ...] | None = None) -> None:
        """Records a flow that has come to rest. A `lane` of None means that play is over."""
        if lane is None:
            flow = _Flow(flow.states, self._sources(flow.relation, flow.written), flow.agenda)
        self.delays = self.delays | flow.delays if lane else _either(self.delays, flow.delays)
        end = target, lane or ()
        self._ends[end] = self._merged(self._ends[end], flow) if end in self._ends else flow

    def _merged(self, one: _Flow, other: _Flow) -> _Flow:
        written = one.written | other.written
        return _Flow(
            one.states | other.states,
            self._also_writing(one, written) | self._also_writing(other, written),
            _marking(one.agenda, other.agenda.marked.values()),
            written,
            max(one.round, other.round),
            max(one.cost, other.cost),
            _either(one.delays, other.delays),
        )

    def _also_writing(self, flow: _Flow, keys: Keys) -> Bdd:
        """The flow's relation, saying also that those of the keys that it has not written are unchanged."""
        return flow.relation & self._bdds.same(keys - flow.written, Copy.BEFORE, Copy.NOW)

    def _sources(self, relation: Bdd, written: Keys) -> Bdd:
        """The starting states from which a flow's relation leads anywhere."""
        return self._bdds.rename(self._bdds.forget(relation, written), written, Copy.BEFORE, Copy.NOW)

    def _net_relation(self, flow: _Flow) -> Relation:
        """Turns a finished flow's relation from BEFORE and NOW into one from NOW and NEXT."""
        rename, written = self._bdds.rename, flow.written
        bdd = rename(rename(flow.relation, written, Copy.NOW, Copy.NEXT), written, Copy.BEFORE, Copy.NOW)
        return Relation(bdd & ~self.unknown, written)


def _work(frame: Frame, lane: tuple[TimerSite, ...], agenda: Agenda[ModelTask]) -> _Work:
    return _Work(frame, lane, tuple(agenda.tasks), tuple(agenda.events), agenda.hooks_left)


def _marking(agenda: Agenda[ModelTask], watchers: Iterable[ModelTask]) -> Agenda[ModelTask]:
    for watcher in watchers:
        assert watcher.order is not None
        agenda.mark(watcher.order, watcher)
    return agenda


def _either(one: Delays, other: Delays) -> Delays:
    """Unites two sets of delay counts. If there are too many, one with the largest of each replaces them."""
    if len(both := one | other) <= _MAX_SETS_OF_DELAYS:
        return both
    largest = Counter[TimerSite]()
    for delays in both:
        largest |= Counter(dict(delays))
    return frozenset([frozenset(largest.items())])
