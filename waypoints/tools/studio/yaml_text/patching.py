"""Edits a YAML text to hold new data, and leaves the text of every unchanged value as it is.

The result is parsed again, and the edit is refused unless it holds exactly what was wanted.
"""

import re
from collections.abc import Hashable
from contextlib import suppress

from waypoints.tools.studio.yaml_text.data import Alias, CannotEdit, Data, aligned, frozen
from waypoints.tools.studio.yaml_text.parsing import Document, Entry, Span
from waypoints.tools.studio.yaml_text.writing import WIDTH, Writer, key_text, scalar

_BY_HAND = "This part is written in a way that must be changed in the text."
_COMMENT_LINES = re.compile(r"(?s).*#[^\r\n]*")

Wanted = tuple[Entry | None, str | None, Data]
"""An entry of the new data: the old entry that it came from, if any; its key, if any; and its value."""


def patched(document: Document, data: Data) -> str:
    """Raises CannotEdit."""
    text = _Patcher(document).text(data)
    result = None
    with suppress(CannotEdit):
        result = Document(text)
    if result is None or result.root.frozen != frozen(data):
        raise CannotEdit(_BY_HAND)
    before, after = document.anchors(), result.anchors()
    for span in (span for span in result.root.walk() if isinstance(span.data, Alias)):
        name = str(span.data)
        if name in before and (name not in after or after[name].frozen != before[name].frozen):
            shared = f"This is shared with line {result.line_of(span.start)}, which says {name}."
            raise CannotEdit(f"{shared} To change both, edit the text.")
    return text


class _Patcher(Writer):
    def __init__(self, document: Document) -> None:
        first_indent = re.search(r"(?m)^( +)[^\s#]", document.text)
        super().__init__(len(first_indent[1]) if first_indent else 2)
        self._document, self._text = document, document.text
        self._newline = "\r\n" if "\r\n" in document.text else "\n"
        self._displaced: dict[Hashable, tuple[Entry, str]] = {}
        """Removed block entries, each with the comments above it, in case they reappear elsewhere."""
        self._moved: set[Entry] = set()

    def text(self, data: Data) -> str:
        root, text = self._document.root, self._text
        if not root.entries or not data:
            gap = self._newline * bool(text[: root.start].strip() and not text[: root.start].endswith("\n"))
            new = self._fresh(self.block(data, 0)) if data else ""
            return text[: root.start] + gap + new + (text[root.end :] or self._newline)
        # The first round finds which entries were removed, and later rounds find where they have moved to.
        for _ in range(3):
            inside = self._block(root, data, "") if root.style == "block" else self._inline(root, data)
            if not (self._displaced or self.known_values):
                break
        return (
            text[: root.entries[0].start if root.style == "block" else root.start] + inside + text[root.end :]
        )

    def entry(self, key: str | None, value: Data, indent: int) -> str:
        if not (found := self._displaced.get((key, frozen(value)))):
            return super().entry(key, value, indent)
        entry, comments = found
        self._moved.add(entry)
        own = (comments + self._text[entry.start : entry.end]).lstrip().replace("\r\n", "\n")
        return re.sub(rf"\n {{0,{self._document.column_of(entry.start)}}}(?=.)", "\n" + " " * indent, own)

    def _fresh(self, text: str) -> str:
        return text.replace("\n", self._newline)

    def _wanted(self, span: Span, data: Data) -> list[Wanted]:
        assert not isinstance(span.data, str)
        if len(span.data) != len(span.entries):
            raise CannotEdit("A key is written twice here. Mend that in the text first.")
        entries = data.items() if isinstance(data, dict) else [(None, item) for item in data]
        indices = aligned(list(span.data), list(data))
        return [
            (None if at is None else span.entries[at], *new) for at, new in zip(indices, entries, strict=True)
        ]

    def _displace(self, span: Span) -> None:
        """Notes how the parts of a removed span were written, in case they reappear elsewhere."""
        for inner in span.walk():
            written = self._text[inner.start : inner.end]
            if written[:1] in "[{\"'" and "\n" not in written:
                self.known_values[inner.frozen] = written
            for entry, gap in self._gaps(inner, "").items() if inner.style == "block" else ():
                self._displace_entry(entry, gap)

    def _displace_entry(self, entry: Entry, gap: str) -> None:
        self._displaced[str(entry.key.data) if entry.key else None, entry.value.frozen] = (
            entry,
            gap * ("#" in gap),
        )

    def _gaps(self, span: Span, first: str) -> dict[Entry, str]:
        """What stands before each entry: line breaks, commas and comments."""
        pairs = zip(span.entries, span.entries[1:], strict=False)
        return {span.entries[0]: first} | {it: self._text[before.end : it.start] for before, it in pairs}

    def _block(self, span: Span, data: Data, first_gap: str) -> str:
        """With no `first_gap`, the first entry goes on from where the text before it ends."""
        indent, wanted = self._document.column_of(span.entries[0].start), self._wanted(span, data)
        gaps, usual = self._gaps(span, first_gap), self._newline + " " * indent
        later = list(gaps.values())[1:]
        is_airy = len(later) > 1 and all(re.search(r"\n\s*\n", gap) for gap in later)
        kept, orphans, comments = {entry for entry, _, _ in wanted}, "", {}
        for entry, gap in gaps.items():
            if entry in kept:
                comments[entry], orphans = orphans, ""
                continue
            self._displace(entry.value)
            self._displace_entry(entry, gap)
            if entry not in self._moved and (comment := _COMMENT_LINES.match(gap)):
                orphans += comment[0]  # Keep the comment: it may cover more than the deleted entry.
        parts: list[str] = []
        for before, key, value in wanted:
            gap = self._newline * is_airy + usual
            if before:
                gap = comments[before] + (gaps[before] or usual)
            if not parts and before is not span.entries[0]:
                gap = usual + gap.lstrip()
            new = (
                self._block_entry(before, key, value)
                if before
                else self._fresh(self.entry(key, value, indent))
            )
            parts.append((gap if parts or first_gap else gap.lstrip()) + new)
        return "".join(parts) + orphans

    def _block_entry(self, entry: Entry, key: str | None, data: Data) -> str:
        text, span, indent = self._text, entry.value, self._document.column_of(entry.start)
        name, name_end = self._name(entry, key, in_a_block=True)
        if span.frozen == frozen(data):
            return name + text[name_end : entry.end]
        if _is_alike(span, data) and span.style == "block":
            first = span.entries[0].start
            split = min(self._document.line_end(name_end), first)
            return name + text[name_end:split] + self._block(span, data, text[split:first])
        head, tail = name + ":" * bool(entry.key), text[span.end : entry.end]
        is_one_line = "\n" not in text[name_end : span.end]
        is_text = isinstance(data, str) and span.style not in ("block", "|", ">") and "\n" not in data
        if span.start < span.end and data != "" and (is_text or _is_alike(span, data)):
            new = name + text[name_end : span.start] + self._inline(span, data)
            overflows = entry.end - entry.start - len(tail) <= WIDTH - indent < len(new)
            if not (overflows and is_one_line and _size(data) > _size(span.data)):
                return new + tail
        self._displace(span)
        if span.style == "block":  # Keep the comment that follows the key on its line.
            tail = re.sub(
                r"^[^#\r\n]*?(?=\s*(#|$))", "", text[name_end : self._document.line_end(name_end)], count=1
            )
            tail *= span.entries[0].start > self._document.line_end(name_end)
        first_line, newline, rest = self.after(head, data, indent, unfolded=_is_alike(span, data)).partition(
            "\n"
        )
        return head + first_line + tail + self._fresh(newline + rest)

    def _name(self, entry: Entry, key: str | None, *, in_a_block: bool) -> tuple[str, int]:
        """The text of the entry's key or dash, and the offset at which the old one ended."""
        if entry.key is None or key is None:
            return "-" * in_a_block, entry.start + in_a_block
        written = self._text[entry.start : entry.key.end]
        return written if key == entry.key.data else key_text(key, in_a_block=in_a_block), entry.key.end

    def _inline(self, span: Span, data: Data) -> str:
        text = self._text
        if span.frozen == frozen(data):
            return text[span.start : span.end]
        if isinstance(data, str) and isinstance(span.data, str):
            # Quotes would turn a number or a flag into text.
            keeps_quotes = span.style in ('"', "'") and not re.fullmatch(
                r"(?i)|true|false|[-+]?[0-9.]+|~|null", data
            )
            return scalar(data, span.style * keeps_quotes)
        if not _is_alike(span, data):
            self._displace(span)
            return self.inline(data)
        wanted, gaps = self._wanted(span, data), list(self._gaps(span, "").values())[1:]
        for entry in set(span.entries).difference(entry for entry, _, _ in wanted):
            self._displace(entry.value)
        plain = [gap for gap in gaps if "#" not in gap]
        for _ in range(len(span.entries) - len(wanted)):
            if not plain:
                raise CannotEdit(_BY_HAND)
            gaps.remove(plain.pop())
        gaps += [plain[-1] if plain else ", "] * (len(wanted) - len(span.entries))
        has_bare_pairs = any(_is_a_bare_pair(entry.value) for entry in span.entries)
        parts = [self._flow_entry(*entry, has_bare_pairs) for entry in wanted]
        inside = "".join(gap + part for gap, part in zip(["", *gaps], parts, strict=True))
        if _is_a_bare_pair(span):
            return inside if len(parts) == 1 else f"{{{inside}}}"
        return text[span.start : span.entries[0].start] + inside + text[span.entries[-1].end : span.end]

    def _flow_entry(self, entry: Entry | None, key: str | None, data: Data, has_bare_pairs: bool) -> str:
        if entry is None:
            if key is None and has_bare_pairs and isinstance(data, dict) and len(data) == 1:
                return self.pair(*next(iter(data.items())))
            return self.item(data) if key is None else self.pair(key, data)
        name, name_end = self._name(entry, key, in_a_block=False)
        if entry.value.start == entry.value.end:
            return f"{name}: {self.inline(data)}" if data else name + self._text[name_end : entry.end]
        return name + self._text[name_end : entry.value.start] + self._inline(entry.value, data)


def _is_alike(span: Span, data: Data) -> bool:
    """Whether both are lists or both are mappings, with something in them."""
    return bool(span.entries and data) and isinstance(data, dict if isinstance(span.data, dict) else list)


def _is_a_bare_pair(span: Span) -> bool:
    """Whether this is a mapping with no braces inside a list, as in `[play: bell, wait: 1s]`."""
    return span.style == "flow" and bool(span.entries) and span.entries[0].start == span.start


def _size(data: Data) -> int:
    inside = data.values() if isinstance(data, dict) else () if isinstance(data, str) else data
    return 1 + sum(map(_size, inside))
