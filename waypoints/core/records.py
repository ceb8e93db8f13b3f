"""The trace records that any feature may add."""

from dataclasses import dataclass, field
from typing import NamedTuple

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


class Media(NamedTuple):
    """What a card has besides its text. Each file is given by its path in the game's folder."""

    pictures: tuple[tuple[str, str], ...] = ()
    """Each picture's file and caption."""
    narration: str = ""
    video: str = ""
    link: str = ""


@dataclass(frozen=True, slots=True)
class Read(Record):
    """A note or a card is opened."""

    title: str
    text: str
    media: Media = field(default_factory=Media)

    def describe(self) -> str:
        return f"the player reads {self.title or self.text[:40]!r}"
