"""Numbers are followed only as closely as the rules look at them.

A number starts wholly vague. The engine computes with a stand-in for it, and where a comparison could go
either way, both are tried. If they end alike, the number did not matter there. If not, it is followed
exactly in a window round the values that it was compared with, and is vague only outside; and if that is
still too loose, exactly. So all the states that one vague value stands for behave alike.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NoReturn

from blackboard import Value
from fsm.types import MAX_NUMBER, Variable

# Within these, no vague number can reach MAX_NUMBER in under a billion steps.
LARGEST_STEP = 10**6
_LARGEST_FACTOR = 10**3
_LARGEST_START = 10**12

_WIDENINGS = 8
_FEW_VALUES = 16


class Span(NamedTuple):
    """Every number from `low` to `high`."""

    low: float
    high: float


ANY = Span(-math.inf, math.inf)


class Estimate(NamedTuple):
    """A vague number as plain data: where it lies, and which keys it came from, times what."""

    span: Span
    keys: frozenset[str]
    factor: float = 1


class Imprecise(BaseException):
    """These keys must be followed more closely, up to these landmarks."""

    def __init__(self, keys: Iterable[str], landmarks: Iterable[float] = ()) -> None:
        self.keys = frozenset(keys)
        self.landmarks = [landmark for landmark in landmarks if math.isfinite(landmark)]


@dataclass(eq=False, repr=False)
class AbstractNumber:
    """What the engine computes with. `guess` answers a comparison that could go either way."""

    estimate: Estimate
    guess: Callable[[Imprecise], bool]
    """Answers a comparison that could go either way."""
    origin: object = field(default_factory=object)
    """Two numbers that share an origin differ by exactly their offsets, so n + 1 is unequal to n."""
    offset: float = 0
    undo: Callable[[float], float] = lambda value: value
    """Gives roughly the value that its key must hold for this number to have a given value."""

    @classmethod
    def read_from(cls, key: str, guess: Callable[[Imprecise], bool], span: Span = ANY) -> "AbstractNumber":
        return cls(Estimate(span, frozenset([key])), guess)

    def __add__(self, other: "float | AbstractNumber") -> "AbstractNumber":
        (low, high), keys, factor = self.estimate
        if isinstance(other, AbstractNumber):
            span, more_keys, more = other.estimate
            return self._derived(low + span.low, high + span.high, factor + more, keys=more_keys)
        if abs(other) > LARGEST_STEP:
            self._give_up()
        estimate = Estimate(Span(low + other, high + other), keys, factor)
        return AbstractNumber(
            estimate, self.guess, self.origin, self.offset + other, lambda value: self.undo(value - other)
        )

    def __mul__(self, other: "float | AbstractNumber") -> "AbstractNumber | float":
        if isinstance(other, AbstractNumber):
            raise Imprecise(self.estimate.keys | other.estimate.keys)
        low, high = sorted(end * other for end in self.estimate.span)
        return other and self._derived(
            low, high, self.estimate.factor * abs(other), lambda value: value / other
        )

    def __floordiv__(self, other: "float | AbstractNumber") -> "AbstractNumber":
        if isinstance(other, AbstractNumber):
            return other._divides(math.inf, self.estimate.factor, self.estimate.keys)
        low, high = sorted(end / self._positive(other) for end in self.estimate.span)
        return self._derived(
            low - 1, high, self.estimate.factor / min(1, other), lambda value: (value + 1) * other
        )

    def __rfloordiv__(self, other: float) -> "AbstractNumber":
        return self._divides(abs(other) + 1, 0)

    def __mod__(self, other: "float | AbstractNumber") -> "AbstractNumber":
        if isinstance(other, AbstractNumber):
            return other._divides(math.inf, other.estimate.factor, self.estimate.keys)
        return self._derived(0, self._positive(other), 0)

    def __rmod__(self, other: float) -> "AbstractNumber":
        return self._divides(math.inf, self.estimate.factor)

    def __neg__(self) -> "AbstractNumber":
        low, high = self.estimate.span
        return self._derived(-high, -low, self.estimate.factor, lambda value: -value)

    def __sub__(self, other: "float | AbstractNumber") -> "AbstractNumber":
        return self + -other

    def __rsub__(self, other: float) -> "AbstractNumber":
        return -self + other

    __radd__, __rmul__ = __add__, __mul__

    def __lt__(self, other: "float | AbstractNumber") -> bool:
        low, high = self._minus(other)
        return high < 0 or (low < 0 and self._doubt(other))

    def __gt__(self, other: "float | AbstractNumber") -> bool:
        low, high = self._minus(other)
        return low > 0 or (high > 0 and self._doubt(other))

    def __le__(self, other: "float | AbstractNumber") -> bool:
        return not self > other

    def __ge__(self, other: "float | AbstractNumber") -> bool:
        return not self < other

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, int | float | AbstractNumber):
            return False
        low, high = self._minus(other)
        return low == high == 0 or (low <= 0 <= high and self._doubt(other))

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
        undo: Callable[[float], float] | None = None,
        keys: Iterable[str] = (),
    ) -> "AbstractNumber":
        if factor > _LARGEST_FACTOR:
            self._give_up()
        estimate = Estimate(Span(low, high), self.estimate.keys.union(keys), factor)
        return AbstractNumber(
            estimate, self.guess, undo=lambda value: self.undo(undo(value) if undo else value)
        )

    def _divides(self, size: float, factor: float, keys: Iterable[str] = ()) -> "AbstractNumber":
        """The result of dividing by this, which is no larger than what was divided."""
        if self.estimate.span.low < 1 and self.estimate.span.high > -1:
            raise Imprecise(self.estimate.keys, map(self.undo, (-1, 1)))
        return self._derived(-size, size, factor, keys=keys)

    def _positive(self, divisor: float) -> float:
        return divisor if divisor > 0 else self._give_up()

    def _minus(self, other: "float | AbstractNumber") -> tuple[float, float]:
        low, high = self.estimate.span
        if not isinstance(other, AbstractNumber):
            return (-other, -other) if abs(other) >= MAX_NUMBER else (low - other, high - other)
        if other.origin is self.origin:
            return self.offset - other.offset, self.offset - other.offset
        return low - other.estimate.span.high, high - other.estimate.span.low

    def _doubt(self, other: "float | AbstractNumber") -> bool:
        if isinstance(other, AbstractNumber):
            return self.guess(Imprecise(self.estimate.keys | other.estimate.keys))
        return self.guess(Imprecise(self.estimate.keys, [self.undo(other)]))


def swap_within(value: Any, kind: type, swap: Callable[[Any], Any]) -> Any:
    """With each `kind` swapped, however deep in tuples it lies. What holds none is returned itself."""
    if isinstance(value, kind):
        return swap(value)
    if not isinstance(value, tuple):
        return value
    parts = [swap_within(part, kind, swap) for part in value]
    if all(new is old for new, old in zip(parts, value, strict=True)):
        return value
    return getattr(type(value), "_make", tuple)(parts)


class Precision:
    """How closely each number is followed. It only ever gets closer."""

    def __init__(self, variables: Iterable[Variable], start: Mapping[str, Value], tested: set[str]) -> None:
        self._numbers = {found.key: found for found in variables if found.type.is_number}
        self._start = start
        self._widened = Counter[str]()
        self._windows: dict[str, Span] = {}
        self._vague = set(self._numbers)
        for key, found in self._numbers.items():
            bounds = found.low is not None and found.high is not None and Span(found.low, found.high)
            if bounds and (key in tested or bounds.high - bounds.low <= _FEW_VALUES):
                self._windows[key] = bounds
                self._vague.remove(key)

    def abstract(self, key: str, value: Any) -> Value:
        """What the model stores for this value. Raises Imprecise if no one thing stands for all of it."""
        window = self._windows.get(key)
        if isinstance(value, AbstractNumber):
            span, keys, factor = value.estimate
            if key in self._vague and factor <= 1 and (found := self._outside(key, span, window)):
                return found
            raise Imprecise(keys - {key} or keys, [*span, *(window or ())])
        if key not in self._vague:
            swap_within(value, AbstractNumber, hash)  # Raises, if a vague number is hidden inside.
            return value  # type: ignore[no-any-return]
        if abs(value) > _LARGEST_START:
            raise Imprecise([key], [value])
        return self._outside(key, Span(value, value), window) or value

    def expects(self, key: str, value: Value) -> bool:
        """Whether the rules name numbers on both sides of this one, so that it is not running away."""
        window = self._windows.get(key)
        return window is not None and isinstance(value, int | float) and window.low <= value <= window.high

    def refine(self, doubt: Imprecise) -> bool:
        """Returns False if there is nothing to follow more closely."""
        keys = doubt.keys & self._vague
        for key in keys:
            old: Any = self._windows.get(key)
            ends: list[Any] = [self._start[key], *doubt.landmarks, *(old or ())]
            self._windows[key] = Span(min(ends), max(ends))
            self._widened[key] += 1
            if self._windows[key] == old or self._widened[key] > _WIDENINGS:
                self._vague.remove(key)
        return bool(keys)

    def _outside(self, key: str, span: Span, window: Span | None) -> Span | None:
        if window is None:
            return ANY
        is_whole = self._numbers[key].type.python is int
        if span.low > window.high:
            above = math.floor(window.high) + 1 if is_whole else math.nextafter(window.high, math.inf)
            return Span(above, math.inf)
        if span.high < window.low:
            below = math.ceil(window.low) - 1 if is_whole else math.nextafter(window.low, -math.inf)
            return Span(-math.inf, below)
        return None
