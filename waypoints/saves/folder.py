"""The folder that holds a game's saves. It lists, writes and loads them by slot.

A slot is a file's name without `.json`. If a save cannot be loaded, an earlier one is found to offer.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from platformdirs import user_data_path

from waypoints.core.atomic_write import write_file
from waypoints.core.confinement import leads_outside
from waypoints.core.interface_text import Words
from waypoints.features.game import Game
from waypoints.features.world import World
from waypoints.saves.document import Save, SaveError, read_save, write_save
from waypoints.saves.history import AUTO, Autosave, History
from waypoints.saves.resuming import resume

T = TypeVar("T")
QUICK, IMPORTED = "quick", "imported"
NUMBERED = ("slot_1", "slot_2", "slot_3")


@dataclass
class SaveEntry:
    """One save in a list. Its file is read only when its date or waypoint is asked for."""

    folder: "SaveFolder"
    slot: str
    is_earlier_game: bool = False
    """Whether it is the last autosave of a branch other than the latest."""

    @cached_property
    def _summary(self) -> tuple[datetime, str]:
        try:
            save = self.folder.read(self.slot)
            return save.saved_at, save.at
        except SaveError:
            with suppress(OSError):
                return datetime.fromtimestamp(self.folder.path(self.slot).lstat().st_mtime, UTC), ""
        return datetime.now(UTC), ""  # Another copy of the game has just deleted it.

    @property
    def saved_at(self) -> datetime:
        return self._summary[0]

    @property
    def at(self) -> str:
        """The player's waypoint, or "" if the file cannot be read."""
        return self._summary[1]


class CannotLoad(SaveError):
    def __init__(self, message: str, earlier: SaveEntry | None) -> None:
        super().__init__(message)
        self.earlier = earlier
        """The latest earlier save that does load."""


class SaveFolder:
    def __init__(self, game: Game, folder: Path | None = None) -> None:
        self.game = game
        self.folder = folder or _users_folder(game)

    def path(self, slot: str) -> Path:
        return self.folder / f"{slot}.json"

    def resolve(self, slot: str) -> str:
        """The name `auto` stands for the latest autosave."""
        return next((save.slot for save in self.history().saves), slot) if slot == AUTO else slot

    def history(self) -> History:
        return History(self._names())

    def entries(self) -> list[SaveEntry]:
        """In the menu's order: the latest autosave, the player's own saves, other branches, the rest."""
        names = self._names()
        history = History(names)
        latest, others = history.tips[:1], history.tips[1:]
        own = (SaveEntry(self, name) for name in names if not Autosave.named(name))
        return [
            *(SaveEntry(self, save.slot) for save in latest),
            *sorted(own, key=lambda entry: entry.saved_at, reverse=True),
            *(SaveEntry(self, save.slot, is_earlier_game=True) for save in others),
            *(SaveEntry(self, save.slot) for save in history.saves if save not in (*latest, *others)),
        ]

    def read(self, slot: str) -> Save:
        return read_save(self._confined(slot))

    def write(self, slot: str, save: Save) -> None:
        try:
            write_save(self._confined(slot), save)
        except SaveError as error:
            raise SaveError(f"Cannot save {self.path(slot)}: {error}.") from None

    def delete(self, save: Autosave) -> None:
        with suppress(OSError):  # An old autosave that cannot be deleted does no harm.
            self.path(save.slot).unlink()

    def load(self, slot: str, resuming: Callable[[Save], T]) -> T:
        """Reads a save and passes it to `resuming`. Raises CannotLoad if either raises SaveError."""
        try:
            return resuming(self.read(slot))
        except SaveError as error:
            offer = next((entry for entry in self._earlier_than(slot) if self._loads(entry.slot)), None)
            raise CannotLoad(f"Cannot load {self.path(slot).name}: {error}.", offer) from None

    def describe(self, entry: SaveEntry) -> str:
        """The save's label in a menu, in the player's language."""
        game, slot, autosave = self.game, entry.slot.partition(".")[0], Autosave.named(entry.slot)
        words = {
            AUTO: Words.AUTOSAVE,
            QUICK: Words.QUICK_SAVE,
            IMPORTED: Words.IMPORTED,
            "earlier_game": Words.EARLIER_GAME,
        }.get(slot)
        if entry.is_earlier_game:
            words = Words.EARLIER_GAME
        elif autosave and autosave.chapter:
            words = Words.CHAPTER_START
        parts = [
            game.translate(words or Words.SLOT, number=slot.removeprefix("slot_")),
            game.waypoints[entry.at].label(None) if entry.at in game.waypoints else "",
            f"{entry.saved_at.astimezone():%Y-%m-%d %H:%M:%S}",
        ]
        return " · ".join(filter(None, parts))

    def _earlier_than(self, slot: str) -> list[SaveEntry]:
        """The saves before this one, latest first. Autosaves go by their numbers, and others by date."""
        entries = {entry.slot: entry for entry in self.entries()}
        if (refused := entries.pop(slot, None)) is None:
            return []
        autosave = Autosave.named(slot)
        history = [save for save in self.history().saves if autosave and save < autosave]
        history.sort(key=lambda save: not autosave or save.branch != autosave.branch)
        first = [entries.pop(save.slot) for save in history if save.slot in entries]
        dated = (entry for entry in entries.values() if entry.saved_at <= refused.saved_at)
        return [*first, *sorted(dated, key=lambda entry: entry.saved_at, reverse=True)]

    def _names(self) -> list[str]:
        files = self.folder.glob("*.json")
        return [
            file.stem for file in files if not (file.is_symlink() and leads_outside(self.game.folder, file))
        ]

    def _confined(self, slot: str) -> Path:
        if leads_outside(self.game.folder, self.path(slot)):
            raise SaveError("it is a link to somewhere outside the game's folder")
        return self.path(slot)

    def _loads(self, slot: str) -> bool:
        with suppress(SaveError):
            return bool(resume(World(self.game), self.read(slot)))
        return False


def _users_folder(game: Game) -> Path:
    """The default folder. A game with no `id` is known by its path, so that namesakes share no saves."""
    place, saves = game.folder.resolve(), user_data_path("panda3d-waypoints", appauthor=False) / "saves"
    by_path = saves / f"{place.name[:40]}-{hashlib.sha256(bytes(place)).hexdigest()[:8]}"
    if game.id and not (saves / game.id).exists():
        # Copy over the saves that were made before the game had an `id`.
        with suppress(OSError):
            for file in by_path.glob("*.json"):
                write_file(saves / game.id / file.name, file.read_bytes())
    return saves / game.id if game.id else by_path
