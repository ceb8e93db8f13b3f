"""Writes new values as a person would: short ones on one line, and others with a line for each entry."""

import math
import re
from collections.abc import Hashable

import yaml

from waypoints.tools.studio.yaml_text.data import Alias, Data, Lines, Quoted, Section, frozen

WIDTH = 110
# A sentence gets quotes even where YAML could do without, since the next edit of it may need them.
_PLAIN = re.compile(r"(?:[\w(+<$]|-[\w.])(?:[\w /.()'+*=<>%$-]*[\w)'*%])?")
_PLAIN_KEY_OF_A_BLOCK = re.compile(r"\w[\w /.,()'+*=<>%$?!-]*(?<! )")
_LINES_OF_TEXT = re.compile(r"\S[^\0-\t\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff]*\S")


def scalar(text: str, style: str = "") -> str:
    """Writes a scalar that is safe inside brackets too. `style` is the quote that it had before, if any."""
    if isinstance(text, Alias):
        return text
    if not (style or isinstance(text, Quoted)) and (not text or _PLAIN.fullmatch(text)):
        return text
    if style == "'" and text.isprintable():
        return f"'{text.replace(style, style * 2)}'"
    return yaml.safe_dump(str(text), default_style='"', allow_unicode=True, width=math.inf).strip()


def key_text(key: str, *, in_a_block: bool) -> str:
    is_plain = key == "<<" or (in_a_block and _PLAIN_KEY_OF_A_BLOCK.fullmatch(key))
    return key if is_plain else scalar(key) or '""'


class Writer:
    """Writes YAML with a bare line feed between lines. An `indent` is the column where an entry starts."""

    def __init__(self, step: int = 2) -> None:
        self.step = step
        self.known_values: dict[Hashable, str] = {}
        """How the author had written some values that may now be wanted elsewhere."""

    def inline(self, data: Data) -> str:
        if known := self.known_values.get(frozen(data)):
            return known
        if isinstance(data, dict):
            return f"{{{', '.join(self.pair(key, value) for key, value in data.items())}}}"
        return f"[{', '.join(map(self.item, data))}]" if isinstance(data, list) else scalar(data)

    def pair(self, key: str, value: Data) -> str:
        return f"{key_text(key, in_a_block=False)}: {self.inline(value)}"

    def item(self, data: Data) -> str:
        return self.inline(data) or "~"

    def entry(self, key: str | None, value: Data, indent: int) -> str:
        head = "-" if key is None else f"{key_text(key, in_a_block=True)}:"
        return head + self.after(head, value, indent)

    def block(self, data: Data, indent: int) -> str:
        assert not isinstance(data, str)
        entries = data.items() if isinstance(data, dict) else ((None, item) for item in data)
        return f"\n{' ' * indent}".join(self.entry(key, value, indent) for key, value in entries)

    def after(self, head: str, value: Data, indent: int, *, unfolded: bool = False) -> str:
        """What follows a key's colon or an item's dash in a block."""
        if isinstance(value, str) and "\n" in value and _LINES_OF_TEXT.fullmatch(value):
            return " |-" + "".join(
                f"\n{' ' * (indent + self.step) * bool(it)}{it}" for it in value.split("\n")
            )
        text = self.inline(value)
        is_an_action = head == "-" and isinstance(value, dict) and len(value) == 1
        fits = indent + len(head) + len(text) < WIDTH and not (
            unfolded or is_an_action or _wants_lines(value)
        )
        if fits or isinstance(value, str) or not value:
            return f" {text}".rstrip()
        if head == "-":
            return f" {self.block(value, indent + 2)}"
        return f"\n{' ' * (indent + self.step)}{self.block(value, indent + self.step)}"


def _wants_lines(data: Data) -> bool:
    if isinstance(data, str):
        return "\n" in data
    inside = data.values() if isinstance(data, dict) else data
    return isinstance(data, Lines | Section) or any(map(_wants_lines, inside))
