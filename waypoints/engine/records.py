"""What the world adds to the trace."""

from dataclasses import dataclass
from typing import Any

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


@dataclass(frozen=True, slots=True)
class Presented(Record):
    """One channel of how an object looks ("" is the screen) heads for a new value."""

    time: int
    subject: str
    channel: str
    before: tuple[Any, ...] | None
    value: tuple[Any, ...]
    milliseconds: int

    def describe(self) -> str:
        over = f" over {self.milliseconds} ms" if self.milliseconds else ""
        parts = ", ".join(f"{part:g}" if isinstance(part, float) else show(part) for part in self.value)
        return f"{self.channel} of {self.subject or 'the screen'} = {parts}{over}"


@dataclass(frozen=True, slots=True)
class Sounded(Record):
    """`verb` is "play", "loop" or "stop"."""

    verb: str
    file: str
    at: str
    volume: float

    def describe(self) -> str:
        return f"{self.verb} {self.file}{f' at {self.at}' if self.at else ''}"


@dataclass(frozen=True, slots=True)
class Faced(Record):
    heading: float

    def describe(self) -> str:
        return f"the player faces {self.heading:g}"


@dataclass(frozen=True, slots=True)
class Read(Record):
    title: str
    text: str

    def describe(self) -> str:
        return f"the player reads {self.title or self.text[:40]!r}"
