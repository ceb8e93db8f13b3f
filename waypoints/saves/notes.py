"""An object's notes and what presentation actions have left of its look share one table in a save."""

import re
from collections.abc import Mapping

from blackboard import Value

_CHANNEL = re.compile(r"offset|turn|tint|clip|fade|shader/.*")
_ESCAPE = "note/"


def is_channel(name: str) -> bool:
    return _CHANNEL.fullmatch(name) is not None


def as_one_table(notes: Mapping[str, Value], looks: Mapping[str, Value]) -> dict[str, Value]:
    """A plug-in's note that has a channel's name is marked as a note."""
    marked = {_ESCAPE * (is_channel(name) or name.startswith(_ESCAPE)) + name: notes[name] for name in notes}
    return dict(sorted({**marked, **looks}.items()))


def unmarked(name: str) -> str:
    return name.removeprefix(_ESCAPE)
