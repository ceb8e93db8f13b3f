"""Reads YAML into nodes, and reports whatever a YAML parser would silently drop."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from fsm.source import syntax
from fsm.source.nodes import Map, Node, Seq, SourceLocation, Text, fold
from fsm.source.problems import Invalid, Problems, quote, repeated
from fsm.source.size import MAX_DEPTH, count_size, size_of_text, too_deep

MAX_BYTES = 16_000_000
# The file is parsed again after each repair, so a large file gets fewer repairs.
_MAX_REPAIRS, _SMALL_FILE = 30, 200_000

_LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")
_COLON = re.compile(r"\s*:")
_LOST_COMMENT = re.compile(r"[ \t]*#+[^\s#]")


def read_file(path: Path, problems: Problems) -> Node | None:
    """The file's one document, or None if it cannot be read at all."""
    start = SourceLocation(str(path))
    try:
        if path.stat().st_size > MAX_BYTES:
            problems.error(start, f"This file is over the limit of {MAX_BYTES // 1_000_000} MB. Split it.")
        elif not path.is_file():  # Reading a pipe or a device might never end.
            problems.error(start, "This is not an ordinary file.")
        else:
            return read_text(path.read_text(encoding="utf-8-sig"), str(path), problems)
    except UnicodeDecodeError as error:
        place = _end_of(error.object[: error.start], start.file)
        problems.error(place, "This file is not UTF-8 text. Save it again with the encoding set to UTF-8.")
    except OSError as error:
        problems.error(start, f"This file cannot be read: {error.strerror}.")
    return None


def read_text(text: str, file: str, problems: Problems) -> Node | None:
    lines = _LINE_BREAK.split(text)
    for _ in range(_MAX_REPAIRS if len(text) < _SMALL_FILE else 2):
        try:
            return _Builder(lines, file, problems).build(text)
        except Invalid as error:
            problems.error(error.place or SourceLocation(file), error.message)
            break
        except yaml.reader.ReaderError as error:
            place = _end_of(text.encode()[: error.position], file)
            problems.error(place, "There is a control character here. Delete it, and save the file as UTF-8.")
            break
        except yaml.MarkedYAMLError as error:
            # Mending the line and reading on lets the rest of the file be checked in the same run.
            if not syntax.explain_and_mend(error, lines, file, problems):
                break
            text = "\n".join(lines)
    # The file is unreadable, so any word in it might be a name that it declares.
    problems.abandoned.update(word[0] for word in re.finditer(r"\w+", fold(text)))
    return None


def _end_of(before: bytes, file: str) -> SourceLocation:
    last_line = before.rpartition(b"\n")[2].decode(errors="replace")
    return SourceLocation(file, before.count(b"\n") + 1, len(last_line) + 1)


@dataclass
class _Open:
    """A list or mapping that is still being read. A mapping's items alternate key and value."""

    start: Any
    items: list[Node]
    is_under_on: bool = False


class _Builder:
    def __init__(self, lines: list[str], file: str, problems: Problems) -> None:
        self._lines = [*lines, ""]
        self._file = file
        self._problems = problems
        self._anchors: dict[str, Node] = {}
        self._unused_anchors: dict[str, SourceLocation] = {}
        # These are reported only if the whole text parses, since a syntax error causes false ones near it.
        self._findings: list[tuple[SourceLocation, str]] = []

    def build(self, text: str) -> Node:
        stack = [_Open(None, [])]
        for event in yaml.parse(text, Loader=syntax.LOADER):
            if isinstance(event, yaml.ScalarEvent):
                stack[-1].items.append(self._named(event, self._scalar(event)))
            elif isinstance(event, yaml.CollectionStartEvent):
                if len(stack) > MAX_DEPTH:
                    raise too_deep(self._place(event))
                outer = stack[-1].items
                stack.append(_Open(event, [], len(outer) % 2 == 1 and outer[-1] in ("on", "On", "ON")))
            elif isinstance(event, yaml.CollectionEndEvent):
                done = stack.pop()
                stack[-1].items.append(self._named(done.start, self._collection(done)))
            elif isinstance(event, yaml.AliasEvent):
                stack[-1].items.append(self._alias(event, len(stack) - 1))
        for anchor, place in self._unused_anchors.items():
            self._note(place, f"YAML drops '&{anchor}', and no '*{anchor}' uses it. {self._fix(place)}")
        documents = [node for node in stack[0].items if node != ""]
        if len(documents) > 1:
            self._note(documents[1].place, "A second document starts here. Remove the '---' line.")
        for place, message in self._findings:
            self._problems.misread(place, message)
        return documents[0] if documents else Text("", SourceLocation(self._file))

    def _note(self, place: SourceLocation, message: str) -> None:
        self._findings.append((place, message))

    def _place(self, event: Any) -> SourceLocation:
        return SourceLocation(self._file, event.start_mark.line + 1, event.start_mark.column + 1)

    def _fix(self, place: SourceLocation) -> str:
        """How to write the value that starts at `place` so that it survives."""
        if len(line := self._lines[place.line - 1]) > syntax.LONGEST_LINE_TO_MEND:
            return "If it is text, put it in quotes."
        before, value = line[: place.column - 1], line[place.column - 1 :]
        return syntax.put_in_quotes(before, syntax.without_comment(value))

    def _scalar(self, event: Any) -> Text:
        place, end = self._place(event), event.end_mark
        if not event.style and event.value.startswith("\xa0"):
            raise Invalid(syntax.NO_BREAK_SPACE, place)
        quoted = bool(event.style) or event.tag == "tag:yaml.org,2002:str"
        self._problems.count_values(size_of_text(len(event.value), place), place)
        if not event.style and _LOST_COMMENT.match(self._lines[end.line], end.column):
            self._note(place, f"YAML drops everything from '#' on. {self._fix(place)}")
        for number in range(place.line, end.line + 1) if not event.style else ():
            if (line := self._lines[number]).lstrip().startswith("- "):
                at = place._replace(line=number + 1, column=line.index("-") + 1)
                message = "This is read as more of the text above it. If it is a new item, indent it less."
                self._problems.warn(at, message)
        exact = end.line + 1 == place.line and end.column + 1 - place.column == len(event.value) + 2 * quoted
        return Text(event.value, place, quoted, place.column + quoted if exact else None)

    def _named(self, event: Any, node: Node) -> Node:
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:"):
            hint = "In a condition, write 'not' for '!'."
            self._note(node.place, f"YAML drops a word that starts with '!'. {hint} {self._fix(node.place)}")
        if event.anchor:
            self._anchors[event.anchor] = node
            if isinstance(node, Text):
                self._unused_anchors[event.anchor] = node.place
        return node

    def _alias(self, event: Any, depth: int) -> Node:
        place = self._place(event)
        if event.anchor not in self._anchors:
            raise Invalid(
                f"No '&{event.anchor}' comes before this '*{event.anchor}'. {self._fix(place)}", place
            )
        self._unused_anchors.pop(event.anchor, None)
        count_size(self._anchors[event.anchor], place, self._problems, depth=depth)
        return self._anchors[event.anchor]

    def _collection(self, done: _Open) -> Node:
        place = self._place(done.start)
        self._problems.count_values(1, place)
        if isinstance(done.start, yaml.SequenceStartEvent):
            return Seq(done.items, place)
        mapping = Map((), place)
        merged: list[Node] = []
        first_lines: dict[str, int] = {}
        previous: Text | None = None
        keys = [self._list_of_events(key) for key in done.items[::2]] if done.is_under_on else done.items[::2]
        for key, value in zip(keys, done.items[1::2], strict=True):
            if not isinstance(key, Text):
                self._note(key.place, "A key that starts with '[' or '{' must be put in quotes.")
            elif previous is not None and value == "" and done.start.flow_style and self._lacks_colon(key):
                mapping[previous] = whole = Text(f"{mapping[previous]}, {key}", mapping[previous].place)
                previous = previous if len(whole) < syntax.LONGEST_LINE_TO_MEND else None
                fix = f"Put it in quotes:\n    {previous}: {quote(whole)}"
                self._note(whole.place, f"Inside {{ }} a comma ends the text. {fix}")
            elif value == "" and self._splits_a_key(key, done):
                fix = "Put the whole key in quotes, or give this part a colon."
                self._note(key.place, f"Inside {{ }} a comma ends the key '{key}'. {fix}")
            elif key == "<<" and not key.quoted:
                merged += value if isinstance(value, Seq) else [value]
            elif key in mapping:
                self._note(key.place, repeated(key, first_lines[key]))
            else:
                mapping[key] = value
                first_lines[key] = key.place.line
                previous = key if isinstance(value, Text) and value and not value.quoted else None
        for source in merged:
            if isinstance(source, Map):
                mapping.update({key: value for key, value in source.items() if key not in mapping})
            else:
                self._note(source.place, "'<<' copies the keys of a mapping, as in '<<: *wall'.")
        return mapping

    def _list_of_events(self, key: Node) -> Node:
        """Under `on`, the key `[a, b]` is read as the text `a, b`."""
        if isinstance(key, Seq) and key and all(isinstance(item, Text) for item in key):
            return Text(", ".join(map(str, key)), key.place, quoted=True)
        return key

    def _splits_a_key(self, key: Text, mapping: _Open) -> bool:
        """`{a, b}` is a set of names, but `{Yes, please: agree}` was meant as one key."""
        return mapping.start.flow_style and self._lacks_colon(key) and mapping.items[-1] != ""

    def _lacks_colon(self, key: Text) -> bool:
        line, end = self._lines[key.place.line - 1], key.place.column - 1 + len(key)
        return not key.quoted and not _COLON.match(line, end)
