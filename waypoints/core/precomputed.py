"""Lets a packed game do without the libraries that only loading needs, since a browser lacks them.

Work such as parsing YAML or reading a model's outline goes through `precomputed`. Ordinarily that just does
the work. While a game is being packed, the answers are also recorded. The packed game adopts them, and then
never does that work.

The answers are pickles, which can run code. So they are only ever read from a packed program's own files, and
never from a game's folder.
"""

import pickle
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path, PurePath
from typing import Any, TypeVar

from fsm import SourceLocation

T = TypeVar("T")

PLUGIN_MODULES = "waypoints_plugin_"
"""How the name of each plug-in's module starts."""

Question = tuple[str | float | PurePath, ...]
"""Identifies one piece of work. It starts with a word for the kind of work."""


class Recording:
    def __init__(self, moves: Mapping[Path, str]) -> None:
        """`moves` says where each of the author's folders will be in the packed game."""
        self._moves = moves
        self._answers: dict[Question, bytes] = {}

    def add(self, question: Question, answer: object) -> None:
        _MovingPickler(pickled := BytesIO(), self._moved).dump(answer)
        self._answers[_plain(question, self._moved)] = pickled.getvalue()

    def dumps(self) -> bytes:
        return pickle.dumps(self._answers)

    def _moved(self, path: PurePath) -> str:
        for old, new in self._moves.items():
            if path.is_relative_to(old):
                return f"{new}/{path.relative_to(old).as_posix()}"
        return path.as_posix()


class _MovingPickler(pickle.Pickler):
    def __init__(self, file: BytesIO, moved: Callable[[PurePath], str]) -> None:
        super().__init__(file)
        self._moved = moved

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, PurePath):
            return Path, (self._moved(value),)
        if isinstance(value, SourceLocation):
            return SourceLocation, (self._moved(PurePath(value.file)), *value[1:])
        if isinstance(value, tuple) and type(value).__module__.startswith(PLUGIN_MODULES):
            # A plug-in's module gets another name when packed, so its named tuples become plain tuples.
            return tuple, (list(value),)
        return NotImplemented


_adopted: dict[Question, bytes] = {}
_recordings: list[Recording] = []


def precomputed(question: Question, work: Callable[[], T]) -> T:
    if _adopted and (pickled := _adopted.get(_plain(question, PurePath.as_posix))):
        return pickle.loads(pickled)  # type: ignore[no-any-return]
    answer = work()
    for recording in _recordings:
        recording.add(question, answer)
    return answer


@contextmanager
def recording(moves: Mapping[Path, str]) -> Iterator[Recording]:
    _recordings.append(Recording(moves))
    try:
        yield _recordings[-1]
    finally:
        _recordings.pop()


def adopt(answers: bytes) -> None:
    _adopted.update(pickle.loads(answers))


def _plain(question: Question, spell: Callable[[PurePath], str]) -> Question:
    """The question as plain strings. A `Text` would carry its place in the author's files into the pack."""
    return tuple(spell(part) if isinstance(part, PurePath) else str(part) for part in question)
