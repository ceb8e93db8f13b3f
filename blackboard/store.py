"""Holds all changing state, as small immutable values under `folder:name` keys.

Each write is noted in a journal until the next commit, so that a failed cascade can be rolled back.
Cosmetic keys are kept apart from the rest: listeners may not read them, and code that does read them may
write nothing else. So nothing cosmetic can ever change what happens.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from enum import Enum, auto
from typing import Any, TypeAlias, TypeVar

Value: TypeAlias = "bool | int | float | str | tuple[Any, ...] | None"

T = TypeVar("T")
COSMETIC_PREFIX = "@"


class Access(Enum):
    """Who is using the store."""

    OUTSIDE = auto()
    """Code that is no part of a cascade, or only observes it. It may read and write anything."""
    RULE = auto()
    """A listener. It may not read cosmetic keys."""
    COSMETIC = auto()
    """A listener that is changing only what is displayed. It may write only cosmetic keys."""


_COSMETIC = Access.COSMETIC  # Looking up a member of an enum is slow.


class ForbiddenAccess(Exception):
    """Cosmetic state was about to affect what happens."""


class Store:
    """A flat mapping with a journal. An absent key reads as None, and writing None removes a key."""

    keeps_cosmetic_keys = True
    """A subclass may drop them. Code can then skip the work of finding their values."""

    def __init__(
        self, initial: Mapping[str, Value] | None = None, changed: Callable[[str], None] = lambda _: None
    ) -> None:
        self.initial = initial or {}
        self.access = Access.OUTSIDE
        self._changed = changed
        self._values: dict[str, Value] = {}
        self._folders: defaultdict[str, set[str]] = defaultdict(set)
        self._journal: dict[str, Value] = {}
        self._reads: set[str] | None = None
        for key, value in self.initial.items():
            self._put(key, value)

    def get(self, key: str) -> Any:
        if key and key[0] == COSMETIC_PREFIX:
            self._check_read(key)
        if self._reads is not None:
            self._reads.add(key)
        return self._values.get(key)

    def call_as(self, access: Access, function: Callable[..., T], *arguments: object) -> T:
        outer, self.access = self.access, access
        try:
            return function(*arguments)
        finally:
            self.access = outer

    def _check_read(self, key: str) -> None:
        if self.access is Access.RULE:
            raise ForbiddenAccess(
                f"a rule may not read '{key[1:].partition(':')[0]}', which is only for display"
            )

    def _check_write(self, key: str) -> None:
        if self.access is Access.COSMETIC and not key.startswith(COSMETIC_PREFIX):
            raise ForbiddenAccess(f"a cosmetic action may not write '{key}', which rules can read")

    def names_in(self, folder: str) -> list[str]:
        """The sorted names of the `folder:name` keys that are present. Counts as a read of `folder:`."""
        if folder and folder[0] == COSMETIC_PREFIX:
            self._check_read(folder)
        if self._reads is not None:
            self._reads.add(f"{folder}:")
        return sorted(self._folders.get(folder, ()))

    def count_in(self, folder: str) -> int:
        return len(self._folders.get(folder, ()))

    def set(self, key: str, value: Value) -> None:
        old = self._values.get(key)
        if old == value:
            return
        if self.access is _COSMETIC:
            self._check_write(key)
        hash(value)  # Refuses lists and dicts, which could change behind the journal's back.
        self._journal.setdefault(key, old)
        if old is None or value is None:
            self._changed(f"{self._put(key, value)}:")
        else:
            self._values[key] = value
        self._changed(key)

    def clear(self, folder: str) -> None:
        for name in sorted(self._folders.get(folder, ())):
            self.set(f"{folder}:{name}", None)

    def reset(self, prefix: str) -> None:
        """Give their initial values back to all keys that start with `prefix`."""
        for key in sorted({key for key in (*self._values, *self.initial) if key.startswith(prefix)}):
            self.set(key, self.initial.get(key))

    @contextmanager
    def recording(self) -> Iterator[Set[str]]:
        """Collect the keys that are read inside the block."""
        outer, self._reads = self._reads, set()
        try:
            yield self._reads
        finally:
            self._reads = outer

    def uncommitted(self) -> dict[str, Value]:
        """The current value of each key that has changed since the last commit."""
        return {key: now for key, old in self._journal.items() if (now := self._values.get(key)) != old}

    def touched(self) -> Iterable[str]:
        """Each key that was written since the last commit."""
        return self._journal.keys()

    def commit(self) -> None:
        self._journal.clear()

    def rollback(self) -> dict[str, Value]:
        """Undoes every write since the last commit, and tells no watcher. Returns the values put back."""
        restored, self._journal = self._journal, {}
        for key, old in restored.items():
            self._put(key, old)
        return restored

    def snapshot(self) -> dict[str, Value]:
        return dict(self._values)

    def restore(self, snapshot: Mapping[str, Value]) -> list[str]:
        """Replaces all the values, and returns the keys that differ.

        No watcher is told, and the change cannot be rolled back.
        """
        differing = sorted({key for key, _ in self._values.items() ^ snapshot.items()})
        self._values.clear()
        self._folders.clear()
        self._journal.clear()
        for key, value in snapshot.items():
            self._put(key, value)
        return differing

    def _put(self, key: str, value: Value) -> str:
        folder, _, name = key.rpartition(":")
        if value is None:
            self._values.pop(key, None)
            self._folders[folder].discard(name)
        else:
            self._values[key] = value
            self._folders[folder].add(name)
        return folder
