"""A directory of live objects, which finds them by path-like keys such as `machine/lobby/lift`."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from typing import Any, TypeVar

from blackboard.subscriptions import Subscribers, Subscription

T = TypeVar("T")


class Registry(Mapping[str, T]):
    """Every key can be looked up, loaded or not. Keys are loaded and unloaded a *section* at a time.

    In a pattern, `*` stands for any run of characters, slashes too, and `?` for one. Keys and patterns pass
    through `normalise`, which can make look-ups ignore letter case.
    """

    def __init__(self, normalise: Callable[[str], str] = str) -> None:
        self._normalise = normalise
        self._things: dict[str, T] = {}
        self._section_of: dict[str, Hashable] = {}
        self._keys_in: dict[Hashable, list[str]] = {}
        self._loaded: dict[Hashable, None] = {}
        self._absent: set[str] = set()
        self._nodes: dict[str, Any] = {}
        self._watchers = Subscribers()

    def __getitem__(self, key: str) -> T:
        return self._things[self._normalise(key)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._things)

    def __len__(self) -> int:
        return len(self._things)

    def add(self, key: str, thing: T, section: Hashable = None) -> None:
        """Register a thing. With no section it is always loaded."""
        key = self._normalise(key)
        if key in self._things:
            raise ValueError(f"{key!r} is already registered")
        self._things[key] = thing
        self._section_of[key] = section
        self._keys_in.setdefault(section, []).append(key)
        if self.is_loaded(key):
            self._notify([key], True)

    def is_loaded(self, key: str) -> bool:
        section = self._section_of[key := self._normalise(key)]
        return (section is None or section in self._loaded) and key not in self._absent

    def set_present(self, key: str, present: bool) -> None:
        """A key that is not present is not loaded, even if its section is."""
        was_loaded = self.is_loaded(key := self._normalise(key))
        (self._absent.discard if present else self._absent.add)(key)
        if self.is_loaded(key) != was_loaded:
            self._notify([key], present)

    def find(self, pattern: str, *, loaded: bool | None = None) -> list[str]:
        """The matching keys, in the order they were added: all, or only those that are (not) loaded."""
        pattern = self._normalise(pattern)
        return [key for key in self if fnmatchcase(key, pattern) and loaded in (None, self.is_loaded(key))]

    def watch(self, pattern: str, callback: Callable[[str, bool], object]) -> Subscription:
        """Have `callback(key, loaded)` called as matching keys come and go."""
        pattern = self._normalise(pattern)
        return self._watchers.add([None], lambda key, came: fnmatchcase(key, pattern) and callback(key, came))

    def load_only(self, sections: Iterable[Hashable]) -> None:
        """Make these the loaded sections. Watchers hear of what went, then of what came."""
        before, self._loaded = self._loaded, dict.fromkeys(sections)
        for these, others, came in ((before, self._loaded, False), (self._loaded, before, True)):
            for section in these:
                if section not in others:
                    keys = self._keys_in.get(section, ())
                    self._notify((key for key in keys if key not in self._absent), came)

    def node(self, key: str) -> Any:
        """The scene-graph node that a renderer has attached to this key, or None."""
        return self._nodes.get(self._normalise(key))

    def set_node(self, key: str, node: Any) -> None:
        self._nodes[self._normalise(key)] = node

    def _notify(self, keys: Iterable[str], came: bool) -> None:
        if self._watchers.topics:
            for key in keys:
                for callback in self._watchers.callbacks():
                    callback(key, came)
