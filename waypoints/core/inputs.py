"""Defines the player's inputs.

A `Verb` declares one kind of input: how to list it, test it, make it, record it and describe it. That is
all that playthroughs, menus, the terminal, hints and proofs need of a new one, which is offered as a
button. Only `go`, `click`, `use`, `combine`, `look` and `look_away` are known by name elsewhere: the
presenter gives them gestures, and the prover treats walking specially.
"""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from blackboard.board import Task

W = TypeVar("W")


class Refused(Exception):
    """An input is not possible now. Nothing has changed."""


class Input(NamedTuple):
    """One input, as plain data. Its arguments are full names, or text."""

    verb: str
    arguments: tuple[str, ...]


def first_reason(tests: Iterable[Task]) -> str:
    """Runs tests until one gives a reason to refuse. Returns that reason, or "" if none does."""
    for test, *arguments in tests:
        if reason := test(*arguments):
            return str(reason)
    return ""


class Verb(Generic[W]):
    """One kind of input. A subclass must define `make`. The methods are given one input's arguments."""

    words: ClassVar[str] = ""
    """The input's label, which is translated with the game.

    `{0}` stands for the first argument, and so on.
    """
    is_local: ClassVar[bool] = True
    """Whether it matters where the player stands, so that a hint should say where."""

    def __init__(self, world: W, name: str, translate: Callable[..., str]) -> None:
        self.world = world
        self.name = name
        self.translate = translate

    def candidates(self) -> Iterable[tuple[str, ...]]:
        """The arguments that could ever have an effect here. This may read only the waypoint and chapter."""
        return [()]

    def why_not(self, *arguments: Any, **_: Any) -> str:
        """Why a candidate is refused now, or "" if it is not."""
        return ""

    def make(self, *arguments: Any, **_: Any) -> None:
        raise NotImplementedError(f"{type(self).__name__} needs a 'make' method")

    def tests(self, *arguments: Any, **_: Any) -> list[Task]:
        """The tests that the input must pass, each of which returns a reason to refuse, or "".

        Many small tests are cheaper to prove than one large one.
        """
        return [(self._why_no_candidate, arguments), (self.why_not, *arguments)]

    def resolve(self, *arguments: str) -> tuple[str, ...]:
        """The arguments in their usual spelling, if a program or a playthrough may spell them otherwise."""
        return arguments

    def offered(self) -> Iterable[tuple[str, ...]]:
        """The arguments to show to the player now."""
        return (found for found in self.candidates() if not first_reason(self.tests(*found)))

    # For the player, in their language.

    def label(self, *arguments: Any, **_: Any) -> str:
        blanks = {str(number): argument for number, argument in enumerate(arguments)}
        return self.translate(self.words or self.describe(*arguments), **blanks)

    def hint(self, *arguments: Any, **_: Any) -> str:
        return self.label(*arguments)

    # For the designer.

    def describe(self, *arguments: Any, **_: Any) -> str:
        """As in "Cannot *use key on door*"."""
        return " ".join((self.name, *arguments))

    def doing(self, *arguments: Any, **_: Any) -> str:
        """As in "After *using key on door*"."""
        return f"the input '{self.describe(*arguments)}'"

    def alternatives(self, *arguments: Any, **_: Any) -> tuple[str, Iterable[str]]:
        """For a refusal: a heading, and what the player could have named instead."""
        return "", ()

    def _why_no_candidate(self, arguments: tuple[str, ...]) -> str:
        """A proof tries only the candidates, so nothing else may be accepted."""
        return "" if arguments in self.candidates() else "it is not possible here"
