"""A game's saves, in one folder."""

import hashlib
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from waypoints.engine.world import World
from waypoints.game.confinement import leads_outside
from waypoints.game.definitions import Game
from waypoints.saves.document import Save, SaveError, previous_of, read_save, write_save
from waypoints.saves.resuming import resume

AUTO, QUICK, EARLIER = "auto", "quick", "earlier_game"
NUMBERED = ("slot_1", "slot_2", "slot_3")


class Entry(NamedTuple):
    """A slot's name is its file's, less `.json`."""

    slot: str
    saved_at: datetime
    at: str
    """Empty if the file cannot be read."""


class CannotLoad(SaveError):
    def __init__(self, message: str, earlier: Entry | None) -> None:
        super().__init__(message)
        self.earlier = earlier
        """The latest earlier save that does load."""


class Slots:
    def __init__(self, game: Game, folder: Path | None = None) -> None:
        self.game = game
        self.folder = folder or _users_folder(game)

    def path(self, slot: str) -> Path:
        return self.folder / f"{slot}.json"

    def entries(self) -> list[Entry]:
        """The latest first."""
        files = (file for file in self.folder.glob("*.json") if not leads_outside(self.game.folder, file))
        return sorted(map(_entry, files), key=lambda entry: entry.saved_at, reverse=True)

    def write(self, slot: str, save: Save) -> None:
        try:
            write_save(self._confined(slot), save)
        except SaveError as error:
            raise SaveError(f"Cannot save {self.path(slot)}: {error}.") from None

    def set_autosave_aside(self) -> None:
        """A new game's autosaves must never push out those of a game before."""
        aside = self.path(f"{EARLIER}.{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")
        try:
            for file_of in (previous_of, lambda path: path):
                with suppress(FileNotFoundError):
                    file_of(self.path(AUTO)).replace(file_of(aside))
        except OSError as error:
            raise SaveError(f"Cannot save {self.path(AUTO)}: {str(error.strerror).lower()}.") from None

    def read(self, slot: str) -> Save:
        """A save that has been tried in a world of its own. Raises CannotLoad."""
        try:
            return self._tried(slot)
        except SaveError as error:
            entries = self.entries()
            slots = [entry.slot for entry in entries]
            earlier = entries[slots.index(slot) + 1 :] if slot in slots else []
            offer = next((entry for entry in earlier if self._loads(entry.slot)), None)
            raise CannotLoad(f"Cannot load {self.path(slot).name}: {error}.", offer) from None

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
    place = game.folder.resolve()
    name = game.id or f"{place.name[:40]}-{hashlib.sha256(bytes(place)).hexdigest()[:8]}"
    return user_data_path("panda3d-waypoints", appauthor=False) / "saves" / name


def _entry(path: Path) -> Entry:
    try:
        save = read_save(path)
    except SaveError:
        return Entry(path.stem, datetime.fromtimestamp(path.lstat().st_mtime, UTC), "")
    return Entry(path.stem, save.saved_at, save.at)
