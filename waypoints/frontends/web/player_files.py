"""Keeps a player's saves and settings as ordinary files in the worker's memory, and says which have changed.

The worker copies those to the browser's storage, one entry for each, and to the game's other tabs. So tabs
share a folder just as two copies of a desktop game do.
"""

from collections.abc import Mapping
from pathlib import Path

from waypoints.core.atomic_write import write_file
from waypoints.features.game import Game
from waypoints.saves.document import Save
from waypoints.saves.folder import SaveFolder
from waypoints.saves.history import Autosave

Files = Mapping[str, str | None]
"""Each file's text by its name, or None for a file that has been deleted."""


class _WatchedFolder(SaveFolder):
    has_changed = False

    def write(self, slot: str, save: Save) -> None:
        self.has_changed = True
        super().write(slot, save)

    def delete(self, save: Autosave) -> None:
        self.has_changed = True
        super().delete(save)


class PlayerFiles:
    def __init__(self, home: Path, stored: Files) -> None:
        self._home = home
        self._known: dict[str, str | None] = {}
        self.take(stored)

    def save_folder(self, game: Game) -> SaveFolder:
        self._saves = _WatchedFolder(game, self._home / "saves")
        return self._saves

    def take(self, files: Files) -> None:
        for name, text in files.items():
            if text is None:
                (self._home / name).unlink(missing_ok=True)
            else:
                write_file(self._home / name, text)
        self._known |= files

    def changed(self, *, surely: bool) -> Files:
        """The files changed since the last call. It looks only after a save, or if `surely` is set."""
        if not (surely or self._saves.has_changed):
            return {}
        paths = self._home.rglob("*.json")
        now: dict[str, str | None] = {
            it.relative_to(self._home).as_posix(): it.read_text("utf-8") for it in paths
        }
        before, self._known, self._saves.has_changed = self._known, now, False
        return {name: now.get(name) for name in before | now if now.get(name) != before.get(name)}
