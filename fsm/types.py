"""Defines the types of values, and the models that declare variables and events."""

import keyword
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Number
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator

from blackboard import Slot
from fsm.source.nodes import Text, fold
from fsm.source.problems import Invalid
from fsm.source.scalars import Name, Word, one_of, to_text
from fsm.source.schema import Keyed, Model, ReadBy

MAX_NUMBER = 10**18
MAX_TEXT = 10_000


class Type(NamedTuple):
    python: type
    refers_to: str = ""
    """For text that holds a full name: the kind of thing it names."""

    @property
    def is_number(self) -> bool:
        return self.python in (int, float)

    def accepts(self, other: "Type") -> bool:
        return self.python is other.python or (self.python is float and other.python is int)

    def cast(self, value: Any) -> Any:
        """A host may compute with number types of its own, and those are left as they are."""
        return self.python(value) if value is None or isinstance(value, str | int | float | Number) else value

    def __str__(self) -> str:
        return {bool: "true or false", int: "a whole number", float: "a number", str: "text"}[self.python]


BOOL, INT, FLOAT, TEXT = Type(bool), Type(int), Type(float), Type(str)
_BY_WORD = {"bool": BOOL, "int": INT, "float": FLOAT, "text": TEXT}

VARIABLES = Slot[bool | int | float | str](
    "var", bool | int | float | str, ("variable",), reset="variables", reads_are_known=True
)


@dataclass(frozen=True)
class Variable:
    """A typed key of the store that expressions can read."""

    name: str
    key: str
    type: Type
    low: float | None = None
    high: float | None = None
    read_only: str = ""
    """For a variable that `set` may not change: the end of an error message that says how it does change."""

    def clamp(self, value: Any) -> Any:
        if self.low is not None:
            value = max(value, self.low)
        if self.high is not None:
            value = min(value, self.high)
        return value if type(value) is self.type.python else self.type.cast(value)


@dataclass(frozen=True)
class EventType:
    fields: Mapping[str, Type] = field(default_factory=dict)
    subject: str = ""
    """The field that a listener's `name(argument)` picks one value of."""
    addressed: str = ""
    """For an event that only the machines at one address hear: a sentence that says which machines."""
    built_in: bool = False
    """Whether only the host sends it, so that `send` cannot."""


UNKNOWN_EVENT = EventType()
"""Stands in for a misspelt event, whose fields nobody can know."""


def bounded(value: Any) -> Any:
    """The result of arithmetic or of joining text, unless it has grown past the limits."""
    if isinstance(value, str):
        if len(value) > MAX_TEXT:
            raise OverflowError(f"a text has grown past {MAX_TEXT:,} characters")
    elif not -MAX_NUMBER <= value <= MAX_NUMBER:
        raise OverflowError(f"a number has grown past {MAX_NUMBER:.0e}")
    return value


def to_value(node: Any) -> bool | int | float | str:
    """Reads a scalar whose type is not declared, and takes the type from how it is written."""
    text: Text = to_text(node, "true, false, a number or text")
    if not text.quoted and fold(text) in ("true", "false"):
        return fold(text) == "true"
    if not text.quoted and re.fullmatch(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?", text):
        if not math.fabs(float(text)) <= MAX_NUMBER:
            raise Invalid(f"This number is past the limit of {MAX_NUMBER:.0e}.", text.place)
        return float(text) if "." in text else int(text)
    if len(text) > MAX_TEXT:
        raise Invalid(f"A variable can hold up to {MAX_TEXT:,} characters.", text.place)
    return str(text)


def _usable_in_expressions(name: Name) -> Name:
    if not name.isidentifier() or keyword.iskeyword(name) or name in ("true", "false", "none", "event"):
        cause = "has a meaning of its own in" if name.isidentifier() else "would be read as a number in"
        raise Invalid(
            f"'{name}' {cause} an expression. Choose another name, such as 'my_{name}'.", name.place
        )
    return name


Literal = Annotated[bool | int | float | str, ReadBy(to_value)]
Identifier = Annotated[Word, AfterValidator(_usable_in_expressions)]
TypeWord = Annotated[Type, one_of(*_BY_WORD), AfterValidator(_BY_WORD.__getitem__)]
EventFields = Keyed[Identifier, TypeWord]


class VariableSpec(Model):
    noun = "a variable"
    shorthand = "start"

    start: Literal
    """The value that it starts with. This also decides whether it holds a number, text, or true or false."""
    min: float | None = None
    """The lowest value that it can have. Setting it lower gives this value."""
    max: float | None = None
    """The highest value that it can have. Setting it higher gives this value."""

    def after_reading(self, _: object) -> None:
        bounds = [bound for bound in (self.min, self.max) if bound is not None]
        if bounds and not Type(type(self.start)).is_number:
            raise Invalid("Only a number can have 'min' and 'max'.", self.written_at)
        if isinstance(self.start, int) and not all(bound.is_integer() for bound in bounds):
            raise Invalid(
                f"For a variable that holds fractions, write 'start: {self.start}.0'.", self.written_at
            )
        if self.variable().clamp(self.start) != self.start or bounds != sorted(bounds):
            raise Invalid("'start' must lie between 'min' and 'max'.", self.written_at)

    def variable(self, name: str = "", key: str = "") -> Variable:
        return Variable(name, key, Type(type(self.start)), self.min, self.max)
