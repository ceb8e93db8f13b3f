"""Builds the menu that shows what has been said, a page at a time, starting with the latest."""

import math
from collections.abc import Iterable
from functools import partial

from waypoints.core.interface_text import Words
from waypoints.features.speech.memory import CHOSEN, LOG
from waypoints.features.world import World
from waypoints.presenter.menus import Menus, Page

_ROWS_IN_A_PAGE, _LETTERS_IN_A_ROW = 9, 62


def open_log(world: World, menus: Menus) -> None:
    entries = [
        f"{who} {text}" if who == CHOSEN else f"{who}: {text}" if who else text
        for who, text in LOG.get(world.store) or ()
    ]
    pages = _paged(reversed(entries))

    def show(number: int) -> None:
        turns = (("earlier", Words.EARLIER, number + 1), ("later", Words.LATER, number - 1))
        buttons = [
            menus.button(name, words, menus.back, partial(show, to))
            for name, words, to in turns
            if 0 <= to < len(pages)
        ]
        text = "\n".join(reversed(pages[number])) or world.game.translate(Words.NOTHING_SAID)
        page = Page(world.game.translate(Words.LOG), text, [*buttons, menus.back_button()])
        menus.open(lambda: page)

    show(0)


def _paged(entries: Iterable[str]) -> list[list[str]]:
    pages, rows = [list[str]()], 0
    for entry in entries:
        height = sum(math.ceil(len(row) / _LETTERS_IN_A_ROW) or 1 for row in entry.splitlines())
        if rows and rows + height > _ROWS_IN_A_PAGE:
            pages.append([])
            rows = 0
        pages[-1].append(entry)
        rows += height
    return pages
