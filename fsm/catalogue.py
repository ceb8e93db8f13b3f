"""One registration for every extension: a name, a model of its arguments and a handler."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from fsm.source.nodes import Text, fold
from fsm.source.problems import Invalid, closest, suggest
from fsm.source.schema import Model, misplaced

H = TypeVar("H")
Handler = TypeVar("Handler")


class Entry(NamedTuple, Generic[H]):
    name: str
    model: type[Model]
    handler: H
    about: str


class Catalogue(Mapping[str, Entry[H]]):
    """The actions, or the functions, or the templates, that one program may use."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self._entries: dict[str, Entry[Any]] = {}

    def __getitem__(self, name: str) -> Entry[H]:
        return self._entries[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def add(self, name: str, model: type[Model] = Model, about: str = "") -> Callable[[Handler], Handler]:
        """A decorator that registers a handler. `about` is its line in the reference and in editors."""

        def register(handler: Handler) -> Handler:
            if fold(name) in self._entries:
                raise ValueError(f"the {self.kind} {name!r} is already registered")
            self._entries[fold(name)] = Entry(fold(name), model, handler, about)
            return handler

        return register

    def include(self, *others: "Catalogue[H]") -> None:
        for name, model, handler, about in (entry for other in others for entry in other.values()):
            self.add(name, model, about)(handler)

    def resolve(self, name: Text) -> Entry[H]:
        if (entry := self._entries.get(fold(name))) is None:
            hint = ("" if closest(fold(name), self) else misplaced(fold(name))) or suggest(fold(name), self)
            if name.startswith("-"):
                hint = " Put a space after the '-'."
            raise Invalid(f"There is no {self.kind} called '{name}'.{hint}", name.place)
        return entry
