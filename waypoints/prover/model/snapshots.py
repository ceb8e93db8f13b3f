"""Snapshots that hold only what differs from the game's start.

A route takes a snapshot at each step, and most keys of a long game never change.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from blackboard import Store, Value
from waypoints.core.progress import AT

Snapshot = Mapping[str, Value]


class Differences(Snapshot):
    def __init__(self, initial: Snapshot, changes: dict[str, Value], places: Sequence[str] = ()) -> None:
        """A change to None removes a key."""
        self.initial = initial
        self.changes = changes
        self.places = places
        """The key that says where the player is, if there is one. It would take a search to find it."""

    def get(self, key: str, default: Any = None) -> Any:
        value = self.changes[key] if key in self.changes else self.initial.get(key)
        return default if value is None else value

    def __getitem__(self, key: str) -> Value:
        if (value := self.get(key)) is None:
            raise KeyError(key)
        return value  # type: ignore[no-any-return]

    def __iter__(self) -> Iterator[str]:
        return (key for key, value in {**self.initial, **self.changes}.items() if value is not None)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class DifferenceStore(Store):
    """Takes and restores `Differences` in a time that does not depend on the size of the game."""

    def __init__(self, initial: Snapshot, changed: Callable[[str], None]) -> None:
        self._changes: dict[str, Value] = {}
        super().__init__(initial, changed)

    def differences(self) -> Differences:
        return Differences(self.initial, dict(self._changes), [AT.key(it) for it in self.names_in(AT.folder)])

    def set(self, key: str, value: Value) -> None:
        super().set(key, value)
        self._note(key, value)

    def restore(self, snapshot: Snapshot) -> list[str]:
        if not isinstance(snapshot, Differences):
            self._changes.clear()
            for key in self.initial.keys() - snapshot.keys():
                self._note(key, None)
            return super().restore(snapshot)
        differing = sorted({key for key, _ in self._changes.items() ^ snapshot.changes.items()})
        for key in differing:
            self._put(key, snapshot.get(key))
        self.commit()
        return differing

    def reset(self, prefix: str) -> None:
        for key in sorted(key for key in self._changes if key.startswith(prefix)):
            self.set(key, self.initial.get(key))

    def _put(self, key: str, value: Value) -> str:
        self._note(key, value)
        return super()._put(key, value)

    def _note(self, key: str, value: Value) -> None:
        if value == self.initial.get(key):
            self._changes.pop(key, None)
        else:
            self._changes[key] = value
