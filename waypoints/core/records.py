"""The trace records that any feature may add."""

from dataclasses import dataclass

from blackboard import Record, Value
from blackboard.events import show


@dataclass(frozen=True, slots=True)
class Played(Record):
    """An input was accepted."""

    depth = 0
    time: int
    verb: str
    arguments: tuple[str, ...]

    def describe(self) -> str:
        return f"[{self.time} ms] {' '.join((self.verb, *self.arguments))}"


@dataclass(frozen=True, slots=True)
class Changed(Record):
    """Something lasting, such as "item key" or "link a -> b", now has this value."""

    what: str
    value: Value

    def describe(self) -> str:
        return f"{self.what} = {show(self.value)}"
