"""Undoes and redoes changes to files, and keeps whatever another editor has changed since."""

from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from waypoints.tools.studio.yaml_text.data import CannotEdit

Contents = Mapping[str, bytes | None]
"""Each file's bytes, or None for a file that does not exist."""


class Change(NamedTuple):
    description: str
    before: Contents
    after: Contents

    def reversed(self) -> "Change":
        return Change(self.description, self.after, self.before)

    def applied_to(self, now: Contents) -> Contents:
        """Merges this change into the files as they are `now`. Raises CannotEdit on a conflict."""
        return {file: _merged(file, self.before[file], self.after[file], now[file]) for file in self.after}


class History:
    def __init__(self) -> None:
        self.done: list[Change] = []
        self.undone: list[Change] = []

    def add(self, change: Change) -> None:
        self.done.append(change)
        self.undone.clear()


def line_before_edit(before: str, after: str, line: int) -> int:
    """Which line of `before` became this line of `after`. Lines count from 1."""
    changes = SequenceMatcher(None, before.splitlines(), after.splitlines()).get_opcodes()
    for _, start, end, first, last in changes:
        if first < line <= last:
            return max(min(start + line - first, end), 1)
    return line


def _merged(file: str, base: bytes | None, ours: bytes | None, theirs: bytes | None) -> bytes | None:
    if theirs == base:
        return ours
    conflict = CannotEdit(
        f"That part of {file} has been changed in another editor since, so it was left alone."
    )
    if base is None or ours is None or theirs is None:
        raise conflict
    lines, limit = base.splitlines(keepends=True), len(base) + 1
    for start, end, new in sorted([*_edits(lines, ours), *_edits(lines, theirs)], reverse=True):
        if end > limit or start == limit:
            raise conflict
        lines[start:end], limit = new, start
    return b"".join(lines)


def _edits(lines: list[bytes], text: bytes) -> Iterator[tuple[int, int, list[bytes]]]:
    new = text.splitlines(keepends=True)
    for kind, start, end, first, last in SequenceMatcher(None, lines, new).get_opcodes():
        if kind != "equal":
            yield start, end, new[first:last]
