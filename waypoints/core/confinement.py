"""Keeps reads and writes inside a game's folder.

A game may come from a stranger, so a symbolic link in its folder is never followed out of it.
"""

import os
from pathlib import Path

LEADS_OUTSIDE = "This is a link to somewhere outside the game's folder."


def leads_outside(game: Path, path: Path) -> bool:
    """Whether the path goes into the game's folder, and then ends elsewhere."""
    home, written = real(game), Path(os.path.abspath(path))  # noqa: PTH100 - links must stay unresolved.
    return not real(path).is_relative_to(home) and any(real(folder) == home for folder in written.parents)


def confined(game: Path, path: Path) -> Path:
    """The same path. Raises OSError if it leads outside."""
    if leads_outside(game, path):
        raise OSError(None, LEADS_OUTSIDE, str(path))
    return path


def real(path: Path) -> Path:
    """Like `Path.resolve`, which before Python 3.13 raises RuntimeError for a link that leads to itself."""
    return Path(os.path.realpath(path))
