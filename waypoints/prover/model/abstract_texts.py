"""Tracks a text only as precisely as the rules look at it, as a typed password needs.

If a text variable is only shown, added to, and compared with fixed texts, then a value that is not the start
of one of those can never come to equal one. All such values of one length behave alike, so one stands for
them all. The length is kept because a text that grows too long is an error.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from unicodedata import combining, normalize

from fsm.types import VARIABLES, Variable
from waypoints.features.game import Game


class TextPrecision:
    def __init__(self, game: Game, variables: Iterable[Variable]) -> None:
        wanted = defaultdict[str, set[str]](set)
        for mention in game.mentions_as("compared with"):
            wanted[mention.name].add(_without_accents(mention.origin))
        # The engine reads properties by itself, and a plug-in can read anything.
        keys = {it.key for it in variables if it.type.python is str and VARIABLES.owns(it.key)}
        keys -= keys if game.extensions.logic_from else {it.name for it in game.mentions_as("used whole")}
        self._wanted = {key: wanted[key] for key in keys}
        first_letters = {text[:1] for texts in wanted.values() for text in texts}
        self._filler = next(letter for letter in map(chr, count(ord("?"))) if letter not in first_letters)

    def __contains__(self, key: str) -> bool:
        return key in self._wanted

    def abstract(self, key: str, text: str) -> str:
        start = _without_accents(text)
        return text if any(it.startswith(start) for it in self._wanted[key]) else self._filler * len(text)


def _without_accents(text: str) -> str:
    """An accent may be added after its letter, and the two then equal the accented letter."""
    return "".join(it for it in normalize("NFD", text) if not combining(it))
