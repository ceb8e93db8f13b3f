"""A list to pick one thing from, a page at a time."""

from collections.abc import Callable, Sequence

from waypoints.core.interface_text import Words
from waypoints.frontends.panda.interface.hud import Sheet
from waypoints.game.definitions import Game

Option = tuple[str, Callable[[], object]]
"""A label, and what picking it does."""

_PAGE = 7


class OptionList:
    def __init__(self, game: Game, title: str, options: Sequence[Option]) -> None:
        self._game = game
        self._title = title
        self._options = options
        self._first = 0

    def sheet(self) -> Sheet:
        page = list(enumerate(self._options))[self._first : self._first + _PAGE]
        rows = [(f"pick {number}", label) for number, (label, _) in page]
        rows += [("turn_page", self._game.translate(Words.MORE))] * (len(self._options) > _PAGE)
        return Sheet(self._title, "", [*rows, ("resume", self._game.translate(Words.BACK))])

    def turn_page(self) -> None:
        self._first = self._first + _PAGE if self._first + _PAGE < len(self._options) else 0

    def pick(self, number: int) -> None:
        self._options[number][1]()
