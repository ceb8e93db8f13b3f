"""Rewords pydantic's validation errors for an author who does not know Python."""

from typing import Any

from pydantic import ValidationError

from fsm.source.nodes import Map, Node, Seq, SourceLocation, Text
from fsm.source.problems import Invalid, Problems, quote

_EXPECTED = {
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "string": "text",
    "list": "a list",
    "tuple": "a list",
    "dict": "'key: value' lines",
}
_BOUNDS = {"gt": "above", "ge": "at least", "lt": "below", "le": "at most"}


def report(error: ValidationError, fallback: SourceLocation, problems: Problems) -> list[Any]:
    """Add each of the error's causes to `problems`. Returns the keys they were found under."""
    keys: list[Any] = []
    for detail in error.errors(include_url=False):
        keys += detail["loc"][:1]
        node, context = detail["input"], detail.get("ctx", {})
        place = getattr(node, "place", fallback)
        cause = context.get("error")
        if isinstance(cause, Invalid):
            problems.error(cause.place or place, cause.message)
        elif cause is not None:
            problems.error(place, str(cause))
        elif detail["type"] != "missing":  # The model has already reported the missing key.
            problems.error(place, expected(_wanted(detail["type"], context), node))
    return keys


def _wanted(error_type: str, context: dict[str, Any]) -> str:
    for bound, words in _BOUNDS.items():
        if bound in context:
            return f"a number {words} {context[bound]:g}"
    return str(context.get("expected") or _EXPECTED.get(error_type.partition("_")[0], "something else"))


def expected(wanted: str, node: Node) -> str:
    return f"Expected {wanted}, not {describe(node)}.{_hint(wanted, node)}"


def describe(node: Node) -> str:
    if isinstance(node, Map):
        return "'key: value' lines"
    if isinstance(node, Seq):
        return "a list"
    return f"'{node}'" if node != "" else "an empty value"


def _hint(wanted: str, node: Node) -> str:
    if wanted == "text" and isinstance(node, Map) and len(node) == 1:
        [(key, value)] = node.items()
        if isinstance(value, Text):
            typed = f"{key}: {value}" if value else f"{{{key}}}"
            return f" If it is text, put it in quotes: {quote(typed)}"
    if wanted == "a number" and isinstance(node, Text) and node.replace(",", "", 1).lstrip("-").isdigit():
        return f" Write {node.replace(',', '.')}."
    return ""
