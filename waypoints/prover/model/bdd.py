"""Sets of states, and relations between them, as binary decision diagrams. The adapter onto `oxidd`.

Each key's values are numbered as they turn up, so a key that never changes costs nothing. Each bit has three
variables side by side: its value when a cascade began, now, and after the next task.
"""

import gc
import mmap
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum
from functools import reduce
from operator import and_, or_
from typing import Any, NamedTuple
from weakref import WeakSet

from oxidd.bcdd import BCDDFunction, BCDDManager
from oxidd.util import BooleanOperator, DDMemoryError

from blackboard import Value
from waypoints.prover.budget import Budget

Bdd = BCDDFunction
Keys = frozenset[str]
Valuation = list[tuple[int, bool]]
OutOfMemory = DDMemoryError

# A node, with its share of the tables that find it, and of the rest of the program.
_BYTES_A_NODE = 50
_CACHE_ENTRIES = 1 << 20
_NODES_BEFORE_COLLECTING = 3_000_000
_STACK_MEGABYTES = 64
_MEGABYTES_FOR_THREADS = _STACK_MEGABYTES + 160  # The C library reserves a heap for each.
_FEWEST_MEGABYTES = 16
_IN_USE = WeakSet["BddSpace"]()
_BATCH = 16
_NEAR = 8


class Copy(IntEnum):
    BEFORE = 0
    NOW = 1
    NEXT = 2


class Relation(NamedTuple):
    """Relates keys NOW to the `written` ones NEXT. All others stay as they are."""

    bdd: Bdd
    written: Keys


def _megabytes_to_be_had(wanted: int) -> int:
    """Tries reserving them, since oxidd aborts the process if the system refuses. Raises MemoryError."""
    if _IN_USE:
        gc.collect()  # An earlier search's diagrams are not freed until this.
    while wanted >= _FEWEST_MEGABYTES:
        try:
            mmap.mmap(-1, (wanted + _MEGABYTES_FOR_THREADS) * 2**20).close()
            return wanted
        except OSError:
            wanted //= 2
    raise MemoryError


class _Column:
    def __init__(self, base: Value) -> None:
        self.values: Any = [base]
        self.codes = {base: 0}
        self.code: Callable[[Value], int | None] = self.codes.get
        self.bits: list[int] = []
        """Each one's first variable, the least significant first."""


class BddSpace:
    def __init__(self, base: Mapping[str, Value], budget: Budget) -> None:
        """A key has its `base` value, or None, until another is admitted."""
        wanted, budget.megabytes = budget.megabytes, _megabytes_to_be_had(budget.megabytes)
        budget.is_capped |= budget.megabytes < wanted
        self._capacity = budget.megabytes * 2**20 // _BYTES_A_NODE
        # The manager's thread would otherwise reserve a gigabyte for its stack.
        os.environ.setdefault("OXIDD_STACK_SIZE", str(_STACK_MEGABYTES * 2**20))
        self._manager = BCDDManager(self._capacity, _CACHE_ENTRIES, 1)
        _IN_USE.add(self)
        self._collect_at = min(_NODES_BEFORE_COLLECTING, self._capacity // 2)
        self.true, self.false = self._manager.true(), self._manager.false()
        self._base = base
        self._budget = budget
        self._columns: dict[str, _Column] = {}
        self._order: list[int] = []
        self._spares: set[int] = set()
        self._clock_bits = 0
        self._cache: dict[tuple[Any, ...], Any] = {}

    @property
    def keys(self) -> list[str]:
        """Those that vary."""
        return list(self._columns)

    def values(self, key: str) -> Sequence[Value]:
        return self._columns[key].values if key in self._columns else [self._base.get(key)]

    def varies(self, key: str) -> bool:
        return key in self._columns

    def is_above(self, key: str, other: str) -> bool:
        return self._order.index(self._columns[key].bits[0]) < self._order.index(self._columns[other].bits[0])

    def knows(self, key: str, value: Value) -> bool:
        column = self._columns.get(key)
        return column.code(value) is not None if column else value == self._base.get(key)

    # Growing.

    def admit(
        self, key: str, value: Value, beside: str | None, *, last: bool = False
    ) -> tuple[Bdd, Bdd] | None:
        """Number a new value. If that takes a new bit, returns the sets in which it is clear, now and next.

        Sets made before know nothing of the bit. A key's first goes above `beside`, or on top, or `last`.
        """
        column = self._columns.setdefault(key, _Column(self._base.get(key)))
        column.codes[value] = len(column.values)
        column.values.append(value)
        if len(column.values) <= 1 << len(column.bits):
            return None
        if column.bits or (not last and beside in self._columns):
            level = self._order.index(self._columns[key if column.bits else str(beside)].bits[-1])
        else:
            level = len(self._order) - self._clock_bits if last else self._top()
        column.bits.append(bit := self._spare_above(level))
        self._cache.clear()
        return self._manager.not_var(bit + Copy.NOW), self._manager.not_var(bit + Copy.NEXT)

    def _top(self) -> int:
        return next(
            (level for level, bit in enumerate(self._order) if bit not in self._spares), len(self._order)
        )

    def _spare_above(self, level: int) -> int:
        """Reordering empties the manager's cache, which is slow, so bits are put in a batch at a time."""
        near = (bit for bit in reversed(self._order[max(0, level - _NEAR) : level]) if bit in self._spares)
        if (bit := next(near, None)) is None:
            batch = self._manager.add_vars(_BATCH * len(Copy))[:: len(Copy)]
            self._order[level:level] = batch
            self._spares.update(batch)
            self._manager.set_var_order([first + copy for first in self._order for copy in Copy])
            bit = batch[-1]
        self._spares.remove(bit)
        return bit

    def add_clocks(self, largest: Mapping[str, int]) -> None:
        """Whole numbers from 0, with like bits side by side so that sums stay small. Call it first."""
        for key, most in largest.items():
            column = self._columns[key] = _Column(0)
            column.values = range(1 << most.bit_length())
            column.code = column.values.index
        for place in reversed(range(max(largest.values(), default=0).bit_length())):
            for key, most in largest.items():
                if place < most.bit_length():
                    self._order.append(self._manager.add_vars(len(Copy))[0])
                    self._columns[key].bits.insert(0, self._order[-1])
        self._clock_bits = len(self._order)

    # Building.

    def equals(self, key: str, value: Value, copy: Copy = Copy.NOW) -> Bdd:
        if (found := self._cache.get((key, value, copy))) is None:
            column = self._columns.get(key)
            if column is None or (code := column.code(value)) is None:
                return self.true if self.knows(key, value) else self.false
            found = self.true
            for place, bit in enumerate(column.bits):
                found &= (self._manager.var if code >> place & 1 else self._manager.not_var)(bit + copy)
            self._cache[key, value, copy] = found
        return found

    def holding(self, values: Iterable[tuple[str, Value]], copy: Copy = Copy.NOW) -> Bdd:
        return self.all(self.equals(key, value, copy) for key, value in values)

    def bits(self, key: str, copy: Copy = Copy.NOW) -> list[Bdd]:
        return [self._manager.var(bit + copy) for bit in self._columns[key].bits]

    def all(self, sets: Iterable[Bdd]) -> Bdd:
        return reduce(and_, sets, self.true)

    def any(self, sets: Iterable[Bdd]) -> Bdd:
        return reduce(or_, sets, self.false)

    def same(self, keys: Keys, one: Copy, other: Copy) -> Bdd:
        if (name := (keys, one, other)) not in self._cache:
            var = self._manager.var
            self._cache[name] = self.all(var(bit + one).equiv(var(bit + other)) for bit in self._bits(keys))
        return self._cache[name]  # type: ignore[no-any-return]

    # Computing.

    def forget(self, states: Bdd, keys: Keys, copy: Copy = Copy.NOW, *, within: Bdd | None = None) -> Bdd:
        """The states `within`, with these keys let free."""
        if not keys:
            return states if within is None else states & within
        self._check_limits()
        if (name := (keys, copy)) not in self._cache:
            self._cache[name] = self.all(self._manager.var(bit + copy) for bit in self._bits(keys))
        if within is None:
            return states.exists(self._cache[name])
        return states.apply_exists(BooleanOperator.AND, within, self._cache[name])

    def without(self, relation: Relation, keys: Keys) -> Relation:
        """The relation with all that it says about these keys left out."""
        return Relation(
            self.forget(self.forget(relation.bdd, keys), keys, Copy.NEXT), relation.written - keys
        )

    def at_base(self, states: Bdd, chosen: Callable[[str], bool]) -> Bdd:
        """The set as it is where the chosen keys have their base values, with those keys let free."""
        if (chosen,) not in self._cache:
            keys = frozenset(filter(chosen, self._columns))
            self._cache[chosen,] = keys, self.holding((key, self._base.get(key)) for key in keys)
        keys, base = self._cache[chosen,]
        return self.forget(states, keys, within=base)

    def rename(self, states: Bdd, keys: Keys, old: Copy, new: Copy) -> Bdd:
        # Not `substitute`, whose every call takes time for every variable there is.
        return self.forget(states, keys, old, within=self.same(keys, old, new)) if keys else states

    def image(self, states: Bdd, relation: Relation) -> Bdd:
        bdd, written = relation
        return self.rename(self.forget(states, written, within=bdd), written, Copy.NEXT, Copy.NOW)

    def preimage(self, states: Bdd, relation: Relation) -> Bdd:
        bdd, written = relation
        return self.forget(self.rename(states, written, Copy.NOW, Copy.NEXT), written, Copy.NEXT, within=bdd)

    # Single states.

    def pick(self, states: Bdd) -> Callable[[str], Value]:
        """One of them, as a look-up. It is chosen late, because many tasks read nothing that varies."""
        cube: list[bool | None] = []

        def value(key: str) -> Value:
            if (column := self._columns.get(key)) is None:
                return self._base.get(key)
            if not cube:
                cube.extend(states.pick_cube() or ())
            code = sum(1 << place for place, bit in enumerate(column.bits) if cube[bit + Copy.NOW])
            return column.values[code]  # type: ignore[no-any-return]

        return value

    def point(self, state: Callable[[str], Value]) -> Valuation | None:
        """For `Bdd.eval`. None if it has a value that was never admitted."""
        point = []
        for key, column in self._columns.items():
            if (code := column.code(state(key))) is None:
                return None
            # The clear bits too: oxidd 0.13 takes a missing variable for true, whatever its docs say.
            point += [(bit + Copy.NOW, bool(code >> place & 1)) for place, bit in enumerate(column.bits)]
        return point

    def count(self, states: Bdd, keys: Keys) -> int:
        """How many ways there are to fill these keys, which must be all that the set depends on."""
        total = self._manager.num_vars()
        return states.sat_count(total) >> (total - len(self._bits(keys)))

    def _check_limits(self) -> None:
        """Left to itself, the manager collects only when it is nearly full, and then does little else."""
        self._budget.check()
        if self._manager.approx_num_inner_nodes() > self._collect_at:
            self._manager.gc()
            if (alive := self._manager.num_inner_nodes()) > self._capacity // 2:
                raise OutOfMemory
            self._collect_at = max(self._collect_at, min(2 * alive, self._capacity * 3 // 4))

    def _bits(self, keys: Keys) -> list[int]:
        return [bit for key in keys for bit in self._columns[key].bits]
