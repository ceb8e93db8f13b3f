"""Learns what each task does: it runs the engine on a state that no rule covers yet, and keeps the result.

A task is a function of what it reads, so one run settles every state that agrees on those reads.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from blackboard import Value
from waypoints.prover.model.bdd import Bdd, BddSpace, Copy, Keys, OutOfMemory
from waypoints.prover.model.branches import WrittenBranch
from waypoints.prover.model.frames import Frame
from waypoints.prover.model.instrumentation import folders_of
from waypoints.prover.model.probe import Effect, Probe, Result, Sequel, Unit
from waypoints.prover.model.slicing import SlicedGame
from waypoints.prover.model.timers import Timers, is_mark
from waypoints.prover.model.variable_order import VariableOrder

_MAX_VALUES = 20_000
"""Of one key. A four-digit keypad has 11,111."""
_MAX_CLIMB = 300
"""How often a value may be made from the last one, once it has left all the numbers that the rules name."""
_TABLES_A_MEGABYTE = 250


class Regrown(Exception):
    """The model has changed under a cascade, which must be followed again."""


class RuleTable:
    """What is known of one task: in the `covered` states, it takes each branch whose relation allows it."""

    def __init__(self, space: BddSpace) -> None:
        self.covered = space.false
        self.branches: dict[tuple[Sequel, Keys], Bdd] = {}
        self.paths: dict[tuple[WrittenBranch, ...], Bdd] = {}
        """The written branches that it takes, in order, and the states in which it may take them."""
        self.last_read: str | None = None
        self.is_random = False


class Growth(NamedTuple):
    """A key has a new bit. All that was learned before holds only where it is clear."""

    key: str
    clear_now: Bdd
    clear_next: Bdd

    def narrow(self, bdd: Bdd, written: Keys = frozenset()) -> Bdd:
        return bdd & self.clear_now & self.clear_next if self.key in written else bdd & self.clear_now


class Rules:
    def __init__(self, subject: SlicedGame, probe: Probe, space: BddSpace, timers: Timers) -> None:
        self._subject = subject
        self._probe = probe
        self._space = space
        self._timers = timers
        self._tables: dict[tuple[Unit, Frame | None], RuleTable] = {}
        self._needs_frame: set[Unit] = set()
        self._touching: defaultdict[str, set[RuleTable]] = defaultdict(set)
        self._order = VariableOrder(space)
        self._climbs: dict[tuple[str, Value], int] = {}
        self.watchers: defaultdict[str, set[Unit]] = defaultdict(set)
        self.runaways: dict[str, None] = {}
        """The keys that took too many values."""
        self.on_growth: Callable[[Growth, set[RuleTable]], object] = lambda *_: None
        self.on_stale: Callable[[set[str] | None], object] = lambda _: None
        """Is told the keys that have a new watcher, or None if every rule is void."""

    def table(self, unit: Unit, frame: Frame, states: Bdd, beside: str | None) -> RuleTable:
        """A table that covers the states. New keys are put `beside` that one. May raise Regrown."""
        while True:
            name = unit, frame if unit in self._needs_frame else None
            if (table := self._tables.get(name)) is None:
                if len(self._tables) > _TABLES_A_MEGABYTE * self._subject.budget.megabytes:
                    raise OutOfMemory
                table = self._tables[name] = RuleTable(self._space)
            missing = states & ~table.covered if table.covered != self._space.true else self._space.false
            while missing != self._space.false:
                if (guard := self._learn(table, unit, frame, missing, beside)) is None:
                    break
                missing &= ~guard
            else:
                return table

    def admit(self, key: str, value: Value, beside: str | None = None) -> bool:
        """Returns whether the model grew."""
        if self._space.knows(key, value):
            return False
        slot = self._timers.by_key.get(key)
        if is_number := self._order.note(key, value):
            self._subject.values_seen[key] = len(self._space.values(key)) + 1
        if (clear := self._space.admit(key, value, beside, last=is_number)) is None or is_mark(key):
            return False
        self._probe.store.learn_of(key)
        growth, names = Growth(key, *clear), Timers.groups_of(slot.site) if slot else folders_of(key)
        tables = {table for name in (key, *names) for table in self._touching.get(name, ())}
        for table in tables:
            table.covered = growth.narrow(table.covered)
            for (sequel, written), bdd in table.branches.items():
                table.branches[sequel, written] = growth.narrow(bdd, written)
            table.paths = {path: growth.narrow(bdd) for path, bdd in table.paths.items()}
        self.on_growth(growth, tables)
        return True

    def _learn(
        self, table: RuleTable, unit: Unit, frame: Frame, missing: Bdd, beside: str | None
    ) -> Bdd | None:
        """Returns the states that the new rule covers, or None if it belongs in this frame's own table."""
        probe, space, store = self._probe, self._space, self._probe.store
        places = probe.places_indexed
        effects = probe.run(unit, frame, space.pick(missing))
        if probe.places_indexed != places:
            self._tables.clear()
            self.on_stale(None)
            raise Regrown
        if store.used_frame and unit not in self._needs_frame:
            self._needs_frame.add(unit)
            return None
        reads = store.reads
        effects = [self._within_limits(effect, reads) for effect in effects]
        writes = sorted({entry for effect in effects for entry in effect.writes}, key=repr)
        table.last_read = next(filter(self._order.is_a_landmark, reversed(reads)), table.last_read)
        placed = self._order.place(writes, table.last_read or beside)
        grew = any([self.admit(key, value, near) for key, value, near in placed])  # noqa: C419
        if grew and store.touched:
            raise Regrown  # A folder that the task listed may now hold the new key, which it did not read.
        for name in (*reads, *store.touched, *(key for key, _ in writes)):
            self._touching[name].add(table)
        guard = space.holding(reads.items())
        table.covered |= guard
        table.is_random |= len(effects) > 1
        for path in filter(None, probe.paths):
            table.paths[path] = table.paths.get(path, space.false) | guard
        for effect in effects:
            changes = [entry for entry in effect.writes if space.varies(entry[0])]
            branch = effect.sequel, frozenset(key for key, _ in changes)
            bdd = guard & space.holding(changes, Copy.NEXT)
            table.branches[branch] = table.branches.get(branch, space.false) | bdd
            self._note(unit, *branch)
        if newly_watched := {key for key in store.watched if unit not in self.watchers[key]}:
            for key in newly_watched:
                self.watchers[key].add(unit)
            self.on_stale(newly_watched)
        if grew or newly_watched:
            raise Regrown
        return guard

    def _within_limits(self, effect: Effect, reads: dict[str, Value]) -> Effect:
        for key, value in effect.writes:
            if self._space.knows(key, value):
                continue
            if type(value) is not bool and not self._subject.precision.expects(key, value):
                sources = [*reads.items(), (key, None)]
                self._climbs[key, value] = 1 + max(self._climbs.get(entry, 0) for entry in sources)
            is_counted = key in self._subject.variables and self._climbs.get((key, value), 0) > _MAX_CLIMB
            if is_counted or len(self._space.values(key)) >= _MAX_VALUES:
                self.runaways[key] = None
                return Effect(Sequel(Result.BEYOND))
        return effect

    def _note(self, unit: Unit, sequel: Sequel, written: Keys) -> None:
        store, slots = self._probe.store, self._timers.by_key
        # Starting a delay reads how many are pending, but nothing else hangs on that.
        counted = {key for key in store.reads if key in slots and slots[key].started in store.writes}
        unit.reads |= store.reads.keys() - counted
        unit.writes |= written
        unit.spawns.update(sequel.tasks, sequel.posts, sequel.marks)
        is_idle_timer = sequel.result is Result.REFUSED and self._probe.is_firing(unit)
        unit.decides |= sequel.frame is not None or not (sequel.result is Result.DONE or is_idle_timer)
