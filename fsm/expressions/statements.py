"""Compiles the statements that hold expressions or name events.

These are an assignment (`rings += 1`), an event to send (`bell_rung(count=2)`) and an event to listen to
(`door.used(key)`).
"""

import ast
import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from blackboard import Event
from fsm.context import Context
from fsm.expressions import operators
from fsm.expressions.compiler import compile_expression, compile_tree
from fsm.expressions.parsing import Source
from fsm.expressions.terms import Expression, Term
from fsm.scope import Mention, Scope, compiled
from fsm.source.nodes import Map, Text, fold
from fsm.source.problems import Invalid, suggest
from fsm.source.scalars import to_text
from fsm.types import BOOL, EventType, Type, Variable

_ASSIGNMENT = re.compile(r"\s*([^\s=+\-*<>!]+)\s*([+-]?)=(?!=)")
_CALL = re.compile(r"([^(]*)(?:\((.*)\)\s*)?", re.DOTALL)
_BETWEEN_EVENTS = re.compile(r",|\sor\s")


class Assignment(NamedTuple):
    variable: Variable
    value: Expression
    operand: Expression | None
    """What `+=` adds or `-=` takes away."""


def compile_assignment(node: Any, scope: Scope) -> Assignment:
    if isinstance(node, Map) and len(node) == 1:
        [(name, typed)] = node.items()
        raise Invalid(f"Write it with '=':\n    set: {name} = {typed if isinstance(typed, Text) else '...'}")
    text = to_text(node, "an assignment such as 'rings += 1'")
    if not (parts := _ASSIGNMENT.match(text)):
        raise Invalid(f"\"{text}\" needs '=', '+=' or '-=' after the variable's name, as in 'rings += 1'.")
    name = text.part(*parts.span(1))
    target = compile_expression(name, scope.but(decides=False)).term
    if (variable := target.variable) is None:
        raise Invalid(f"'{name}' is not a variable or a property, so it cannot be set.", name.place)
    if variable.read_only:
        raise Invalid(f"'{name}' {variable.read_only}", name.place)
    value = compile_expression(text.part(parts.end()), scope, variable.type)
    if not parts[2]:
        return Assignment(variable, value, None)
    operation = operator.add if parts[2] == "+" else operator.sub
    result = operators.arithmetic(operation, target, value.term, text)
    return Assignment(variable, Expression(result, (), may_fail=True), value)


@dataclass(frozen=True)
class OutgoingEvent:
    """An event to send, whose data is worked out when it is sent."""

    name: str
    fields: tuple[tuple[str, Type, Expression], ...]

    def __call__(self, context: Context[Any]) -> Event:
        fields = tuple((name, type.cast(value(context))) for name, type, value in self.fields)
        return Event(self.name, fields, context.owner)


def compile_outgoing_event(node: Any, scope: Scope) -> OutgoingEvent:
    text = to_text(node, "an event")
    name, event, arguments = _event_and_arguments(text, scope, "sent")
    if event.built_in:
        raise Invalid(
            f"Only the engine sends '{name}'. Declare an event of your own under 'events'.", text.place
        )
    values: dict[str, Expression] = {}
    usage = f"Write {name}({', '.join(f'{field}=...' for field in event.fields)})." if event.fields else ""
    if arguments is not None:
        source = Source(text.part(text.index("(")), prefix="f")
        if not isinstance(source.tree, ast.Call) or source.tree.args:
            raise Invalid(usage or f"'{name}' carries no data.", text.place)
        for keyword in source.tree.keywords:
            field = fold(keyword.arg or "")
            if field in values:
                raise Invalid(f"'{field}' is given twice.", source.of(keyword).place)
            if field not in event.fields:
                hint = suggest(field, event.fields)
                raise Invalid(f"'{name}' has no field '{field}'.{hint}", source.of(keyword).place)
            values[field] = compile_tree(source, keyword.value, scope, event.fields[field])
    if values.keys() != event.fields.keys():
        raise Invalid(f"'{name}' carries data. {usage}", text.place)
    return OutgoingEvent(name, tuple((field, type, values[field]) for field, type in event.fields.items()))


class Interest(NamedTuple):
    """An event to listen to, perhaps for one value of its subject only."""

    name: str
    event: EventType
    subject: str | None
    filter: Expression | None


def compile_interest(node: Any, scope: Scope) -> Interest:
    text = to_text(node, "an event")
    name, event, argument = _event_and_arguments(text, scope, "heard")
    if event.addressed and not scope.address:
        scope.problems.warn(text.place, f"This never hears '{name}'. {event.addressed}")
    if not argument:
        return Interest(name, event, None, None)
    if not event.subject:
        raise Invalid(f"Listen to '{name}' without brackets, and test its data with 'if'.", text.place)
    field, type = event.subject, event.fields[event.subject]
    wanted = scope.resolve(type.refers_to, Text(argument.strip("'\""), argument.place))
    scope.mentions.append(Mention("narrowed", name, text.place, wanted))
    heard = Term(type, lambda context: context.event.data[field], Text(f"event.{field}", text.place))
    source = Text(f"event.{field} == '{wanted}'", text.place)
    test = Term(BOOL, lambda context: heard.evaluate(context) == wanted, source)
    return Interest(name, event, wanted, Expression(test, (heard,)))


def compile_interests(node: Any, scope: Scope) -> list[Interest]:
    """One event, or several with commas or `or` between them, with or without square brackets."""
    text = to_text(node, "an event")
    start, end = (1, len(text) - 1) if text.startswith("[") and text.endswith("]") else (0, len(text))
    cuts = [start, *(at for found in _BETWEEN_EVENTS.finditer(text) for at in found.span()), end]
    parts = [text] if cuts == [0, len(text)] else list(map(text.part, cuts[::2], cuts[1::2]))
    interests = []
    for part in parts:
        with scope.problems.at(part.place):
            interests.append(compile_interest(part, scope))
    if len(interests) < len(parts):
        raise Invalid
    return interests


def shared_event(interests: Sequence[Interest]) -> EventType:
    """An event with the fields that all of these have."""
    if len(interests) == 1:
        return interests[0].event
    first, *others = [interest.event.fields.items() for interest in interests] or [{}.items()]
    return EventType(dict(field for field in first if all(field in other for other in others)))


def _event_and_arguments(text: Text, scope: Scope, role: str) -> tuple[str, EventType, Text | None]:
    if not (parts := _CALL.fullmatch(text)):
        hint = "Inside [ ] or { } a comma ends the text, so put it in quotes there."
        raise Invalid(f'The bracket in "{text}" is not closed. {hint}', text.place)
    name = scope.resolve("event", text.part(*parts.span(1)), role)
    return name, scope.names.all("event")[name], None if parts[2] is None else text.part(*parts.span(2))


Sending = Annotated[OutgoingEvent, compiled(compile_outgoing_event)]
