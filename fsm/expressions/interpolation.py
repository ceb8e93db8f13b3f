"""Compiles text that has expressions in braces, such as `Rung {rings} times`, into a `Phrase`."""

import re
from dataclasses import dataclass
from numbers import Number
from typing import Annotated, Any

from fsm.context import Context
from fsm.expressions.compiler import compile_expression
from fsm.expressions.terms import Expression
from fsm.scope import Mention, Scope, compiled
from fsm.source.nodes import Text
from fsm.source.problems import Invalid
from fsm.source.scalars import to_text

MAX_BRACES = 200

_BRACES = re.compile(r"""\{\{|\}\}|\{((?:[^{}:'"]|'[^']*'|"[^"]*")*+)(?::([^{}]*))?\}|[{}]""")
# Python's format specification, without the forms that give a huge text or a character by its code.
_FORMAT = re.compile(r"(.?[<>^])?[+\- ]?0?\d{0,2},?(\.\d{1,2})?[dfxXb%]?")


@dataclass(frozen=True)
class Phrase:
    parts: tuple[str | tuple[Expression, str], ...]
    written: Text
    """As the author wrote it. The parts are those of its translation."""

    @property
    def is_constant(self) -> bool:
        return all(isinstance(part, str) for part in self.parts)

    @property
    def may_fail(self) -> bool:
        return any(part[0].may_fail for part in self.parts if not isinstance(part, str))

    def __call__(self, context: Context[Any]) -> str:
        return "".join(
            part if isinstance(part, str) else _print(part[0](context), part[1]) for part in self.parts
        )


def _print(value: Any, specification: str) -> str:
    if not isinstance(value, str | Number):  # A host's own type of number cannot be printed.
        return "?"
    if isinstance(value, bool):
        value = str(value).lower()
    elif isinstance(value, float) and not specification:
        specification = ".12g"  # 0.1 + 0.2 reads as 0.3.
    return format(value, specification)


def compile_phrase(node: Any, scope: Scope) -> Phrase:
    text = scope.wording(written := to_text(node))
    parts: list[str | tuple[Expression, str]] = []
    done = 0
    for number, found in enumerate(_BRACES.finditer(text)):
        if number >= MAX_BRACES:
            raise Invalid(f"This text has more than {MAX_BRACES} pairs of braces.", text.place)
        parts.append(text[done : found.start()])
        done = found.end()
        with scope.problems.at(text.part(found.start()).place):
            if found[1] is not None:
                expression = compile_expression(text.part(*found.span(1)), scope.but(decides=False))
                parts.append((expression, _checked(found[2] or "", expression)))
            elif len(found[0]) == 2:
                parts.append(found[0][0])
            else:
                raise Invalid(
                    f"This '{found[0]}' has no partner. For the character itself, write '{found[0] * 2}'."
                )
    phrase = Phrase(tuple(part for part in (*parts, text[done:]) if part != ""), written)
    if phrase.may_fail:
        # To find out whether it fails, all of it is evaluated, so every variable in it counts as tested.
        terms = (term for part in parts if not isinstance(part, str) for term in part[0].inputs)
        keys = (term.variable.key for term in terms if term.variable)
        scope.mentions.extend(Mention("tested", key, text.place, scope.owner) for key in keys)
    return phrase


def _checked(specification: str, expression: Expression) -> str:
    try:
        if _FORMAT.fullmatch(specification):
            _print(expression.term.type.python(), specification)
            return specification
    except ValueError:
        pass
    raise Invalid(
        f"':{specification}' is not a format for {expression.term.type}. Try {{n:02}} or {{x:.1f}}."
    )


Wording = Annotated[Phrase, compiled(compile_phrase)]
