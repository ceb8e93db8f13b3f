"""Follows one input or timer to rest, for a whole set of states at once.

The engine's own `Agenda` says which task comes next. Where a task does different things in different
states, the set splits into *flows*, each with a copy of the agenda. Flows that are left with the same
work are merged again, so independent listeners add to the cost and do not multiply it.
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
from waypoints.core.position import ENDING
from waypoints.features.game import Game
from waypoints.features.movement.agent import MAX_CHAINED_MOVES
from waypoints.prover.model.bdd import Bdd, BddSpace, Copy, Keys, OutOfMemory, Relation
from waypoints.prover.model.branches import WrittenBranch
from waypoints.prover.model.frames import BEYOND, FAILED, Frame, ended
from waypoints.prover.model.instrumentation import folders_of
from waypoints.prover.model.probe import Result, Sequel, Unit
from waypoints.prover.model.rules import Rules, RuleTable
from waypoints.prover.model.timers import TimerSite

_FEW_BRANCHES = 12
_MAX_FLOWS = 50_000
_MAX_SETS_OF_DELAYS = 32

Delays = frozenset[frozenset[tuple[TimerSite, int]]]
"""For each way that a cascade can go, how many runs of each delay it starts."""


def most_cost(game: Game) -> int:
    """A cascade that costs less meets none of the engine's limits. A dearer one counts as a failure."""
    return DELIVERIES // 10 + 3 * (len(game.objects) + len(game.machines) + len(game.triggers))


class _Work(NamedTuple):
    """Flows that agree on all this are merged. Marked watchers are not in it: one too many does nothing."""

    frame: Frame
    lane: tuple[TimerSite, ...] = ()
    """Keeps apart the flows of a task that starts one of many delays. Merged, each would name them all."""
    tasks: tuple[Unit, ...] = ()
    events: tuple[Unit, ...] = ()
    hooks_left: Sequence[Unit] | None = None


@dataclass(slots=True)
class _Flow:
    states: Bdd
    """The reachable states that are here now."""
    relation: Bdd
    """From any state at the start to now. The `written` keys have their old values in Copy.BEFORE."""
    agenda: Agenda[Unit]
    written: Keys = frozenset()
    round: int = 0
    cost: int = 0
    delays: Delays = frozenset([frozenset()])


class Cascade:
    def __init__(
        self, space: BddSpace, rules: Rules, rest_hooks: Sequence[Unit], beside: str | None, most: int
    ) -> None:
        self._most_cost = most
        self._space = space
        self._rules = rules
        self._new_agenda = partial(Agenda[Unit], lambda: rest_hooks)
        self._flows: dict[_Work, _Flow] = {}
        self._worklist: list[tuple[tuple[object, ...], int, _Work]] = []
        self._serials = count()
        self._ends: dict[tuple[Frame, tuple[TimerSite, ...]], _Flow] = {}
        self.beside = beside
        """The last key that it read, and that varies."""
        self.unknown = space.false
        """The starting states that it did not follow all the way. None of those asked for is among them."""
        self.tables: set[RuleTable] = set()
        self.changed: set[str] = set()
        self.delays: Delays = frozenset()
        self.taken: list[tuple[WrittenBranch, Bdd]] | None = None
        """If it is a list, it gets each written branch, in order, with the starting states that take it."""

    def follow(self, frame: Frame, first: Unit, states: Bdd) -> list[tuple[Frame, Relation]]:
        """For each frame that it can come to rest in, how. May raise Regrown."""
        flow = _Flow(states, self._space.true, self._new_agenda())
        flow.agenda.add_tasks([first])
        self._add(_work(frame, (), flow.agenda), flow)
        while self._worklist:
            work = heapq.heappop(self._worklist)[2]
            self._step(work, self._flows.pop(work))
        return [(target, self._summary(flow)) for (target, _), flow in self._ends.items()]

    def _step(self, work: _Work, flow: _Flow) -> None:
        flow.round += not (flow.agenda.tasks or flow.agenda.marked)
        if flow.cost > self._most_cost:
            self._end(FAILED, flow)
        elif unit := flow.agenda.pop():
            self._run(unit, work, flow)
        else:
            ending = dict(work.frame).get(ENDING.key())
            self._end(ended(ending) if ending else work.frame, flow, None if ending else work.lane)

    def _run(self, unit: Unit, left: _Work, flow: _Flow) -> None:
        space = self._space
        table = self._rules.table(unit, left.frame, flow.states, self.beside)
        self.tables.add(table)
        self.beside = table.last_read or self.beside
        if table.covered != space.true:
            self.unknown |= self._sources(flow.relation & ~table.covered, flow.written)
        if self.taken is not None:
            for path, states in table.paths.items():
                if states & flow.states != space.false:
                    sources = self._sources(flow.relation & states, flow.written)
                    self.taken += ((branch, sources) for branch in path)
        onward: dict[tuple[_Work, bool], _Flow] = {}
        for (sequel, written), bdd in table.branches.items():
            if sequel.result is not Result.REFUSED:
                work, after = self._apply(left, flow, sequel, Relation(bdd, written))
                if len(table.branches) > _FEW_BRANCHES and sequel.delays:
                    work = work._replace(lane=work.lane + sequel.delays)
                # Or a watcher that could mark itself would be rechecked for ever.
                kind = work, unit.order is not None and after.agenda.marked != flow.agenda.marked
                onward[kind] = self._merged(onward[kind], after) if kind in onward else after
        for (work, _), after in onward.items():
            # Following only what some reachable state does keeps impossible cascades out.
            if after.states == space.false:
                self.unknown |= self._sources(after.relation, after.written)
            elif work.frame in (FAILED, BEYOND):
                self._end(work.frame, after)
            else:
                self._add(work, after)

    def _apply(self, left: _Work, flow: _Flow, sequel: Sequel, relation: Relation) -> tuple[_Work, _Flow]:
        space, written = self._space, relation.written
        agenda, cost = flow.agenda.copy(), flow.cost + sequel.cost
        after = _Flow(flow.states, flow.relation, agenda, flow.written, flow.round, cost, flow.delays)
        if sequel.delays:
            started = Counter(sequel.delays)
            after.delays = frozenset(frozenset((Counter(dict(old)) + started).items()) for old in flow.delays)
        if written or relation.bdd != space.true:
            after.states = space.image(flow.states, relation)
            after.relation = space.image(self._also_writing(flow, written), relation)
            after.written |= written
        if sequel.result in (Result.FAILED, Result.BEYOND):
            return _Work(FAILED if sequel.result is Result.FAILED else BEYOND), after
        frame, changed = left.frame, set(written)
        if sequel.frame is not None:
            changed.update(key for key, _ in frame ^ sequel.frame)
            frame = sequel.frame
            after.cost += self._most_cost // (3 * MAX_CHAINED_MOVES) + 1
        if sequel.result is Result.HALTED:
            return _Work(frame), replace(after, agenda=self._new_agenda())
        changed.update(*map(folders_of, list(changed)))
        self.changed |= changed
        watchers = self._rules.watchers
        _marking(agenda, sequel.marks.union(*(watchers[key] for key in changed if key in watchers)))
        agenda.add_tasks(sequel.tasks)
        agenda.events += sequel.posts
        if sequel.frame is not None:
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
        """With no lane, play is over."""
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
        return flow.relation & self._space.same(keys - flow.written, Copy.BEFORE, Copy.NOW)

    def _sources(self, relation: Bdd, written: Keys) -> Bdd:
        return self._space.rename(self._space.forget(relation, written), written, Copy.BEFORE, Copy.NOW)

    def _summary(self, flow: _Flow) -> Relation:
        rename, written = self._space.rename, flow.written
        bdd = rename(rename(flow.relation, written, Copy.NOW, Copy.NEXT), written, Copy.BEFORE, Copy.NOW)
        return Relation(bdd & ~self.unknown, written)


def _work(frame: Frame, lane: tuple[TimerSite, ...], agenda: Agenda[Unit]) -> _Work:
    return _Work(frame, lane, tuple(agenda.tasks), tuple(agenda.events), agenda.hooks_left)


def _marking(agenda: Agenda[Unit], watchers: Iterable[Unit]) -> Agenda[Unit]:
    for watcher in watchers:
        assert watcher.order is not None
        agenda.mark(watcher.order, watcher)
    return agenda


def _either(one: Delays, other: Delays) -> Delays:
    """Too many are replaced by one that has the most of each."""
    if len(both := one | other) <= _MAX_SETS_OF_DELAYS:
        return both
    most = Counter[TimerSite]()
    for delays in both:
        most |= Counter(dict(delays))
    return frozenset([frozenset(most.items())])
