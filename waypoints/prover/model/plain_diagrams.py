"""Holds decision diagrams in plain arrays, so that a state can be tested against them without `oxidd`."""

from array import array
from collections.abc import Callable, Mapping, Sequence

from blackboard import Value


class PlainDiagrams:
    """A set of states is a node's number. 0 is the empty set, and 1 holds every state."""

    def __init__(self, columns: Mapping[str, tuple[Sequence[Value], Sequence[int]]]) -> None:
        """For each key: its values in the order of their codes, and the variables of a code's bits."""
        self._columns = columns
        self._variables, self._lows, self._highs = (array("i", [0, 0]) for _ in range(3))

    def add(self, variable: int, low: int, high: int) -> int:
        self._variables.append(variable)
        self._lows.append(low)
        self._highs.append(high)
        return len(self._variables) - 1

    def point(self, value_of: Callable[[str], Value]) -> frozenset[int] | None:
        """The variables that are true in one state. None if it has a value that the model never met."""
        true: set[int] = set()
        for key, (values, bits) in self._columns.items():
            if (value := value_of(key)) not in values:
                return None
            code = values.index(value)
            true.update(bit for place, bit in enumerate(bits) if code >> place & 1)
        return frozenset(true)

    def holds(self, node: int, point: frozenset[int]) -> bool:
        variables, lows, highs = self._variables, self._lows, self._highs
        while node > 1:
            node = highs[node] if variables[node] in point else lows[node]
        return node == 1
