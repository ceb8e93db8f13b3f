"""A catalogue is a table of named extensions, such as actions or functions.

Every kind of extension is registered in the same way: with a name, a model of its arguments and a handler.
"""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar, cast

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


class Catalogue(dict[str, Entry[H]]):
    """The extensions of one kind that a program may use, by name."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.advice: dict[str, str] = {}
        """What to tell an author who writes one of these names, which are not in the catalogue."""
        self.replaceable: set[str] = set()
        """The names that may be registered once more, replacing their present entries."""

    def add(self, name: str, model: type[Model] = Model, about: str = "") -> Callable[[Handler], Handler]:
        """A decorator that registers a handler. `about` is its line in the reference and in editors."""

        def register(handler: Handler) -> Handler:
            if fold(name) in self and fold(name) not in self.replaceable:
                raise ValueError(f"the {self.kind} {name!r} is already registered")
            self.replaceable.discard(fold(name))
            self[fold(name)] = Entry(fold(name), model, cast(H, handler), about)
            return handler

        return register

    def include(self, *others: "Catalogue[H]") -> None:
        for name, model, handler, about in (entry for other in others for entry in other.values()):
            self.add(name, model, about)(handler)

    def resolve(self, name: Text) -> Entry[H]:
        if (entry := self.get(fold(name))) is None:
            hint = ("" if closest(fold(name), self) else misplaced(fold(name))) or suggest(fold(name), self)
            if fold(name) in self.advice:
                hint = f" {self.advice[fold(name)]}"
            elif name.startswith("-"):
                hint = " Put a space after the '-'."
            raise Invalid(f"There is no {self.kind} called '{name}'.{hint}", name.place)
        return entry


def action_catalogue() -> Catalogue[Callable[..., object]]:
    actions: Catalogue[Callable[..., object]] = Catalogue("action")
    actions.advice["else"] = "It goes beside its 'if', so remove the '-' before it."
    return actions


def function_catalogue() -> Catalogue[Callable[..., Any]]:
    return Catalogue("function")
