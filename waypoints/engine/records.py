"""What the world adds to the trace."""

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
class Stage(Record):
    """A move has reached "begin", "continue" or "end". The opening move's source is empty."""

    depth = 1
    stage: str
    source: str
    destination: str
    heading: float | None
    """Where the player looks on arrival, unless they keep their own heading."""

    def describe(self) -> str:
        return f"-- {self.stage.capitalize()}: {self.source or '(start)'} -> {self.destination}"


@dataclass(frozen=True, slots=True)
class Said(Record):
    text: str
    who: str
    milliseconds: int | None

    def describe(self) -> str:
        return f"{self.who or 'the game'} says {self.text!r}"


@dataclass(frozen=True, slots=True)
class Changed(Record):
    """Something lasting, such as "item key" or "link a -> b", now has this value."""

    what: str
    value: Value

    def describe(self) -> str:
        return f"{self.what} = {show(self.value)}"
