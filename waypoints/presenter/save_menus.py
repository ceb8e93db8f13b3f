"""Builds the menus for saving and loading. The saves are listed when a menu opens, and not in each frame."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from waypoints.core.interface_text import Words
from waypoints.presenter.menus import Menus, Option, Page
from waypoints.presenter.save_exchange import SaveExchange
from waypoints.saves.autosave import Autosaver
from waypoints.saves.folder import NUMBERED, QUICK, CannotLoad, SaveEntry, SaveFolder


class SaveMenus:
    def __init__(
        self,
        menus: Menus,
        folder: SaveFolder,
        autosaver: Autosaver,
        load: Callable[[str], object],
        exchange: SaveExchange | None,
    ) -> None:
        self._exchange = exchange
        self._menus = menus
        self._folder = folder
        self._autosaver = autosaver
        self._load = load
        self._say = folder.game.translate
        self.describe = folder.describe

    def entries(self) -> list[SaveEntry]:
        self._autosaver.wait_for_writes()
        return self._folder.entries()

    def shortcut(self, name: str) -> None:
        if name == "save":
            self._autosaver.request_save(QUICK)
        elif name == "load":
            self.load(QUICK)
        elif name == "saves":
            self.open_load_menu()
        elif name == "continue":
            self.load_the_latest()

    def open_save_menu(self) -> None:
        labels = {slot: self._say(Words.SLOT, number=number) for number, slot in enumerate(NUMBERED, 1)}
        labels |= {entry.slot: self.describe(entry) for entry in self.entries() if entry.slot in labels}
        save = self._autosaver.request_save
        options = (Option(f"save {slot}", label, partial(save, slot)) for slot, label in labels.items())
        exporting = self._exchange.export_button() if self._exchange else []
        self._menus.open_list(self._say(Words.SAVE), [*map(self._menus.closing, options), *exporting])

    def open_load_menu(self) -> None:
        options = (self._loading(entry, self.describe(entry)) for entry in self.entries())
        importing = self._exchange.import_button() if self._exchange else []
        self._menus.open_list(
            self._say(Words.LOAD), chain(importing, options), if_empty=self._say(Words.NO_SAVES)
        )

    def load_the_latest(self) -> None:
        if entries := self.entries():
            self.load(entries[0].slot)
        else:
            self.open_load_menu()

    def load(self, slot: str) -> None:
        """If the save is refused, a menu says why, and offers an earlier one."""
        self._autosaver.wait_for_writes()
        try:
            self._load(slot)
        except CannotLoad as error:
            buttons = [self._menus.back_button()]
            if error.earlier:
                label = self._say(Words.LOAD_INSTEAD, save=self.describe(error.earlier))
                buttons.insert(0, self._loading(error.earlier, label))
            page = Page("", str(error), buttons)
            self._menus.open(lambda: page)

    def _loading(self, entry: SaveEntry, label: str) -> Option:
        return Option(f"load {entry.slot}", label, partial(self.load, entry.slot))
