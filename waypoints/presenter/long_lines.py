"""Splits a long line of speech into parts that are shown one after another, so that each stays readable."""

import re
import unicodedata
from collections.abc import Iterator

_WIDEST_PART = 200
_WIDTH_OF_A_NEW_LINE = 40
_SENTENCES = re.compile(r"(?<=[.!?\u2026\u061f\u0964]\s)|(?<=[\u3002\uff01\uff1f\n])")
_WORDS = re.compile(r"(?<=[\s\u3001\uff0c])")


def parts_of(text: str) -> list[str]:
    """Splits the text after a sentence where it can, or else after a word."""
    if _width(text) <= _WIDEST_PART:
        return [text]
    parts, width = [""], 0
    for piece in _pieces(text):
        if width + _width(piece) > _WIDEST_PART and not unicodedata.category(piece[0]).startswith("M"):
            parts.append("")
            width = 0
        parts[-1] += piece
        width += _width(piece)
    return [part.strip() for part in parts if part.strip()] or [""]


def _pieces(text: str) -> Iterator[str]:
    for sentence in filter(None, _SENTENCES.split(text)):
        for word in filter(None, [sentence] if _width(sentence) <= _WIDEST_PART else _WORDS.split(sentence)):
            yield from [word] if _width(word) <= _WIDEST_PART else word


def _width(text: str) -> int:
    wide = 0 if text.isascii() else sum(unicodedata.east_asian_width(letter) == "W" for letter in text)
    return len(text) + wide + _WIDTH_OF_A_NEW_LINE * text.count("\n")
