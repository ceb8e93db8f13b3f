"""Compiles text that has expressions in braces, such as `Rung {rings} times`.

In a `Phrase`, a mistake in the braces is an error. In a `Label` it is only a warning, and those braces are
shown as they are written.
"""

import re
from dataclasses import dataclass
from itertools import islice
from numbers import Number
from typing import Annotated, Any

from fsm.context import Context, RunError
from fsm.expressions.compiler import compile_expression, mention_as_tested
from fsm.expressions.terms import Expression
from fsm.scope import Scope, compiled
from fsm.source.nodes import Text
from fsm.source.problems import Invalid, Problems
from fsm.source.scalars import to_text

MAX_BRACES = 200

_BRACES = re.compile(r"""\{\{|\}\}|\{((?:[^{}:'"]|'[^']*'|"[^"]*")*+)(?::([^{}]*))?\}|[{}]""")
# Python's format specification, without the forms that give a huge text or a character by its code.
_FORMAT = re.compile(r"(.?[<>^])?[+\- ]?0?\d{0,2},?(\.\d{1,2})?[dfxXb%]?")


@dataclass(frozen=True)
class Phrase:
    parts: tuple[str | tuple[Expression, str], ...]
    written: Text
    """The text as the author wrote it. `parts` come from its translation."""

    @property
    def is_constant(self) -> bool:
        return all(isinstance(part, str) and not isinstance(part, _LiveLabel) for part in self.parts)

    @property
    def may_fail(self) -> bool:
        return any(part[0].may_fail for part in self.parts if not isinstance(part, str))

    def __call__(self, context: Context[Any]) -> str:
        return "".join(_filled(part, context) for part in self.parts)


def _filled(part: str | tuple[Expression, str], context: Context[Any]) -> str:
    if isinstance(part, str):
        return part(context) if isinstance(part, Label) else part
    return _print(part[0](context), part[1])


def _print(value: Any, specification: str) -> str:
    if not isinstance(value, str | Number):  # A host's own type of number cannot be printed.
        return "?"
    if isinstance(value, bool):
        value = str(value).lower()
    elif isinstance(value, float) and not specification:
        specification = ".12g"  # 0.1 + 0.2 reads as 0.3.
    return format(value, specification)


def compile_phrase(node: Any, scope: Scope, role: str = "text") -> Phrase:
    text = scope.wording(written := to_text(node), role)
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
        for term in (term for part in parts if not isinstance(part, str) for term in part[0].inputs):
            mention_as_tested(term, text.place, scope)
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


class Label(str):
    """The translated name of something, with any braces unfilled. Call it to fill them in."""

    __slots__ = ()

    def __call__(self, context: Context[Any] | None) -> str:
        return str(self)


class _LiveLabel(Label):
    parts: list[str | tuple[Expression, str]]

    def __call__(self, context: Context[Any] | None) -> str:
        return "".join(part if isinstance(part, str) else _value_of(*part, context) for part in self.parts)


def _value_of(expression: Expression, specification: str, context: Context[Any] | None) -> str:
    """A label is filled in only for display, so a failure must not stop the game."""
    try:
        return _print(expression(context), specification) if context else "\u2026"
    except RunError:
        return "?"


def compile_label(written: Text, scope: Scope, role: str = "label") -> Label:
    text = scope.wording(written, role)
    if "{" not in text and "}" not in text:
        return Label(text)
    label, done = _LiveLabel(text), 0
    label.parts = []
    for found in islice(_BRACES.finditer(text), MAX_BRACES):
        place = text.part(found.start()).place
        # No rule depends on a label, so what it reads is not noted.
        trial = scope.but(problems=Problems(), mentions=[], event=None, decides=False)
        with trial.problems.at(place):
            if found[1] is None:
                raise Invalid("They hold no expression.")
            expression = compile_expression(text.part(*found.span(1)), trial)
            label.parts += [text[done : found.start()], (expression, _checked(found[2] or "", expression))]
            done = found.end()
        scope.mentions.extend(mention for mention in trial.mentions if mention.role == "quoted")
        if done != found.end():
            cause = next((problem.message for problem in trial.problems), "")
            scope.problems.warn(
                place, f"'{found[0]}' will be shown as it is, braces and all. {cause}".strip()
            )
    label.parts.append(text[done:])
    return label


Wording = Annotated[Phrase, compiled(compile_phrase)]
