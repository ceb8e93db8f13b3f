"""Represents sets of states, and relations between them, as binary decision diagrams (BDDs).

This is the only module that imports `oxidd`. BDD variables are allocated as the search discovers new keys and
values, so a key that never changes costs nothing. Each bit of a key has three variables side by side, one for
each `Copy`.
"""

import gc
import mmap
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum
from functools import cache, reduce
from operator import and_, or_
from typing import Any, NamedTuple
from weakref import WeakSet

from oxidd.bcdd import BCDDFunction, BCDDManager
from oxidd.util import BooleanOperator, DDMemoryError

from blackboard import Value
from waypoints.prover.budget import Budget
from waypoints.prover.model.plain_diagrams import PlainDiagrams

Bdd = BCDDFunction
Keys = frozenset[str]
Valuation = list[tuple[int, bool]]
OutOfMemory = DDMemoryError

# This covers a node and its share of the hash tables and of the rest of the program's memory.
_BYTES_PER_NODE = 50
_CACHE_ENTRIES = 1 << 20
_NODES_BEFORE_COLLECTING = 3_000_000
_STACK_MEGABYTES = 64
_MEGABYTES_FOR_THREADS = _STACK_MEGABYTES + 160  # The C library reserves a heap for each.
_FEWEST_MEGABYTES = 16
_IN_USE = WeakSet["BddManager"]()
_SMALL_SEARCHES_KEPT = 3
_FEW_NODES = 100_000
_BATCH = 16
_NEAR = 8


class Copy(IntEnum):
    """Which value of a key is meant: the one when the cascade began, now, or after the next task."""

    BEFORE = 0
    NOW = 1
    NEXT = 2


class Relation(NamedTuple):
    """Relates the keys NOW to the `written` keys NEXT. All other keys keep their values."""

    bdd: Bdd
    written: Keys


def _available_megabytes(wanted: int) -> int:
    """Returns how much of the wanted memory the system will give, or raises MemoryError.

    It finds out by reserving the memory, since oxidd aborts the process if the system refuses.
    """
    # An earlier search's diagrams are freed only by a collection, which takes longer than a small search.
    is_much = len(_IN_USE) > _SMALL_SEARCHES_KEPT or any(manager.nodes > _FEW_NODES for manager in _IN_USE)
    if is_much or not _can_reserve(wanted):
        gc.collect()
    while wanted >= _FEWEST_MEGABYTES:
        if _can_reserve(wanted):
            return wanted
        wanted //= 2
    raise MemoryError


def _can_reserve(megabytes: int) -> bool:
    try:
        mmap.mmap(-1, (megabytes + _MEGABYTES_FOR_THREADS) * 2**20).close()
    except OSError:
        return False
    return True


class _Column:
    """The encoding of one key: its known values, their codes, and the bits that hold a code."""

    def __init__(self, base: Value) -> None:
        self.values: Any = [base]
        self.codes = {base: 0}
        self.code: Callable[[Value], int | None] = self.codes.get
        self.bits: list[int] = []
        """The first BDD variable of each bit, from the least significant bit up."""


class BddManager:
    def __init__(self, base: Mapping[str, Value], budget: Budget) -> None:
        """A key is a constant, with its value in `base` or else None, until `add_value` gives it another."""
        wanted, budget.megabytes = budget.megabytes, _available_megabytes(budget.megabytes)
        budget.is_capped |= budget.megabytes < wanted
        self._capacity = budget.megabytes * 2**20 // _BYTES_PER_NODE
        # The manager's thread would otherwise reserve a gigabyte for its stack.
        os.environ.setdefault("OXIDD_STACK_SIZE", str(_STACK_MEGABYTES * 2**20))
        self._oxidd = BCDDManager(self._capacity, _CACHE_ENTRIES, 1)
        _IN_USE.add(self)
        self._collect_at = min(_NODES_BEFORE_COLLECTING, self._capacity // 2)
        self.true, self.false = self._oxidd.true(), self._oxidd.false()
        self._base = base
        self._budget = budget
        self._columns: dict[str, _Column] = {}
        self._order: list[int] = []
        self._spares: set[int] = set()
        self._clock_bits = 0
        self._cache: dict[tuple[Any, ...], Any] = {}
        self._cached_by_key = defaultdict[str, list[tuple[Any, ...]]](list)

    @property
    def nodes(self) -> int:
        return self._oxidd.approx_num_inner_nodes()

    @property
    def keys(self) -> list[str]:
        """The keys that have more than one value."""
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

    # Adding keys and values.

    def add_value(
        self, key: str, value: Value, beside: str | None, *, last: bool = False
    ) -> tuple[Bdd, Bdd] | None:
        """Gives a code to a new value. If that needs a new bit, returns the sets where it is 0, NOW and NEXT.

        Existing sets leave the new bit unconstrained, so the caller must narrow them. A key's first bit goes
        above the key `beside`, or on top if there is no such key, or at the bottom if `last` is set.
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
        for name in self._cached_by_key.pop(key, ()):
            self._cache.pop(name, None)
        return self._oxidd.not_var(bit + Copy.NOW), self._oxidd.not_var(bit + Copy.NEXT)

    def _top(self) -> int:
        in_use = (level for level, bit in enumerate(self._order) if bit not in self._spares)
        return next(in_use, len(self._order))

    def _spare_above(self, level: int) -> int:
        """Takes an unused bit just above a level. Bits are inserted in batches, since reordering is slow."""
        near = (bit for bit in reversed(self._order[max(0, level - _NEAR) : level]) if bit in self._spares)
        if (bit := next(near, None)) is None:
            batch = self._oxidd.add_vars(_BATCH * len(Copy))[:: len(Copy)]
            self._order[level:level] = batch
            self._spares.update(batch)
            self._oxidd.set_var_order([first + copy for first in self._order for copy in Copy])
            bit = batch[-1]
        self._spares.remove(bit)
        return bit

    def add_clocks(self, largest: Mapping[str, int]) -> None:
        """Adds keys that hold whole numbers from 0 up. It must be called before any other key is added.

        Their bits are interleaved, which keeps the BDDs of sums small.
        """
        for key, most in largest.items():
            column = self._columns[key] = _Column(0)
            column.values = range(1 << most.bit_length())
            column.code = column.values.index
        for place in reversed(range(max(largest.values(), default=0).bit_length())):
            for key, most in largest.items():
                if place < most.bit_length():
                    self._order.append(self._oxidd.add_vars(len(Copy))[0])
                    self._columns[key].bits.insert(0, self._order[-1])
        self._clock_bits = len(self._order)

    # Building sets.

    def equals(self, key: str, value: Value, copy: Copy = Copy.NOW) -> Bdd:
        if (found := self._cache.get((key, value, copy))) is None:
            column = self._columns.get(key)
            if column is None or (code := column.code(value)) is None:
                return self.true if self.knows(key, value) else self.false
            found = self.true
            for place, bit in enumerate(column.bits):
                found &= (self._oxidd.var if code >> place & 1 else self._oxidd.not_var)(bit + copy)
            self._remember((key, value, copy), [key], found)
        return found

    def holding(self, values: Iterable[tuple[str, Value]], copy: Copy = Copy.NOW) -> Bdd:
        """The states in which each of these keys has the given value."""
        return self.all(self.equals(key, value, copy) for key, value in values)

    def at_their_base(self, keys: Iterable[str], copy: Copy = Copy.NOW) -> Bdd:
        return self.holding(((key, self._columns[key].values[0]) for key in keys), copy)

    def bits(self, key: str, copy: Copy = Copy.NOW) -> list[Bdd]:
        return [self._oxidd.var(bit + copy) for bit in self._columns[key].bits]

    def all(self, sets: Iterable[Bdd]) -> Bdd:
        return reduce(and_, sets, self.true)

    def any(self, sets: Iterable[Bdd]) -> Bdd:
        return reduce(or_, sets, self.false)

    def same(self, keys: Keys, one: Copy, other: Copy) -> Bdd:
        """The set in which two copies of each of these keys are equal."""
        if (name := (keys, one, other)) not in self._cache:
            var = self._oxidd.var
            self._remember(
                name, keys, self.all(var(it + one).equiv(var(it + other)) for it in self._bits(keys))
            )
        return self._cache[name]  # type: ignore[no-any-return]

    # Quantifying and applying relations.

    def forget(self, states: Bdd, keys: Keys, copy: Copy = Copy.NOW, *, within: Bdd | None = None) -> Bdd:
        """Intersects the states with `within`, and then quantifies these keys away existentially."""
        if not keys:
            return states if within is None else states & within
        self._check_limits()
        if (name := (keys, copy)) not in self._cache:
            self._remember(name, keys, self.all(self._oxidd.var(bit + copy) for bit in self._bits(keys)))
        if within is None:
            return states.exists(self._cache[name])
        return states.apply_exists(BooleanOperator.AND, within, self._cache[name])

    def without(self, relation: Relation, keys: Keys) -> Relation:
        """The relation with all that it says about these keys left out."""
        bdd, written = relation
        return Relation(self.forget(self.forget(bdd, keys), keys, Copy.NEXT), written - keys)

    def at_base(self, states: Bdd, keys: Keys) -> Bdd:
        """Fixes these keys at their base values, and quantifies them away."""
        if (keys,) not in self._cache:
            varying = frozenset(filter(self.varies, keys))
            self._remember((keys,), keys, (varying, self.at_their_base(varying)))
        varying, base = self._cache[keys,]
        return self.forget(states, varying, within=base) if varying else states

    def rename(self, states: Bdd, keys: Keys, old: Copy, new: Copy) -> Bdd:
        # oxidd's `substitute` is avoided, since each call of it takes time for every variable there is.
        return self.forget(states, keys, old, within=self.same(keys, old, new)) if keys else states

    def image(self, states: Bdd, relation: Relation) -> Bdd:
        bdd, written = relation
        return self.rename(self.forget(states, written, within=bdd), written, Copy.NEXT, Copy.NOW)

    def preimage(self, states: Bdd, relation: Relation) -> Bdd:
        bdd, written = relation
        return self.forget(self.rename(states, written, Copy.NOW, Copy.NEXT), written, Copy.NEXT, within=bdd)

    # Single states.

    def pick(self, states: Bdd) -> Callable[[str], Value]:
        """Picks one of the states, and returns a function that gives each key's value in it.

        A key's value is chosen only when it is asked for, since a task reads few of them.
        """

        @cache
        def value(key: str) -> Value:
            nonlocal states
            if (column := self._columns.get(key)) is None:
                return self._base.get(key)
            code = 0
            for place, bit in reversed(list(enumerate(column.bits))):
                if (clear := states & self._oxidd.not_var(bit + Copy.NOW)) == self.false:
                    code |= 1 << place
                else:
                    states = clear
            return column.values[code]  # type: ignore[no-any-return]

        return value

    def point(self, state: Callable[[str], Value], keys: Iterable[str]) -> Valuation | None:
        """Encodes these keys of a state for `Bdd.eval`. Returns None if one has a value never added."""
        point: Valuation = []
        for key in keys:
            if (column := self._columns.get(key)) is None:
                continue
            if (code := column.code(state(key))) is None:
                return None
            # Zero bits are listed too: oxidd 0.13 takes a missing variable for true, despite its docs.
            if (found := self._cache.get((key, code))) is None:
                found = [(bit + Copy.NOW, bool(code >> place & 1)) for place, bit in enumerate(column.bits)]
                self._remember((key, code), [key], found)
            point += found
        return point

    def count(self, states: Bdd, keys: Keys) -> int:
        """Counts the assignments to these keys that are in the set. The set must depend on no other key."""
        total = self._oxidd.num_vars()
        return states.sat_count(total) >> (total - len(self._bits(keys)))

    def write_out(self, roots: Iterable[Bdd]) -> tuple[PlainDiagrams, list[int]]:
        """Copies these sets into plain arrays. Returns the copy, and each set's number in it."""
        codes = {
            key: (column.values, [bit + Copy.NOW for bit in column.bits])
            for key, column in self._columns.items()
        }
        plain, numbers, roots = PlainDiagrams(codes), {self.false: 0, self.true: 1}, list(roots)
        todo = roots[:]
        while todo:
            if (node := todo[-1]) in numbers:
                todo.pop()
                continue
            self._budget.check()
            high, low = node.cofactors() or (node, node)
            if missing := [child for child in (high, low) if child not in numbers]:
                todo += missing
            else:
                numbers[node] = plain.add(node.node_var() or 0, numbers[low], numbers[high])
        return plain, [numbers[root] for root in roots]

    def _remember(self, name: tuple[Any, ...], keys: Iterable[str], found: object) -> None:
        """It holds until one of these keys gains a bit."""
        self._cache[name] = found
        for key in keys:
            self._cached_by_key[key].append(name)

    def _check_limits(self) -> None:
        """Checks the budget, and collects garbage early: oxidd would wait until full, and then thrash."""
        self._budget.check()
        if self.nodes > self._collect_at:
            self._oxidd.gc()
            if (alive := self._oxidd.num_inner_nodes()) > self._capacity // 2:
                raise OutOfMemory
            self._collect_at = max(self._collect_at, min(2 * alive, self._capacity * 3 // 4))

    def _bits(self, keys: Keys) -> list[int]:
        return [bit for key in keys for bit in self._columns[key].bits]
