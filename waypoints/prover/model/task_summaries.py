"""Learns a *summary* of each task: a relation that says what the task does in every state seen so far.

The engine is run on one state that the summary does not cover yet. A task is a function of what it reads, so
that one run also covers every state that agrees with it on those keys.
"""

from collections import defaultdict
from collections.abc import Callable, Set
from typing import NamedTuple

from blackboard import Value
from waypoints.prover.model.bdd import Bdd, BddManager, Copy, Keys, OutOfMemory
from waypoints.prover.model.branches import WrittenBranch
from waypoints.prover.model.frames import Frame
from waypoints.prover.model.instrumentation import folders_of
from waypoints.prover.model.probe import Effect, ModelTask, Outcome, Probe, Result
from waypoints.prover.model.slicing import SlicedGame
from waypoints.prover.model.timers import Timers, is_mark
from waypoints.prover.model.variable_order import VariableOrder

_MAX_VALUES = 20_000
"""The most values that one key may take. A four-digit keypad has 11,111."""
_MAX_DEPTH = 300
"""How often a value may be computed from the last, once it is past all the numbers that the rules name."""
_SUMMARIES_PER_MEGABYTE = 250


class ModelChanged(BaseException):
    """The model has gained a bit, a watcher or a key of a scope, so the cascade must be followed again.

    It is not an Exception, so that the engine cannot mistake it for a rule's failure.
    """


Using = Callable[[Set[str]], bool]
"""Is told of the keys that a cascade uses. It returns True if its states said nothing about one of them."""


class TaskSummary:
    """What is known of one task. In the `covered` states, it follows whichever `cases` apply."""

    def __init__(self, bdds: BddManager, task: ModelTask, *, reads_the_frame: bool) -> None:
        self.task = task
        self.reads_the_frame = reads_the_frame
        self.covered = bdds.false
        self.cases: dict[tuple[Outcome, Keys], Bdd] = {}
        """The transition relation for each outcome and set of written keys."""
        self.paths: dict[tuple[WrittenBranch, ...], Bdd] = {}
        """Each sequence of written branches that the task can take, with the states in which it may."""
        self.keys: set[str] = set()
        """The keys that it depends on or writes, apart from marks and those that never change."""
        self.last_read: str | None = None
        self.is_random = False
        self.is_approximate = False


class NewBit(NamedTuple):
    """A key has gained a bit. Everything that was learned before holds only where that bit is 0."""

    key: str
    clear_now: Bdd
    clear_next: Bdd

    def narrow(self, bdd: Bdd, written: Keys = frozenset()) -> Bdd:
        return bdd & self.clear_now & self.clear_next if self.key in written else bdd & self.clear_now


class TaskSummaries:
    def __init__(self, sliced: SlicedGame, probe: Probe, bdds: BddManager, timers: Timers) -> None:
        self._sliced = sliced
        self._probe = probe
        self._bdds = bdds
        self._timers = timers
        self._summaries: dict[tuple[ModelTask, Frame | None], TaskSummary] = {}
        self._needs_frame: set[ModelTask] = set()
        self._touching: defaultdict[str, set[TaskSummary]] = defaultdict(set)
        self._order = VariableOrder(bdds)
        self._depths: dict[tuple[str, Value], int] = {}
        self.watchers: defaultdict[str, set[ModelTask]] = defaultdict(set)
        self.unbounded_keys: dict[str, None] = {}
        """The keys that took too many values."""
        self.on_new_bit: Callable[[NewBit, set[TaskSummary]], object] = lambda *_: None
        self.on_stale: Callable[[set[str] | None], object] = lambda _: None
        """Is called with the keys that have a new watcher, or with None if every summary has been dropped."""

    def summary(
        self, task: ModelTask, frame: Frame, states: Bdd, beside: str | None, using: Using
    ) -> TaskSummary:
        """Returns the task's summary, extended to cover these states. May raise ModelChanged.

        New keys are put `beside` that key in the variable order, unless the task reads a better anchor.
        """
        while True:
            name = task, frame if task in self._needs_frame else None
            if (summary := self._summaries.get(name)) is None:
                if len(self._summaries) > _SUMMARIES_PER_MEGABYTE * self._sliced.budget.megabytes:
                    raise OutOfMemory
                summary = self._summaries[name] = TaskSummary(
                    self._bdds, task, reads_the_frame=name[1] is not None
                )
            if using(summary.keys):
                raise ModelChanged
            missing = states & ~summary.covered if summary.covered != self._bdds.true else self._bdds.false
            while missing != self._bdds.false:
                if (guard := self._learn(summary, task, frame, missing, beside, using)) is None:
                    break
                missing &= ~guard
            else:
                return summary

    def add_value(self, key: str, value: Value, beside: str | None = None) -> bool:
        """Adds a value to the model. Returns whether the state gained a bit, which narrows the known sets."""
        if self._bdds.knows(key, value):
            return False
        slot = self._timers.by_key.get(key) or self._timers.by_paused_key.get(key)
        if is_number := self._order.note(key, value):
            self._sliced.values_seen[key] = len(self._bdds.values(key)) + 1
        if (clear := self._bdds.add_value(key, value, beside, last=is_number)) is None or is_mark(key):
            return False
        self._probe.store.add_key(key)
        new_bit, names = NewBit(key, *clear), Timers.groups_of(slot.site) if slot else folders_of(key)
        summaries = {summary for name in (key, *names) for summary in self._touching.get(name, ())}
        for summary in summaries:
            summary.keys.add(key)
            summary.covered = new_bit.narrow(summary.covered)
            for (outcome, written), bdd in summary.cases.items():
                summary.cases[outcome, written] = new_bit.narrow(bdd, written)
            summary.paths = {path: new_bit.narrow(bdd) for path, bdd in summary.paths.items()}
        self.on_new_bit(new_bit, summaries)
        return True

    def _learn(
        self,
        summary: TaskSummary,
        task: ModelTask,
        frame: Frame,
        missing: Bdd,
        beside: str | None,
        using: Using,
    ) -> Bdd | None:
        """Runs the task on one of the missing states, and returns all the states that the run covers.

        Returns None if the task turns out to read the frame, and so needs a separate summary for each frame.
        """
        probe, bdds, store = self._probe, self._bdds, self._probe.store
        places, picked = probe.places_indexed, bdds.pick(missing)

        def value_of(key: str) -> Value:
            if bdds.varies(key) and using({key}):
                raise ModelChanged
            return picked(key)

        effects = probe.run(task, frame, value_of)
        if probe.places_indexed != places:
            self._summaries.clear()
            self.on_stale(None)
            raise ModelChanged
        if store.used_frame and task not in self._needs_frame:
            self._needs_frame.add(task)
            return None
        reads = store.reads
        effects = [self._within_limits(effect, reads) for effect in effects]
        writes = sorted({entry for effect in effects for entry in effect.writes}, key=repr)
        summary.last_read = next(filter(self._order.is_anchor, reversed(reads)), summary.last_read)
        placed = self._order.place(writes, summary.last_read or beside)
        grew = any([self.add_value(key, value, near) for key, value, near in placed])  # noqa: C419
        if grew and store.touched:
            raise ModelChanged  # The new key may be in a folder that the task listed.
        for name in (*reads, *store.touched, *(key for key, _ in writes)):
            self._touching[name].add(summary)
            if bdds.varies(name) and not is_mark(name):
                summary.keys.add(name)
        guard = bdds.holding(reads.items())
        summary.covered |= guard
        summary.is_random |= len(effects) > 1
        summary.is_approximate |= probe.is_approximate
        for path in filter(None, probe.paths):
            summary.paths[path] = summary.paths.get(path, bdds.false) | guard
        for effect in effects:
            changes = [entry for entry in effect.writes if bdds.varies(entry[0])]
            case = effect.outcome, frozenset(key for key, _ in changes)
            bdd = guard & bdds.holding(changes, Copy.NEXT)
            summary.cases[case] = summary.cases.get(case, bdds.false) | bdd
            self._record(task, *case)
        if newly_watched := {key for key in store.watched if task not in self.watchers[key]}:
            for key in newly_watched:
                self.watchers[key].add(task)
            self.on_stale(newly_watched)
        if using(summary.keys) or grew or newly_watched:
            raise ModelChanged
        return guard

    def _within_limits(self, effect: Effect, reads: dict[str, Value]) -> Effect:
        """Returns the effect, or an UNBOUNDED one if it would give a key too many values."""
        for key, value in effect.writes:
            if self._bdds.knows(key, value):
                continue
            if type(value) is not bool and not self._sliced.precision.expects(key, value):
                sources = [*reads.items(), (key, None)]
                self._depths[key, value] = 1 + max(self._depths.get(entry, 0) for entry in sources)
            is_counted = key in self._sliced.variables and self._depths.get((key, value), 0) > _MAX_DEPTH
            if is_counted or len(self._bdds.values(key)) >= _MAX_VALUES:
                self.unbounded_keys[key] = None
                return Effect(Outcome(Result.UNBOUNDED))
        return effect

    def _record(self, task: ModelTask, outcome: Outcome, written: Keys) -> None:
        """Adds one case to the task's record of all that it can read, write and set off."""
        store, slots = self._probe.store, self._timers.by_key
        # Starting a delay reads how many of its runs are pending, but nothing else depends on that read.
        counted = {key for key in store.reads if key in slots and slots[key].started in store.writes}
        task.reads |= store.reads.keys() - counted
        task.writes |= written
        task.spawns.update(outcome.tasks, outcome.events, outcome.marked_watchers)
        is_idle_timer = outcome.result is Result.REFUSED and self._probe.is_firing(task)
        task.decides |= outcome.frame is not None or not (outcome.result is Result.DONE or is_idle_timer)
