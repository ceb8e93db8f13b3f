"""Defines the context that every action and expression runs in, its random numbers, and its errors."""

import random
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Generic, TypeVar

from blackboard import Blackboard, EndlessCascade, Event, Slot, Store
from blackboard.store import ForbiddenAccess
from fsm.source.nodes import SourceLocation

Host = TypeVar("Host", covariant=True)

DRAWS = Slot[int]("random:draws", int)
NO_EVENT = Event("")


class RunError(Exception):
    """The rules asked for something impossible. The cascade that did so is undone."""

    def __init__(self, message: str, place: SourceLocation | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


def located(error: Exception, place: SourceLocation) -> RunError:
    """Turns any failure of a rule, or of a plug-in, into a RunError at the innermost known place."""
    if isinstance(error, RunError):
        return RunError(error.message, error.place or place)
    if isinstance(error, ZeroDivisionError):
        return RunError("this divides by zero", place)
    if isinstance(error, OverflowError | EndlessCascade | ForbiddenAccess):
        return RunError(str(error), place)
    return RunError(f"this failed with {type(error).__name__}: {error}", place)


def count_a_draw(store: Store) -> int:
    """Counts one random draw. Returns how many came before it."""
    draws = DRAWS.get(store) or 0
    DRAWS.set(store, to=draws + 1)
    return draws


class Dice:
    """Random numbers that can be replayed. Each follows from the seed and a count that is kept in the store.

    `rolls`, if given, fixes the results of the first draws.
    """

    def __init__(self, seed: int = 0, rolls: Sequence[int] = ()) -> None:
        self.seed = seed
        self.rolls = rolls

    def roll(self, store: Store, sides: int, owner: str = "", weights: Sequence[float] = ()) -> int:
        """A number from 0 to `sides - 1`. `owner` is the address of the rule that asks, for subclasses.

        `weights`, if given, say how likely each side is. None of them is zero.
        """
        draws = count_a_draw(store)
        if draws >= len(self.rolls):
            # Of the generator's methods, only random() is promised to be the same in every Python.
            chance = random.Random(f"{self.seed}/{draws}").random()
            limits = list(accumulate(weights)) or range(1, sides + 1)
            return min(bisect_right(limits, chance * limits[-1]), sides - 1)
        if not 0 <= self.rolls[draws] < sides:
            raise RunError(
                f"'rolls' asks for branch {self.rolls[draws]}, but these run from 0 to {sides - 1}"
            )
        return self.rolls[draws]


class Context(Generic[Host]):
    """`host` is the embedding program, `owner` the address of the running rule, `event` what it heard."""

    __slots__ = ("board", "dice", "event", "host", "owner", "store")

    def __init__(
        self, board: Blackboard, host: Host, dice: Dice, owner: str = "", event: Event = NO_EVENT
    ) -> None:
        self.board = board
        self.store = board.store
        self.host = host
        self.dice = dice
        self.owner = owner
        self.event = event

    def of(self, owner: str, event: Event = NO_EVENT) -> "Context[Host]":
        return Context(self.board, self.host, self.dice, owner, event)
