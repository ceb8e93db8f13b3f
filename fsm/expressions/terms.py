"""Defines compiled expressions, the terms that they are made of, and the arguments of a function call."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from blackboard import Value
from fsm.context import Context, located
from fsm.records import Declined
from fsm.source.nodes import Text
from fsm.source.schema import Model
from fsm.types import BOOL, Type, Variable

Evaluate = Callable[[Context[Any]], Any]


class Term(NamedTuple):
    """A part of an expression."""

    type: Type
    evaluate: Evaluate
    source: Text
    literal: Text | None = None
    """Its value, if it is a text in quotes."""
    variable: Variable | None = None
    """What it reads, if it is nothing but a variable or a property."""
    clauses: int = 1
    """How many conditions it joins with `and`."""


@dataclass(frozen=True, slots=True)
class Expression:
    term: Term
    inputs: tuple[Term, ...]
    """The variables, fields and calls in it."""
    may_fail: bool = False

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


def all_hold(guards: Iterable[Expression], context: Context[Any], label: str) -> bool:
    """Whether every guard holds. If one does not, the trace says that `label` was refused, and why."""
    for guard in guards:
        if not guard(context):
            if context.board.trace.wants_text:
                values = tuple(guard.values(context).items())
                context.board.trace.add(Declined(context.owner, label, str(guard), values))
            return False
    return True


class Call(Model):
    """A function's arguments, in order. They are literals, so every name in them is checked on loading."""

    may_fail: ClassVar[bool] = True

    def result_type(self) -> Type:
        return BOOL
