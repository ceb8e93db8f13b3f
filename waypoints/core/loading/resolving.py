"""Small steps of resolving, each of which reports its own mistake and lets the load carry on."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from fsm.scope import Scope
from fsm.source.nodes import Node, Text
from fsm.source.scalars import Name
from waypoints.core.fields import to_targets

T = TypeVar("T")


def attempt(compile: Callable[[Any, Scope], T], node: Node | None, scope: Scope) -> T | None:
    """None if nothing was written, or if it has a mistake."""
    if node is not None:
        with scope.problems.at(node.place):
            return compile(node, scope)
    return None


def attempt_each(
    compile: Callable[[Any, Scope], T | None], nodes: Iterable[Node], scope: Scope
) -> tuple[T, ...]:
    return tuple(result for node in nodes if (result := attempt(compile, node, scope)) is not None)


def full_name(kind: str, reference: Text | None, scope: Scope, role: str = "") -> str:
    return attempt(lambda text, _: scope.resolve(kind, text, role), reference, scope) or ""


def members(references: Iterable[Text], scope: Scope) -> tuple[str, ...]:
    return tuple(name for found in attempt_each(to_targets, references, scope) for name in found)


def label_of(label: Text | None, name: Name, scope: Scope) -> str:
    words = name.typed.replace("_", " ").strip()
    return str(scope.wording(Text(words[:1].upper() + words[1:], name.place) if label is None else label))
