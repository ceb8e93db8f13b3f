"""The base class through which a feature takes part in loading, and the helpers that loaders share.

Each helper reports its own mistakes and returns an empty result, so that loading can carry on.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Self, TypeVar

from fsm import Label, Model, Node, Scope, SourceLocation, Text
from fsm.expressions.interpolation import compile_label
from fsm.source.scalars import Name
from waypoints.core.fields import to_targets
from waypoints.core.game import BaseGame
from waypoints.core.loading.draft import Draft

K = TypeVar("K")
T = TypeVar("T")
M = TypeVar("M", bound=Model)
Warnings = Iterator[tuple[SourceLocation, str]]


class Loader:
    """Loads one feature's part of a game. Every loader does one pass before any does the next.

    A mistake goes to `problems` and loading carries on, so that one run finds them all.
    """

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.names = draft.names
        self.problems = draft.problems
        self.scope = draft.scope

    @classmethod
    def of(cls, draft: Draft) -> Self:
        loader: Self = draft.loaders[cls]
        return loader

    def read(self) -> None:
        """Expand templates, and work out what the game has."""

    def declare(self) -> None:
        """Declare names. No name is looked up until all are declared, so their order never matters."""

    def build(self) -> None:
        """Resolve references, fill tables, and add `compile_jobs` for lists of actions."""

    def compile(self) -> None:
        """Take over any of the `compile_jobs` that need special handling. The rest are then run once each."""

    def finish(self) -> None:
        """Do whatever needs the compiled rules."""

    def check(self, game: BaseGame) -> Warnings:
        """Warn of what can never happen, in a game that has no mistakes."""
        return iter(())


def unmentioned(game: BaseGame, declared: Iterable[Name], role: str, message: str) -> Warnings:
    """A warning for each of the `declared` names that no rule mentions in that role."""
    mentioned = {mention.name for mention in game.mentions_as(role)}
    return ((name.place, message.format(name)) for name in declared if name not in mentioned)


def attempt(compile: Callable[[Any, Scope], T], node: Node | None, scope: Scope) -> T | None:
    """Compiles a node. Returns None if nothing was written, or if it has a mistake."""
    if node is not None:
        with scope.problems.at(node.place):
            return compile(node, scope)
    return None


def attempt_each(
    compile: Callable[[Any, Scope], T | None], nodes: Iterable[Node], scope: Scope
) -> tuple[T, ...]:
    return tuple(result for node in nodes if (result := attempt(compile, node, scope)) is not None)


def validated(model: type[M], node: Node | None, scope: Scope) -> M | None:
    """Reads a `Raw` value as this model. None if nothing was written, or if it has a mistake."""
    return None if node is None else scope.validate(model, node)


def each_entry(mappings: Iterable[Mapping[K, T]]) -> Iterator[tuple[K, T]]:
    """For a key that holds a list of mappings, such as one from each prefab: the entries of all of them."""
    return (entry for mapping in mappings for entry in mapping.items())


def full_name(kind: str, reference: Text | None, scope: Scope, role: str = "") -> str:
    return attempt(lambda text, _: scope.resolve(kind, text, role), reference, scope) or ""


def members(references: Iterable[Text], scope: Scope) -> tuple[str, ...]:
    return tuple(name for found in attempt_each(to_targets, references, scope) for name in found)


def label_of(label: Text | None, name: Name, scope: Scope, role: str = "label") -> Label:
    """The translated label. If none is written, it is made from the name: `front_door` is "Front door"."""
    words = name.typed.replace("_", " ").strip()
    return compile_label(
        Text(words[:1].upper() + words[1:], name.place) if label is None else label, scope, role
    )
