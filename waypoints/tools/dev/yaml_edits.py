"""Changes one value in a YAML text, and leaves every other character as it is.

Loading and dumping the YAML would restyle the whole file, so the new value is spliced into the text. The
result is parsed again, and the edit is refused if anything else has changed.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import yaml

from fsm import fold

_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")


class CannotEdit(Exception):
    """An edit was refused, and the file is unchanged."""


def value_at(text: str, path: Sequence[str]) -> Any:
    """The value at a path of keys, as text, lists and mappings, or None if it is not written."""
    found = _data(text)
    for key in path:
        found = found.get(key) if isinstance(found, dict) else None
    return found


def with_value(text: str, path: Sequence[str], value: str) -> str:
    """The text with the path set to `value`, which is YAML on one line."""
    return _checked(text, _Document(text).put(path, value), path, _data(value))


def with_item(text: str, path: Sequence[str], item: str) -> str:
    """The text with one more item in the list at the path, which may so far be one value or missing."""
    if (old := value_at(text, path)) in (None, "", []):
        return with_value(text, path, item)
    wanted = [*(old if isinstance(old, list) else [old]), _data(item)]
    return _checked(text, _Document(text).append(path, item), path, wanted)


def _data(text: str) -> Any:
    def folded(part: Any) -> Any:
        if isinstance(part, dict):
            return {fold(key): folded(value) for key, value in part.items()}
        return list(map(folded, part)) if isinstance(part, list) else part

    try:
        return folded(yaml.load(text, yaml.CBaseLoader))
    except (yaml.YAMLError, RecursionError):
        raise CannotEdit("it is not valid YAML just now") from None


def _checked(before: str, after: str, path: Sequence[str], value: Any) -> str:
    """Returns `after` if only the path has changed. An alias or a rare layout could change more."""
    wanted = part = _data(before) or {}
    for key in path[:-1]:
        part[key] = part[key] if isinstance(part.get(key), dict) else {}
        part = part[key]
    part[path[-1]] = value
    with suppress(CannotEdit):
        if _data(after) == wanted:
            return after
    raise CannotEdit("this part is written in a way that must be changed by hand")


class _Document:
    def __init__(self, text: str) -> None:
        if not isinstance(_data(text), dict):
            raise CannotEdit("it has no keys")
        self._text = text
        self._root = yaml.compose(text, yaml.CBaseLoader)
        self._line_starts = [int(text.startswith("\ufeff")), *(end.end() for end in _LINE_END.finditer(text))]
        self._newline = "\r\n" if "\r\n" in text else "\n"

    def put(self, path: Sequence[str], value: str) -> str:
        node, rest = self._follow(path)
        for key in reversed(rest[1:]):
            value = f"{{{key}: {value}}}"
        if rest and isinstance(node, yaml.MappingNode):
            return self._add(node, f"{rest[0]}: {value}")
        value = f"{{{rest[0]}: {value}}}" if rest else value
        start, end = self._at(node.start_mark), self._end(node)
        return self._splice(start, end, f" {value}" if self._text[start - 1] == ":" else value)

    def append(self, path: Sequence[str], item: str) -> str:
        node, _ = self._follow(path)
        if isinstance(node, yaml.SequenceNode):
            return self._add(node, item if node.flow_style else f"- {item}")
        start, end = self._at(node.start_mark), self._end(node)
        return self._splice(start, end, f"[{self._text[start:end]}, {item}]")

    def _follow(self, path: Sequence[str]) -> tuple[Any, Sequence[str]]:
        """The deepest node that is written, and the keys that are left."""
        node = self._root
        for depth, key in enumerate(path):
            entries = node.value if isinstance(node, yaml.MappingNode) else ()
            if (inner := next((value for name, value in entries if fold(name.value) == key), None)) is None:
                return node, path[depth:]
            node = inner
        return node, ()

    def _add(self, collection: Any, entry: str) -> str:
        if collection.flow_style:
            after_bracket = self._at(collection.start_mark) + 1
            at = self._end(self._last(collection)) if collection.value else after_bracket
            gap = " " if self._text[at - 1] == ":" else ""
            return self._splice(at, at, f"{gap}, {entry}" if collection.value else entry)
        line_end = _LINE_END.search(self._text, self._end(collection))
        at = line_end.start() if line_end else len(self._text)
        return self._splice(at, at, f"{self._newline}{' ' * collection.start_mark.column}{entry}")

    def _last(self, collection: Any) -> Any:
        return collection.value[-1][1] if isinstance(collection, yaml.MappingNode) else collection.value[-1]

    def _end(self, node: Any) -> int:
        """Where a node's own text ends. The parser's end of a block includes the comments after it."""
        if isinstance(node, yaml.CollectionNode) and not node.flow_style:
            return self._end(self._last(node))
        end = self._at(node.end_mark)
        return len(self._text[:end].rstrip()) if getattr(node, "style", "") in ("|", ">") else end

    def _at(self, mark: Any) -> int:
        starts = self._line_starts
        return int(starts[mark.line] + mark.column) if mark.line < len(starts) else len(self._text)

    def _splice(self, start: int, end: int, new: str) -> str:
        return self._text[:start] + new + self._text[end:]
