"""Writes the files that commands make, such as maps and pictures.

A command replaces only a file that a command wrote, and never one of the author's own.
"""

import re
from pathlib import Path

from waypoints.core.atomic_write import write_file
from waypoints.core.confinement import confined, real
from waypoints.core.game import BaseGame

MARK = "Written by waypoints, which replaces it on its next run unless you delete this line."
"""Most outputs carry this in a comment or in a picture's metadata, so that they can be recognised."""


class NotOurs(OSError):
    """The file belongs to the author, so it must not be replaced."""


class Output:
    def __init__(self, game: BaseGame, path: Path, signature: str = re.escape(MARK)) -> None:
        """`signature` is a pattern that every such file holds. Raises OSError if the path cannot be used."""
        self.path = confined(game.folder, path)
        self._game = game
        self._signature = signature.encode()
        self._require_our_own()

    def write(self, contents: bytes | str) -> None:
        self._require_our_own()  # The file may have changed while the contents were being made.
        write_file(self.path, contents)

    def _require_our_own(self) -> None:
        path = self.path
        if real(path) in self._game.assets.used:
            message = "The game uses this file, so it was not replaced. Choose another name."
            raise NotOurs(None, message, str(path))
        if path.exists() and not (path.is_file() and self._is_empty_or_signed(path.read_bytes())):
            message = (
                "A file of your own has this name, so it was not replaced. Delete it, or choose another name."
            )
            raise NotOurs(None, message, str(path))

    def _is_empty_or_signed(self, contents: bytes) -> bool:
        return not contents or re.search(self._signature, contents) is not None
