"""Keeps the stack of open menus and the queue of unread notes, and splits long lists into pages.

What the menus contain is in `game_menus.py`, `save_menus.py` and `settings_menu.py`.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from waypoints.core.interface_text import Words
from waypoints.features.game import Game
from waypoints.presenter.messages import Device, Menu, MenuExtras, Message

_LIST_PAGE, _LIST_PAGE_AS_TEXT = 7, 20
_MAX_NOTES_WAITING = 100


class Option(NamedTuple):
    """A button, or anything else that the player can pick from a list."""

    name: str
    label: str
    act: Callable[[], object]


class Page(NamedTuple):
    """A menu, with what its buttons do."""

    title: str
    text: str
    buttons: Sequence[Option]
    is_note: bool = False
    extras: MenuExtras = {}
    other_buttons: Sequence[Option] = ()
    """The buttons that are laid out through `extras`, such as a keypad's keys."""
    is_wary: bool = False
    """Whether to ignore the second half of a double click whose first half opened this page."""

    def as_data(self) -> Menu:
        buttons = [(name, label) for name, label, _ in self.buttons]
        return {
            "title": self.title,
            "text": self.text,
            "buttons": buttons,
            "is_note": self.is_note,
            **self.extras,
        }


class Overlay:
    """Something that covers the game while its clock runs on: a card, a puzzle or an item in the hand."""

    def page(self) -> Page | None:
        """The page to show, or None once the overlay should close."""
        raise NotImplementedError

    def receive(self, message: Message) -> None:
        """Takes a message that is not a press, and ignores it if it does not apply."""


class Menus:
    def __init__(self, game: Game, device: Device) -> None:
        self._say = game.translate
        self._page_size = _LIST_PAGE_AS_TEXT if device.is_turn_based else _LIST_PAGE
        self._stack: list[Callable[[], Page]] = []
        self._notes: deque[Overlay] = deque(maxlen=_MAX_NOTES_WAITING)
        self.close_up: Overlay | None = None
        """The puzzle or the item that is open. Notes are shown over it."""

    @property
    def is_open(self) -> bool:
        """The game stands still while a menu is open. It runs on behind a note."""
        return bool(self._stack)

    def top(self) -> Page | None:
        return self._stack[-1]() if self._stack else None

    @property
    def overlay(self) -> Overlay | None:
        return self._notes[0] if self._notes else self.close_up

    def open(self, page: Callable[[], Page]) -> None:
        """`page` is called in each frame, so that its labels stay up to date. It must be quick."""
        self._stack.append(page)

    def open_list(self, title: str, options: Iterable[Option], if_empty: str = "") -> None:
        """`options` may be very long: only those on the page that is shown are taken from it."""
        left = iter(options)
        shown = list(islice(left, self._page_size + 1))
        if len(shown) > self._page_size:
            rest = chain([shown.pop()], left)
            shown.append(self.button("more", Words.MORE, self.back, partial(self.open_list, title, rest)))
        page = Page(title, "" if shown else if_empty, [*shown, self.back_button()])
        self.open(lambda: page)

    def back(self) -> None:
        del self._stack[-1:]

    def close(self) -> None:
        self._stack.clear()

    def add_note(self, note: Overlay) -> None:
        self._notes.append(note)

    def close_overlay(self) -> None:
        if self._notes:
            self._notes.popleft()
        else:
            self.close_up = None

    def close_overlays(self) -> None:
        self._notes.clear()
        self.close_up = None

    def close_button(self) -> Option:
        return self.button("close", Words.CLOSE, self.close_overlay)

    def button(self, name: str, words: Words, *acts: Callable[[], object]) -> Option:
        return Option(name, self._say(words), _one_after_another(*acts))

    def back_button(self) -> Option:
        return self.button("back", Words.BACK, self.back)

    def closing(self, option: Option) -> Option:
        """The same option, which first closes the menus."""
        return option._replace(act=_one_after_another(self.close, option.act))


def _one_after_another(*acts: Callable[[], object]) -> Callable[[], object]:
    return lambda: [act() for act in acts]
