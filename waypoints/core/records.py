"""The trace records that any feature may add."""

from dataclasses import dataclass

from blackboard import Record, Value
from blackboard.events import show


@dataclass(frozen=True, slots=True)
class Played(Record):
    """The world accepted an input."""

    depth = 0
    time: int
    verb: str
    arguments: tuple[str, ...]

    def describe(self) -> str:
        return f"[{self.time} ms] {' '.join((self.verb, *self.arguments))}"


@dataclass(frozen=True, slots=True)
class Changed(Record):
    """A piece of state, such as "link a -> b", has been given this value."""

    what: str
    value: Value

    def describe(self) -> str:
        return f"{self.what} = {show(self.value)}"
