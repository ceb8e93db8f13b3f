"""Checks an expression's names and types, and builds the closure that evaluates it."""

import ast
import operator
from collections.abc import Callable
from itertools import pairwise
from typing import Annotated, Any

from fsm.expressions import operators
from fsm.expressions.parsing import Source
from fsm.expressions.terms import Call, Expression, Term
from fsm.scope import Mention, Scope, compiled
from fsm.source.nodes import Map, SourceLocation, Text, fold
from fsm.source.problems import Invalid, suggest
from fsm.source.scalars import to_text
from fsm.types import BOOL, FLOAT, INT, MAX_NUMBER, TEXT, UNKNOWN_EVENT, Type, Variable


def compile_expression(node: Any, scope: Scope, wanted: Type | None = None) -> Expression:
    source = Source(to_text(node, "an expression"))
    return compile_tree(source, source.tree, scope, wanted)


def compile_condition(node: Any, scope: Scope) -> Expression:
    return compile_expression(node, scope, BOOL)


def compile_tree(source: Source, tree: ast.expr, scope: Scope, wanted: Type | None) -> Expression:
    compiler = _Compiler(source, scope)
    term = compiler.term(tree)
    if wanted:
        operators.require(term, wanted)
    if scope.decides or compiler.may_fail:
        for found in compiler.inputs:
            mention_as_tested(found, source.text.place, scope, compiler.compared_with.get(id(found)))
    return Expression(term, tuple(compiler.inputs), compiler.may_fail)


def mention_as_tested(
    term: Term, place: SourceLocation, scope: Scope, texts: list[Text] | None = None
) -> None:
    """`texts` are what the term is compared with, if nothing else is done with it."""
    if variable := term.variable:
        scope.mentions.append(Mention("tested", variable.key, place, scope.owner))
        if texts is not None:
            scope.mentions.extend(Mention("compared with", variable.key, place, str(it)) for it in texts)
        elif variable.type.python is str:
            scope.mentions.append(Mention("used whole", variable.key, place))


Condition = Annotated[Expression, compiled(compile_condition)]
Formula = Annotated[Expression, compiled(compile_expression)]


class _Compiler:
    def __init__(self, source: Source, scope: Scope) -> None:
        self._source = source
        self._scope = scope
        self.inputs: list[Term] = []
        self.may_fail = False
        self.compared_with: dict[int, list[Text]] = {}
        """For each term that is only compared with fixed texts: those texts, by the term's `id`."""

    def term(self, node: ast.expr) -> Term:
        text = self._source.of(node)
        self._scope.problems.count_values(1, text.place)
        match node:
            case ast.Constant(bool() | int() | float() | str() as value):
                return self._constant(value, text)
            case ast.Name(name) if fold(name) in ("true", "false"):
                return self._constant(fold(name) == "true", text)
            case ast.Name():
                return self._read(self._variable(text), text)
            case ast.Attribute(ast.Name(owner), name) if fold(owner) == "event":
                return self._field(fold(name), text)
            case ast.Attribute(owner, name):
                return self._property(owner, name, text)
            case ast.Call(ast.Name() as function, arguments, []):
                return self._call(self._source.of(function), arguments, text)
            case ast.UnaryOp(ast.Not(), operand):
                return operators.negation(self.term(operand), text)
            case ast.UnaryOp(ast.USub(), operand):
                return operators.arithmetic(operator.sub, self._constant(0, text), self.term(operand), text)
            case ast.BoolOp(op, values):
                return operators.logic(isinstance(op, ast.And), self._terms(values), text)
            case ast.BinOp(left, op, right) if type(op) in operators.ARITHMETIC:
                self.may_fail = True
                first, second = self._terms([left, right])
                return operators.arithmetic(operators.ARITHMETIC[type(op)], first, second, text)
            case ast.BinOp(op=ast.Div()):
                space = self._scope.names.space_noun
                hint = (
                    f"To divide, write '//'. For an object in another {space}, write object('{space}/name')."
                )
                raise Invalid(f"Expressions have no '/'. {hint}", text.place)
            case ast.Compare():
                return self._comparison(node, text)
            case ast.IfExp(test, body, orelse):
                return self._conditional(*self._terms([test, body, orelse]), source=text)
        raise Invalid(f'"{text}" is not part of the expression language.', text.place)

    def _terms(self, nodes: list[ast.expr]) -> list[Term]:
        """Compiles all the nodes before failing, so that every mistake is reported."""
        terms = []
        for node in nodes:
            with self._scope.problems.at(self._source.text.place):
                terms.append(self.term(node))
        if len(terms) < len(nodes):
            raise Invalid
        return terms

    def _input(
        self, type: Type, evaluate: Callable[..., Any], source: Text, variable: Variable | None = None
    ) -> Term:
        self.inputs.append(Term(type, evaluate, source, variable=variable))
        return self.inputs[-1]

    def _constant(self, value: bool | int | float | str, source: Text) -> Term:
        if isinstance(value, str):
            if not value.isascii():
                self._scope.mentions.append(Mention("quoted", value, source.place))
            return Term(TEXT, lambda _: value, source, Text(value, source.place))
        if value > MAX_NUMBER:
            raise Invalid(f"This number is past the limit of {MAX_NUMBER:.0e}.", source.place)
        return Term(Type(type(value)), lambda _: value, source)

    def _variable(self, name: Text) -> Variable:
        try:
            variable: Variable = self._scope.meaning("variable", name)
        except Invalid as error:
            if not error.message:
                raise
            own_properties = self._scope.names.all("object").get(self._scope.aliases.get("self", ""), ())
            if fold(name) in ("yes", "no", "on", "off"):
                error.message = f"Write true or false for '{name}', or put it in quotes if it is text."
            elif fold(name) in own_properties:
                error.message = f"'{name}' is a property of this object. Write self.{name}."
            elif "Did you mean" not in error.message:
                error.message += f" If it is text, put it in quotes: '{name}'"
            raise
        return variable

    def _read(self, variable: Variable, source: Text) -> Term:
        key = variable.key
        return self._input(variable.type, lambda context: context.store.get(key), source, variable)

    def _field(self, name: str, source: Text) -> Term:
        event = self._scope.event
        if event is None:
            raise Invalid(
                "'event' can be read only in what answers one: under 'on', or in a connection or trigger.",
                source.place,
            )
        if event is UNKNOWN_EVENT:
            raise Invalid
        if name not in event.fields:
            hint = suggest(name, event.fields) or " It carries no data."
            raise Invalid(f"This event has no field '{name}'.{hint}", source.place)
        return self._input(event.fields[name], lambda context: context.event.data[name], source)

    def _property(self, owner: ast.expr, name: str, source: Text) -> Term:
        match owner:
            case ast.Attribute(inner, component):
                return self._property(inner, f"{component}.{name}", source)
            case ast.Name(reference):
                pass
            case ast.Call(ast.Name(function), [ast.Constant(str(reference))], []) if (
                fold(function) == "object"
            ):
                pass
            case _:
                space = self._scope.names.space_noun
                raise Invalid(f"Write NAME.PROPERTY, or object('{space}/name').PROPERTY.", source.place)
        properties = self._scope.meaning("object", Text(reference, source.place))
        if fold(name) not in properties:
            raise Invalid(
                f"'{reference}' has no property '{name}'.{suggest(fold(name), properties)}", source.place
            )
        return self._read(properties[fold(name)], source)

    def _call(self, name: Text, arguments: list[ast.expr], source: Text) -> Term:
        _, model, handler, _ = self._scope.functions.resolve(name)
        keys = model.known_keys()
        if not sum(keys.values()) <= len(arguments) <= len(keys):
            raise Invalid(f"Write {name}({', '.join(repr(key.upper()) for key in keys)}).", source.place)
        values = [(Text(key), self._argument(node)) for key, node in zip(keys, arguments, strict=False)]
        call = self._scope.validate(model, Map(values, source.place))
        if call is None:
            raise Invalid
        self.may_fail |= not isinstance(call, Call) or call.may_fail
        result = call.result_type() if isinstance(call, Call) else BOOL
        return self._input(result, lambda context: handler(context, call), source)

    def _argument(self, node: ast.expr) -> Text:
        text = self._source.of(node)
        if not isinstance(node, ast.Constant):
            raise Invalid(f"A function takes a number, or a name in quotes: '{text}'", text.place)
        return Text(node.value, text.place, quoted=True) if isinstance(node.value, str) else text

    def _comparison(self, node: ast.Compare, source: Text) -> Term:
        *chain, last = node.left, *node.comparators
        sides: list[Any] = self._terms(chain if isinstance(last, ast.List | ast.Tuple) else [*chain, last])
        if isinstance(last, ast.List | ast.Tuple):
            sides.append(self._terms(last.elts))
        pairs = zip(node.ops, pairwise(sides), strict=True)
        parts = [operators.comparison(op, left, right, source, self._scope) for op, (left, right) in pairs]
        if len(parts) > 1:
            return operators.logic(True, parts, source)
        if isinstance(node.ops[0], ast.Eq | ast.NotEq) or isinstance(sides[1], list):
            self._note_fixed_texts(*sides)
        return parts[0]

    def _note_fixed_texts(self, left: Term, right: Term | list[Term]) -> None:
        pairs = [(left, right)] if isinstance(right, list) else [(left, [right]), (right, [left])]
        for term, others in pairs:
            if term.variable and all(other.literal is not None for other in others):
                self.compared_with[id(term)] = [
                    other.literal for other in others if other.literal is not None
                ]

    def _conditional(self, test: Term, yes: Term, no: Term, *, source: Text) -> Term:
        result = FLOAT if {yes.type, no.type} == {INT, FLOAT} else Type(yes.type.python)
        holds, first, second = operators.require(test, BOOL), yes.evaluate, operators.require(no, result)
        return Term(result, lambda context: first(context) if holds(context) else second(context), source)
