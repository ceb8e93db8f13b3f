"""All changing state: small immutable values under `folder:name` keys."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from typing import Any, TypeAlias

Value: TypeAlias = "bool | int | float | str | tuple[Any, ...] | None"


class Store:
    """A flat mapping with a journal. An absent key reads as None, and writing None removes a key."""

    def __init__(
        self, initial: Mapping[str, Value] | None = None, changed: Callable[[str], None] = lambda _: None
    ) -> None:
        self._initial = initial or {}
        self._changed = changed
        self._values: dict[str, Value] = {}
        self._folders: defaultdict[str, set[str]] = defaultdict(set)
        self._journal: dict[str, Value] = {}
        self._reads: set[str] | None = None
        self.restore(self._initial)

    def get(self, key: str) -> Any:
        if self._reads is not None:
            self._reads.add(key)
        return self._values.get(key)

    @property
    def for_show(self) -> "Store":
        """The same store, for reads that decide only what is seen and heard."""
        return self

    def names_in(self, folder: str) -> list[str]:
        """The sorted names of the `folder:name` keys that are present. Counts as a read of `folder:`."""
        if self._reads is not None:
            self._reads.add(f"{folder}:")
        return sorted(self._folders.get(folder, ()))

    def count_in(self, folder: str) -> int:
        return len(self._folders.get(folder, ()))

    def set(self, key: str, value: Value) -> None:
        old = self._values.get(key)
        if old == value:
            return
        hash(value)  # Refuses lists and dicts, which could change behind the journal's back.
        self._journal.setdefault(key, old)
        if old is None or value is None:
            self._changed(f"{self._put(key, value)}:")
        else:
            self._values[key] = value
        self._changed(key)

    def clear(self, folder: str) -> None:
        for name in self.names_in(folder):
            self.set(f"{folder}:{name}", None)

    def reset(self, prefix: str) -> None:
        """Give their initial values back to all keys that start with `prefix`."""
        for key in sorted({key for key in (*self._values, *self._initial) if key.startswith(prefix)}):
            self.set(key, self._initial.get(key))

    @contextmanager
    def recording(self) -> Iterator[Set[str]]:
        """Collect the keys that are read inside the block."""
        outer, self._reads = self._reads, set()
        try:
            yield self._reads
        finally:
            self._reads = outer

    def uncommitted(self) -> dict[str, Value]:
        """The present value of each key that differs from the last commit."""
        return {key: now for key, old in self._journal.items() if (now := self._values.get(key)) != old}

    def touched(self) -> Iterable[str]:
        """Each key that was written since the last commit."""
        return self._journal.keys()

    def commit(self) -> None:
        self._journal.clear()

    def rollback(self) -> dict[str, Value]:
        """Undo every write since the last commit, silently. Returns the values that were put back."""
        restored, self._journal = self._journal, {}
        for key, old in restored.items():
            self._put(key, old)
        return restored

    def snapshot(self) -> dict[str, Value]:
        return dict(self._values)

    def restore(self, snapshot: Mapping[str, Value]) -> None:
        """Replace everything, silently and for good."""
        self._values.clear()
        self._folders.clear()
        self._journal.clear()
        for key, value in snapshot.items():
            self._put(key, value)

    def _put(self, key: str, value: Value) -> str:
        folder, _, name = key.rpartition(":")
        if value is None:
            self._values.pop(key, None)
            self._folders[folder].discard(name)
        else:
            self._values[key] = value
            self._folders[folder].add(name)
        return folder
