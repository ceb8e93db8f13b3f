"""Tracks each number only as precisely as the rules look at it, by abstracting it to an interval.

A number starts as the interval of all numbers. The engine computes with an `AbstractNumber` in its place, and
where a comparison could go either way, both answers are tried. If they have the same effect, the number did
not matter there. If not, the search starts again with the number exact inside a *window* around the values
that it was compared with, and abstract only below and above that. If that is still too coarse, it is exact
everywhere. So all the states that one interval stands for behave alike.

A number that goes up and down without limit cannot be exact. As a last resort it is *approximated*: it keeps
its window, and a step from outside the window may land on any value that the interval allows. The states of
one interval then differ, so a way out must work wherever such a step lands.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NoReturn

from blackboard import Value
from fsm.types import MAX_NUMBER, Variable
from waypoints.prover.model.abstract_texts import TextPrecision
from waypoints.prover.model.timers import LEFT

# Within these limits, no abstract number can reach MAX_NUMBER in under a billion steps.
LARGEST_STEP = 10**6
_LARGEST_FACTOR = 10**3
_LARGEST_START = 10**12

_WIDENINGS = 8
_FEW_VALUES = 16
_MAX_LANDINGS = 1000
_MAX_VALUES_BEYOND_A_WINDOW = 100


class Interval(NamedTuple):
    """Every number from `low` to `high`."""

    low: float
    high: float


ANY = Interval(-math.inf, math.inf)


class Estimate(NamedTuple):
    """An abstract number as plain data: its interval, the keys it came from, and how much it scales them."""

    interval: Interval
    keys: frozenset[str]
    factor: float = 1


class Imprecise(BaseException):
    """These keys must be tracked more precisely: their windows must take in these thresholds."""

    def __init__(self, keys: Iterable[str], thresholds: Iterable[float] = ()) -> None:
        self.keys = frozenset(keys)
        self.thresholds = [threshold for threshold in thresholds if math.isfinite(threshold)]


Guess = Callable[[Imprecise], bool]
"""Answers a comparison that could go either way."""


@dataclass(eq=False, repr=False)
class AbstractNumber:
    """Takes a number's place in the engine. An operation that it cannot do soundly raises Imprecise."""

    estimate: Estimate
    guess: Guess
    origin: object = field(default_factory=object)
    """Two numbers that share an origin differ by exactly their offsets, so n + 1 is unequal to n."""
    offset: float = 0
    invert: Callable[[float], float] = lambda value: value
    """Gives roughly the value that its key must hold for this number to have a given value."""

    @classmethod
    def read_from(cls, key: str, guess: Guess, interval: Interval = ANY) -> "AbstractNumber":
        return cls(Estimate(interval, frozenset([key])), guess)

    def __add__(self, other: "float | AbstractNumber") -> "AbstractNumber":
        (low, high), keys, factor = self.estimate
        if isinstance(other, AbstractNumber):
            interval, more_keys, more = other.estimate
            return self._derived(low + interval.low, high + interval.high, factor + more, keys=more_keys)
        if abs(other) > LARGEST_STEP:
            self._give_up()
        estimate = Estimate(Interval(low + other, high + other), keys, factor)
        return AbstractNumber(
            estimate, self.guess, self.origin, self.offset + other, lambda value: self.invert(value - other)
        )

    def __mul__(self, other: "float | AbstractNumber") -> "AbstractNumber | float":
        if isinstance(other, AbstractNumber):
            raise Imprecise(self.estimate.keys | other.estimate.keys)
        low, high = sorted(end * other for end in self.estimate.interval)
        factor = self.estimate.factor * abs(other)
        return other and self._derived(low, high, factor, lambda value: value / other)

    def __floordiv__(self, other: "float | AbstractNumber") -> "AbstractNumber":
        if isinstance(other, AbstractNumber):
            return other._divides(math.inf, self.estimate.factor, self.estimate.keys)
        low, high = sorted(end / self._positive(other) for end in self.estimate.interval)
        factor = self.estimate.factor / min(1, other)
        return self._derived(low - 1, high, factor, lambda value: (value + 1) * other)

    def __rfloordiv__(self, other: float) -> "AbstractNumber":
        return self._divides(abs(other) + 1, 0)

    def __mod__(self, other: "float | AbstractNumber") -> "AbstractNumber":
        if isinstance(other, AbstractNumber):
            return other._divides(math.inf, other.estimate.factor, self.estimate.keys)
        return self._derived(0, self._positive(other), 0)

    def __rmod__(self, other: float) -> "AbstractNumber":
        return self._divides(math.inf, self.estimate.factor)

    def __neg__(self) -> "AbstractNumber":
        low, high = self.estimate.interval
        return self._derived(-high, -low, self.estimate.factor, lambda value: -value)

    def __sub__(self, other: "float | AbstractNumber") -> "AbstractNumber":
        return self + -other

    def __rsub__(self, other: float) -> "AbstractNumber":
        return -self + other

    __radd__, __rmul__ = __add__, __mul__

    def __lt__(self, other: "float | AbstractNumber") -> bool:
        low, high = self._minus(other)
        return high < 0 or (low < 0 and self._guess_against(other))

    def __gt__(self, other: "float | AbstractNumber") -> bool:
        low, high = self._minus(other)
        return low > 0 or (high > 0 and self._guess_against(other))

    def __le__(self, other: "float | AbstractNumber") -> bool:
        return not self > other

    def __ge__(self, other: "float | AbstractNumber") -> bool:
        return not self < other

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, int | float | AbstractNumber):
            return False
        low, high = self._minus(other)
        return low == high == 0 or (low <= 0 <= high and self._guess_against(other))

    def __bool__(self) -> bool:
        return self != 0

    def _give_up(self, *_: object) -> NoReturn:
        raise Imprecise(self.estimate.keys)

    __hash__ = __int__ = __index__ = __float__ = __round__ = __abs__ = __pow__ = __str__ = _give_up
    __format__ = __truediv__ = __rtruediv__ = _give_up

    def _derived(
        self,
        low: float,
        high: float,
        factor: float,
        invert: Callable[[float], float] = lambda value: value,
        keys: Iterable[str] = (),
    ) -> "AbstractNumber":
        if factor > _LARGEST_FACTOR:
            self._give_up()
        estimate = Estimate(Interval(low, high), self.estimate.keys.union(keys), factor)
        return AbstractNumber(estimate, self.guess, invert=lambda value: self.invert(invert(value)))

    def _divides(self, size: float, factor: float, keys: Iterable[str] = ()) -> "AbstractNumber":
        """The result of dividing by this number, which is no larger than the dividend's `size`."""
        if self.estimate.interval.low < 1 and self.estimate.interval.high > -1:
            raise Imprecise(self.estimate.keys, map(self.invert, (-1, 1)))
        return self._derived(-size, size, factor, keys=keys)

    def _positive(self, divisor: float) -> float:
        return divisor if divisor > 0 else self._give_up()

    def _minus(self, other: "float | AbstractNumber") -> tuple[float, float]:
        low, high = self.estimate.interval
        if not isinstance(other, AbstractNumber):
            return (-other, -other) if abs(other) >= MAX_NUMBER else (low - other, high - other)
        if other.origin is self.origin:
            return self.offset - other.offset, self.offset - other.offset
        return low - other.estimate.interval.high, high - other.estimate.interval.low

    def _guess_against(self, other: "float | AbstractNumber") -> bool:
        if isinstance(other, AbstractNumber):
            return self.guess(Imprecise(self.estimate.keys | other.estimate.keys))
        return self.guess(Imprecise(self.estimate.keys, [self.invert(other)]))


def swap_within(value: Any, kind: type, swap: Callable[[Any], Any]) -> Any:
    """Applies `swap` to each `kind` in nested tuples. A value that holds none is returned itself."""
    if isinstance(value, kind):
        return swap(value)
    if not isinstance(value, tuple):
        return value
    parts = [swap_within(part, kind, swap) for part in value]
    if all(new is old for new, old in zip(parts, value, strict=True)):
        return value
    return getattr(type(value), "_make", tuple)(parts)


class Precision:
    """How precisely each number is tracked. The precision only ever increases."""

    def __init__(
        self,
        variables: Iterable[Variable],
        start: Mapping[str, Value],
        tested: set[str],
        texts: TextPrecision,
    ) -> None:
        self._texts = texts
        numbers = {found.key: found for found in variables if found.type.is_number}
        self._whole = {key for key, found in numbers.items() if found.type.python is int}
        self._start = {key: start.get(key) for key in numbers}
        self._widened = Counter[str]()
        self._windows: dict[str, Interval] = {}
        self._abstracted = set(numbers)
        self.approximated: list[str] = []
        for key, found in numbers.items():
            bounds = found.low is not None and found.high is not None and Interval(found.low, found.high)
            if bounds and (key in tested or bounds.high - bounds.low <= _FEW_VALUES):
                self._windows[key] = bounds
                self._abstracted.remove(key)

    def abstract(self, key: str, value: Any) -> Value:
        """Returns a value as the model stores it: exact or an interval. May raise Imprecise."""
        if key in self._texts:
            return self._texts.abstract(key, value)
        window = self._windows.get(key)
        if isinstance(value, AbstractNumber):
            interval, keys, factor = value.estimate
            if key in self._abstracted and factor <= 1 and (found := self._outside(key, interval, window)):
                return found
            raise Imprecise(keys - {key} or keys, [*interval, *(window or ())])
        if key not in self._abstracted:
            swap_within(value, AbstractNumber, hash)  # This raises if it holds an abstract number.
            return value  # type: ignore[no-any-return]
        if abs(value) > _LARGEST_START:
            raise Imprecise([key], [value])
        return self._outside(key, Interval(value, value), window) or value

    def outcomes(self, key: str, value: Any) -> list[Value]:
        """Like `abstract`, for a write. Only an approximated number can have more than one outcome."""
        if key in self.approximated and key in self._abstracted and isinstance(value, AbstractNumber):
            (low, high), keys, factor = value.estimate
            first, last = self._windows[key]
            inside = range(math.ceil(max(low, first)), math.floor(min(high, last)) + 1)
            if keys == {key} and factor <= 1 and 0 < len(inside) <= _MAX_LANDINGS:
                ends = (self._outside(key, Interval(end, end), self._windows[key]) for end in (low, high))
                return [*inside, *filter(None, ends)]
        return [self.abstract(key, value)]

    def approximate(self, values_seen: Mapping[str, Sequence[Any]]) -> bool:
        """Approximates these unbounded keys, given the values that each took. Returns False if
        none can be.
        """
        keys = [key for key in values_seen if key in self._whole and self._widened[key]]
        keys = [key for key in keys if key not in self.approximated and key not in self._abstracted]
        for key in keys:
            # Most purses are unbounded only upwards, and must not be taken to go below their lowest value.
            low, high = self._windows[key]
            below = [value for value in values_seen[key] if value < low]
            above = [value for value in values_seen[key] if value > high]
            near = [it for side in (below, above) if len(side) <= _MAX_VALUES_BEYOND_A_WINDOW for it in side]
            self._windows[key] = Interval(min([low, *near]), max([high, *near]))
            self._widened[key] = 0
            self._abstracted.add(key)
        self.approximated += keys
        return bool(keys)

    def reader(self, store: Mapping[str, Value]) -> Callable[[str], Value]:
        """Gives each key's value in a real store, as the model would hold it. That may raise Imprecise."""
        return lambda key: self.abstract(key, store.get(key, 0 if key.startswith(LEFT) else None))

    def expects(self, key: str, value: Value) -> bool:
        """Whether the value is in the key's window, and so is no sign that the key is unbounded."""
        window = self._windows.get(key)
        return window is not None and isinstance(value, int | float) and window.low <= value <= window.high

    def refine(self, imprecise: Imprecise) -> bool:
        """Widens the keys' windows, or makes the keys exact. Returns False if all were exact already."""
        keys = imprecise.keys & self._abstracted
        for key in keys:
            old: Any = self._windows.get(key)
            ends: list[Any] = [self._start[key], *imprecise.thresholds, *(old or ())]
            self._windows[key] = Interval(min(ends), max(ends))
            self._widened[key] += 1
            if self._windows[key] == old or self._widened[key] > _WIDENINGS:
                self._abstracted.remove(key)
        return bool(keys)

    def _outside(self, key: str, interval: Interval, window: Interval | None) -> Interval | None:
        """The stored interval that contains this one, or None if this one overlaps the window."""
        if window is None:
            return ANY
        is_whole = key in self._whole
        if interval.low > window.high:
            above = math.floor(window.high) + 1 if is_whole else math.nextafter(window.high, math.inf)
            return Interval(above, math.inf)
        if interval.high < window.low:
            below = math.ceil(window.low) - 1 if is_whole else math.nextafter(window.low, -math.inf)
            return Interval(-math.inf, below)
        return None
