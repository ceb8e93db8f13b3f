"""Represents a YAML document as texts, lists and mappings that remember where they were written."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self, TypeAlias


class SourceLocation(NamedTuple):
    file: str
    line: int = 1
    column: int = 1
    used_at: str = ""
    """For a line of a template: where that template was used."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


NOWHERE = SourceLocation("<python>")


class Text(str):
    """Every scalar is read as text. The schema decides later whether it is a number, a flag or a name."""

    __slots__ = ("first_column", "place", "quoted")
    place: SourceLocation
    quoted: bool
    first_column: int | None
    """The column of the first character, if the text is in the file verbatim, on one line."""

    def __new__(
        cls,
        value: str,
        place: SourceLocation = NOWHERE,
        quoted: bool = False,
        first_column: int | None = None,
    ) -> Self:
        text = super().__new__(cls, value)
        text.place = place
        text.quoted = quoted
        text.first_column = first_column
        return text

    def part(self, start: int, end: int | None = None) -> "Text":
        """A slice without its outer spaces, which knows its own column."""
        piece = self[start:end]
        if self.first_column is None:
            return Text(piece.strip(), self.place)
        column = self.first_column + start + len(piece) - len(piece.lstrip())
        file, line, _, used_at = self.place
        return Text(piece.strip(), SourceLocation(file, line, column, used_at), first_column=column)


class Seq(list["Node"]):
    __slots__ = ("place",)

    def __init__(self, items: Iterable["Node"], place: SourceLocation) -> None:
        super().__init__(items)
        self.place = place


class Map(dict[Text, "Node"]):
    __slots__ = ("place",)

    def __init__(self, entries: Iterable[tuple[Text, "Node"]], place: SourceLocation) -> None:
        super().__init__(entries)
        self.place = place

    def separate(self, *names: str) -> tuple["Map", "Map"]:
        """The entries whose keys are these names, in any letter case, and then all the others."""
        named, others = Map((), self.place), Map((), self.place)
        for key, value in self.items():
            (named if fold(key) in names else others)[key] = value
        return named, others


Node: TypeAlias = Text | Seq | Map


def is_empty(node: object) -> bool:
    """Whether nothing was written, where a mapping or a list is expected."""
    return isinstance(node, Text) and not node.quoted and node in ("", "~", "null", "Null", "NULL")


def adopt(data: object, place: SourceLocation = NOWHERE) -> Node:
    """Converts plain Python data to nodes located at `place`. Nodes inside it stay as they are."""
    if isinstance(data, Node):
        return data
    if isinstance(data, (str, float, int)):
        return Text(str(data), place)
    if isinstance(data, Mapping):
        return Map(((as_text(key, place), adopt(value, place)) for key, value in data.items()), place)
    if isinstance(data, (list, tuple)):
        return Seq([adopt(item, place) for item in data], place)
    return Text("" if data is None else str(data), place)


def as_text(value: str, place: SourceLocation = NOWHERE) -> Text:
    return value if isinstance(value, Text) else Text(value, place)


def fold(name: str) -> str:
    """The one spelling of a key or name, whatever its letter case or Unicode form."""
    if name.isascii():
        return name.lower()
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def composed(prose: str) -> str:
    """Text in Unicode's composed form, so that an accent compares equal however it was typed."""
    return unicodedata.normalize("NFC", prose)
