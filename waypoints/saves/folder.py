"""A game's saves, in one folder."""

import hashlib
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from waypoints.core.atomic_write import write_file
from waypoints.core.confinement import leads_outside
from waypoints.engine.world import World
from waypoints.game.definitions import Game
from waypoints.saves.document import Save, SaveError, read_save, write_save
from waypoints.saves.history import AUTO, Autosave, History
from waypoints.saves.resuming import resume

QUICK = "quick"
NUMBERED = ("slot_1", "slot_2", "slot_3")


class SaveEntry(NamedTuple):
    """A slot's name is its file's, less `.json`."""

    slot: str
    saved_at: datetime
    at: str
    """Empty if the file cannot be read."""
    is_earlier_game: bool = False
    """Whether it is the last autosave of a line of play other than the latest."""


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
        """For a menu: the one to continue from, the player's own, the ends of other plays, the rest."""
        names = self._names()
        history = History(names)
        latest, others = history.tips[:1], history.tips[1:]
        own = (self._entry(name) for name in names if not Autosave.named(name))
        return [
            *(self._entry(save.slot) for save in latest),
            *sorted(own, key=lambda entry: entry.saved_at, reverse=True),
            *(self._entry(save.slot)._replace(is_earlier_game=True) for save in others),
            *(self._entry(save.slot) for save in history.saves if save not in (*latest, *others)),
        ]

    def write(self, slot: str, save: Save) -> None:
        try:
            write_save(self._confined(slot), save)
        except SaveError as error:
            raise SaveError(f"Cannot save {self.path(slot)}: {error}.") from None

    def delete(self, save: Autosave) -> None:
        with suppress(OSError):  # It is only clutter if it stays.
            self.path(save.slot).unlink()

    def read(self, slot: str) -> Save:
        """A save that has been tried in a world of its own. Raises CannotLoad."""
        try:
            return self._tried(slot)
        except SaveError as error:
            offer = next((entry for entry in self._earlier_than(slot) if self._loads(entry.slot)), None)
            raise CannotLoad(f"Cannot load {self.path(slot).name}: {error}.", offer) from None

    def _earlier_than(self, slot: str) -> list[SaveEntry]:
        """The latest first. Only the order of autosaves is known for sure; the rest go by their dates."""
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

    def _entry(self, slot: str) -> SaveEntry:
        try:
            save = read_save(self._confined(slot))
            return SaveEntry(slot, save.saved_at, save.at)
        except SaveError:
            with suppress(OSError):
                return SaveEntry(slot, datetime.fromtimestamp(self.path(slot).lstat().st_mtime, UTC), "")
        return SaveEntry(slot, datetime.now(UTC), "")  # Another copy of the game has just thinned it out.

    def _confined(self, slot: str) -> Path:
        if leads_outside(self.game.folder, self.path(slot)):
            raise SaveError("it is a link to somewhere outside the game's folder")
        return self.path(slot)

    def _tried(self, slot: str) -> Save:
        save = read_save(self._confined(slot))
        resume(World(self.game), save)
        return save

    def _loads(self, slot: str) -> bool:
        with suppress(SaveError):
            return bool(self._tried(slot))
        return False


def _users_folder(game: Game) -> Path:
    """Two games in folders of one name must not share saves, so a game with no `id` is known by its path."""
    place, saves = game.folder.resolve(), user_data_path("panda3d-waypoints", appauthor=False) / "saves"
    by_path = saves / f"{place.name[:40]}-{hashlib.sha256(bytes(place)).hexdigest()[:8]}"
    if game.id and not (saves / game.id).exists():
        # The saves from before the game had an `id` come with it.
        with suppress(OSError):
            for file in by_path.glob("*.json"):
                write_file(saves / game.id / file.name, file.read_bytes())
    return saves / game.id if game.id else by_path
