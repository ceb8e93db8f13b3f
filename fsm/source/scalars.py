"""The basic field types of models: text, names, durations, mappings by name and unchecked values.

All text keeps its source location.
"""

import re
from decimal import Decimal
from typing import Annotated, Any, TypeVar

from fsm.source.messages import expected
from fsm.source.nodes import Node, Text, adopt, fold
from fsm.source.problems import Invalid, suggest
from fsm.source.schema import Keyed, ReadBy

T = TypeVar("T")

MAX_HOURS = 1_000_000

_DURATION = re.compile(r"(\d{1,12}(?:\.\d{0,12})?|\.\d{1,12})\s*([a-z]*)")
_UNITS = {
    **dict.fromkeys(["ms", "millisecond", "milliseconds"], 1),
    **dict.fromkeys(["s", "sec", "secs", "second", "seconds"], 1000),
    **dict.fromkeys(["min", "mins", "minute", "minutes"], 60_000),
    **dict.fromkeys(["h", "hour", "hours"], 3_600_000),
}


class Name(Text):
    """A declared name, folded. `typed` is how the author spelt it."""

    __slots__ = ("typed",)
    typed: str


def to_text(value: Any, wanted: str = "text") -> Text:
    node = adopt(value)
    if not isinstance(node, Text):
        raise Invalid(expected(wanted, node), node.place)
    return node


def to_name(value: Any) -> Name:
    text = to_text(value, "a name")
    name = Name(fold(text), text.place)
    if not name or not f"_{name}".isidentifier():
        mended = re.sub(r"\W+", "_", text).strip("_")
        hint = f" Try '{mended}'." if mended and mended != text else ""
        raise Invalid(f"'{text}' cannot be a name: use letters, digits and _ only.{hint}", text.place)
    name.typed = str(text)
    return name


def to_milliseconds(value: Any) -> int:
    text = to_text(value, "a duration")
    parts = _DURATION.fullmatch(fold(text).strip())
    if parts and not parts[2]:
        raise Invalid(f"The duration '{text}' needs a unit. Write {text}s or {text}ms.", text.place)
    if not parts or parts[2] not in _UNITS:
        raise Invalid(expected("a duration such as 250ms, 1.5s or 2 min", text), text.place)
    milliseconds = Decimal(parts[1]) * _UNITS[parts[2]]
    if milliseconds != int(milliseconds):
        raise Invalid(f"'{text}' is not a whole number of milliseconds.", text.place)
    if milliseconds > MAX_HOURS * _UNITS["h"]:
        raise Invalid(f"'{text}' is past the limit of {MAX_HOURS:,} hours.", text.place)
    return int(milliseconds)


def one_of(*words: str) -> ReadBy:
    """For `Annotated[str, one_of(...)]`: one of these words, in any letter case."""

    def choose(value: Any) -> str:
        text = to_text(value, f"one of {', '.join(words)}")
        if fold(text) not in words:
            raise Invalid(f"'{text}' is not possible here.{suggest(fold(text), words)}", text.place)
        return fold(text)

    choose.words = words  # type: ignore[attr-defined]
    return ReadBy(choose)


Prose = Annotated[Text, ReadBy(to_text)]
"""Text as typed. Also a reference or an expression that is resolved later."""

Word = Annotated[Name, ReadBy(to_name)]
"""A name that the author declares."""
Named = Keyed[Word, T]
"""A mapping from such names."""

Duration = Annotated[int, ReadBy(to_milliseconds)]
"""Written as in `1.5s`, and read as milliseconds."""

Raw = Annotated[Node, ReadBy(adopt)]
"""Anything. It is checked later, when the names in it can be resolved."""
