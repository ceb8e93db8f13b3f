"""A slot is one declared piece of state: a family of store keys whose values all have one type.

Code that goes through a slot never builds a key by hand, so the type checker sees every read and write.
Code that handles all state alike, such as serialising it, works from the declarations and needs no list.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from blackboard.store import COSMETIC_PREFIX, Store

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Slot(Generic[T]):
    name: str
    type: Any
    """The type of its values, which must be immutable. A slot that holds nothing reads as None."""
    keyed_by: tuple[str, ...] = ()
    """For a slot with many values: the kind of name in each part of a key, or "" for any text."""
    holds: str = ""
    """If its values are names: the kind of thing that they name."""
    cosmetic: bool = False
    """Whether it is only for display. A listener that reads a cosmetic slot fails."""
    reset: str = ""
    """The name of a group of slots that are reset together, or "" if this slot is in none."""
    reads_are_known: bool = False
    """Whether listeners read it only through expressions, whose reads are known before they run."""

    @cached_property
    def folder(self) -> str:
        return COSMETIC_PREFIX * self.cosmetic + self.name

    def key(self, *names: str) -> str:
        return ":".join((self.folder, *names))

    def get(self, store: Store, *names: str) -> T | None:
        value: T | None = store.get(":".join((self.folder, *names)) if names else self.folder)
        return value

    def set(self, store: Store, *names: str, to: T | None) -> None:
        store.set(":".join((self.folder, *names)) if names else self.folder, to)  # type: ignore[arg-type]

    def names(self, store: Store, *outer: str) -> list[str]:
        """The sorted last parts of the keys that hold something. `outer` are the parts before that."""
        return store.names_in(self.key(*outer) if outer else self.folder)

    def clear(self, store: Store, *outer: str) -> None:
        """Empties the value under these names, or else all the values under them."""
        if len(outer) == len(self.keyed_by):
            self.set(store, *outer, to=None)
        else:
            store.clear(self.key(*outer))

    def restore_initial(self, store: Store) -> None:
        if self.keyed_by:
            store.reset(f"{self.folder}:")
        else:
            store.set(self.folder, store.initial.get(self.folder))

    def names_in_key(self, key: str) -> tuple[str, ...] | None:
        """The opposite of `key`. None if the key is not one of this slot's."""
        if not self.keyed_by:
            return () if key == self.folder else None
        folder, *names = key.split(":", len(self.keyed_by))
        return tuple(names) if folder == self.folder and len(names) == len(self.keyed_by) else None

    def owns(self, key: str) -> bool:
        return self.names_in_key(key) is not None
