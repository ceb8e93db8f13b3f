"""Parses a YAML text into spans, which say where each value starts and ends in it."""

import re
from bisect import bisect_right
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import yaml

from fsm.source.size import MAX_DEPTH
from waypoints.tools.studio.yaml_text.data import (
    Alias,
    CannotEdit,
    Data,
    KeyPath,
    frozen,
    in_quotes,
    typed_key,
)

LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_UP_TO_A_DASH = re.compile(r"(?:[^#-]|#.*)*")


class Entry(NamedTuple):
    """A key with its value, or an item of a list.

    In a block, an entry runs from its key or dash to the end of its last line.
    """

    start: int
    end: int
    key: "Span | None"
    value: "Span"


@dataclass(eq=False)
class Span:
    start: int
    end: int
    data: Data
    anchor: str = ""
    style: str = ""
    """A scalar's quote or block indicator. For a collection, "flow" or "block"."""
    entries: list[Entry] = field(default_factory=list)

    @cached_property
    def frozen(self) -> Hashable:
        return frozen(self.data)

    def walk(self) -> Iterator["Span"]:
        yield self
        for entry in self.entries:
            yield from (entry.key,) if entry.key else ()
            yield from entry.value.walk()


class Document:
    def __init__(self, text: str) -> None:
        """Raises CannotEdit if it is not valid YAML."""
        self.text = text
        self._line_starts = [int(text.startswith("\ufeff")), *(end.end() for end in LINE_END.finditer(text))]
        try:
            events = iter(list(yaml.parse(text, yaml.CSafeLoader)))
        except (yaml.YAMLError, UnicodeError):
            raise CannotEdit("This file is not valid YAML just now. Mend it in the text first.") from None
        first = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
        self.root = self._span(first, events, 0) if first else Span(len(text), len(text), "")
        self.data = self.root.data

    def offset_of(self, line: int, column: int) -> int:
        """`line` and `column` count from 1, as in an error message."""
        starts = self._line_starts
        return starts[line - 1] + column - 1 if line <= len(starts) else len(self.text)

    def line_of(self, offset: int) -> int:
        return max(bisect_right(self._line_starts, offset), 1)

    def column_of(self, offset: int) -> int:
        """The column counts from 0, so it is also the indentation of what starts there."""
        return offset - self._line_starts[self.line_of(offset) - 1]

    def line_end(self, offset: int) -> int:
        return found.start() if (found := LINE_END.search(self.text, offset)) else len(self.text)

    def entry_at(self, path: KeyPath) -> Entry | None:
        """The entry at a path of keys. If the path is written only in part, the deepest entry along it."""
        span, found = self.root, None
        for step in path:
            typed = typed_key(span.data, str(step))
            if not (entry := next((it for it in span.entries if it.key and it.key.data == typed), None)):
                break
            span, found = entry.value, entry
        return found

    def innermost(self, offset: int) -> tuple[list[str | int], Span]:
        """The path to the key or value that is written at an offset, and its span."""
        path: list[str | int] = []
        span = self.root
        while inside := [(at, it) for at, it in enumerate(span.entries) if it.start <= offset <= it.end]:
            index, (_, _, key, span) = inside[-1]
            path.append(str(key.data) if key else index)
            if key and offset < key.end:
                return path, key
        return path, span

    def anchors(self) -> dict[str, Span]:
        return {f"*{span.anchor}": span for span in self.root.walk() if span.anchor}

    def _at(self, mark: Any) -> int:
        return self.offset_of(mark.line + 1, mark.column + 1)

    def _span(self, event: Any, events: Iterator[Any], depth: int) -> Span:
        start, end = self._at(event.start_mark), self._at(event.end_mark)
        if isinstance(event, yaml.AliasEvent):
            return Span(start, end, Alias(f"*{event.anchor}"))
        if isinstance(event, yaml.ScalarEvent):
            # A block of text takes in the blank lines after it.
            end = start + len(self.text[start:end].rstrip())
            value = in_quotes(event.value) if event.style else event.value
            return Span(start, end, value, event.anchor or "", event.style or "")
        if depth > MAX_DEPTH:
            raise CannotEdit("This file is nested too deeply.")
        inside = []
        while not isinstance(last := next(events), yaml.CollectionEndEvent):
            inside.append(self._span(last, events, depth + 1))
        span = Span(
            start, self._at(last.end_mark), "", event.anchor or "", "flow" if event.flow_style else "block"
        )
        if isinstance(event, yaml.MappingStartEvent):
            self._add_keys(span, inside)
        else:
            self._add_items(span, inside, self._at(event.start_mark))
        is_bare_pair = isinstance(span.data, dict) and span.entries and span.entries[0].start == start
        if span.style == "block" or is_bare_pair:
            span.end = span.entries[-1].end
        return span

    def _add_keys(self, span: Span, inside: list[Span]) -> None:
        span.data = data = dict[str, Data]()
        for key, value in zip(inside[::2], inside[1::2], strict=True):
            if not isinstance(key.data, str):  # A list of events, as in `[a, b]: next`.
                key = Span(key.start, key.end, self.text[key.start : key.end])  # noqa: PLW2901
            if value.start == value.end:  # Nothing is written, perhaps not even a colon.
                colon = re.compile(r"[ \t]*:").match(self.text, key.end)
                value.start = value.end = colon.end() if colon else key.end
            data.setdefault(str(key.data), value.data)
            span.entries.append(Entry(key.start, self._end_of_entry(span, value), key, value))

    def _add_items(self, span: Span, inside: list[Span], after: int) -> None:
        span.data = [item.data for item in inside]
        after += len(span.anchor)  # An anchor's name may have a dash in it.
        for item in inside:
            found = _UP_TO_A_DASH.match(self.text, after)
            start = found.end() if found and span.style == "block" else item.start
            span.entries.append(Entry(start, after := self._end_of_entry(span, item), None, item))

    def _end_of_entry(self, span: Span, value: Span) -> int:
        if span.style == "block":
            return self.line_end(value.end)
        # The space in `{a: , b: }` goes with its key.
        return value.end + (value.start == value.end and self.text.startswith(" ", value.end))
