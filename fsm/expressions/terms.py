"""Compiled expressions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from blackboard import Value
from fsm.context import Context, located
from fsm.source.nodes import Text
from fsm.source.schema import Model
from fsm.types import BOOL, Type

Evaluate = Callable[[Context[Any]], Any]


class Term(NamedTuple):
    """A part of an expression."""

    type: Type
    evaluate: Evaluate
    source: Text
    literal: Text | None = None
    """Its value, if it is a text in quotes."""


@dataclass(frozen=True, slots=True)
class Expression:
    term: Term
    inputs: tuple[Term, ...]
    """The variables, fields and calls in it."""

    def __call__(self, context: Context[Any]) -> Any:
        try:
            return self.term.evaluate(context)
        except Exception as error:
            raise located(error, self.term.source.place) from error

    def __str__(self) -> str:
        return str(self.term.source)

    def values(self, context: Context[Any]) -> dict[str, Value]:
        """What each input is now, to explain a result."""
        return {str(term.source): Expression(term, ())(context) for term in self.inputs}


class Call(Model):
    """A function's arguments, in order. They are literals, so every name in them is checked before play."""

    def result_type(self) -> Type:
        return BOOL
