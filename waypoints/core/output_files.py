"""The files that commands make, such as maps and pictures. A command replaces only what a command wrote."""

import re
from pathlib import Path

from waypoints.core.atomic_write import write_file
from waypoints.core.confinement import confined, real
from waypoints.core.game import BaseGame

MARK = "Written by waypoints, which replaces it on its next run unless you delete this line."
"""A comment, or a picture's metadata, by which most outputs are known again."""


class NotOurs(OSError):
    """The file is the author's."""


class Output:
    def __init__(self, game: BaseGame, path: Path, signature: str = re.escape(MARK)) -> None:
        """`signature` is a pattern that every such file holds. Raises OSError if the path cannot be used."""
        self.path = confined(game.folder, path)
        self._game = game
        self._signature = signature.encode()
        self._require_our_own()

    def write(self, contents: bytes | str) -> None:
        self._require_our_own()  # Making it may have taken minutes.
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
