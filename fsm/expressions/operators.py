"""Checks the types of each operator's operands, and builds the term for its result."""

import ast
import operator
from collections.abc import Callable, Sequence
from typing import Any

from fsm.expressions.terms import Evaluate, Term
from fsm.names import NeverEqual
from fsm.scope import Scope
from fsm.source.nodes import Text, composed
from fsm.source.problems import Invalid
from fsm.types import BOOL, FLOAT, INT, TEXT, Type, bounded

Operation = Callable[[Any, Any], Any]

ARITHMETIC: dict[type[ast.operator], Operation] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_ORDERINGS: dict[type[ast.cmpop], Operation] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def require(term: Term, wanted: Type) -> Evaluate:
    """Returns the term's evaluator. Raises Invalid if the term is not of the wanted type."""
    if not wanted.accepts(term.type):
        hint = ""
        if wanted == BOOL:
            example = "> 0" if term.type.is_number else "== 'yes'"
            hint = f" Compare it, as in {term.source} {example}, or start the variable as true or false."
        raise Invalid(
            f'"{term.source}" is {term.type}, but {wanted} is needed here.{hint}', term.source.place
        )
    return term.evaluate


def arithmetic(operation: Operation, left: Term, right: Term, source: Text) -> Term:
    joins_text = operation is operator.add and left.type.python is str
    first, second = (require(term, TEXT if joins_text else FLOAT) for term in (left, right))
    result = TEXT if joins_text else INT if left.type == right.type == INT else FLOAT
    return Term(result, lambda context: bounded(operation(first(context), second(context))), source)


def logic(is_and: bool, terms: Sequence[Term], source: Text) -> Term:
    parts = [require(term, BOOL) for term in terms]
    combine = all if is_and else any
    clauses = sum(term.clauses for term in terms) if is_and else 1
    return Term(BOOL, lambda context: combine(part(context) for part in parts), source, clauses=clauses)


def negation(term: Term, source: Text) -> Term:
    holds = require(term, BOOL)
    return Term(BOOL, lambda context: not holds(context), source)


def comparison(op: ast.cmpop, left: Term, right: Term | list[Term], source: Text, scope: Scope) -> Term:
    if isinstance(op, ast.NotIn | ast.NotEq):
        opposite = ast.In() if isinstance(op, ast.NotIn) else ast.Eq()
        return negation(comparison(opposite, left, right, source, scope), source)
    if isinstance(right, list):
        if not isinstance(op, ast.In):
            raise Invalid("A list can only follow 'in' or 'not in'.", source.place)
        return logic(False, [comparison(ast.Eq(), left, item, source, scope) for item in right], source)
    operation: Operation
    if isinstance(op, ast.Eq):
        operation = operator.eq
        first, second = _comparable(left, right, scope), _comparable(right, left, scope)
    elif isinstance(op, ast.In):
        operation = operator.contains
        second, first = _composed(require(left, TEXT)), _composed(require(right, TEXT))
    elif type(op) in _ORDERINGS:
        operation = _ORDERINGS[type(op)]
        first, second = require(left, FLOAT), require(right, FLOAT)
    else:
        raise Invalid("Write '==' for 'is', and '!=' for 'is not'.", source.place)
    return Term(BOOL, lambda context: operation(first(context), second(context)), source)


def _comparable(term: Term, other: Term, scope: Scope) -> Evaluate:
    if not (term.type.accepts(other.type) or other.type.accepts(term.type)):
        number = next((side for side in (term, other) if side.source.isdigit()), None)
        is_beside_text = str in (term.type.python, other.type.python)
        hint = f" Put it in quotes: '{number.source}'" if number and is_beside_text else ""
        message = (
            f'"{term.source}" is {term.type} and "{other.source}" is {other.type}, so they are never equal.'
        )
        raise Invalid(message + hint, term.source.place)
    kind, read = other.type.refers_to, term.evaluate
    if term.type.python is not str or term.type.refers_to:
        return read
    if not kind:
        return _composed(read)
    if term.literal is None:
        names, space = scope.names, scope.space
        return lambda context: names.lookup(kind, text := read(context), space) or text
    name = scope.resolve(kind, term.literal) if term.literal else ""
    if isinstance(why := scope.names.all(kind).get(name), NeverEqual):
        raise Invalid(why, term.source.place)
    return lambda _: name


def _composed(read: Evaluate) -> Evaluate:
    return lambda context: composed(read(context))
