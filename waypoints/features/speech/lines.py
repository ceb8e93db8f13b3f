"""Defines a line of speech, as it is loaded and as it is said, and names it."""

import re
import unicodedata
import zlib
from dataclasses import dataclass, field
from typing import NamedTuple

from blackboard import Record
from fsm import Text, fold
from fsm.expressions.interpolation import Phrase
from fsm.source.nodes import composed

_MILLISECONDS_TO_NOTICE, _MILLISECONDS_PER_LETTER = 2000, 60
_BREATH_MILLISECONDS = 300
"""The pause after a voice clip."""
_WORDS_IN_A_NAME, _LETTERS_IN_A_NAME = 5, 32


class Clip(NamedTuple):
    file: str
    milliseconds: int

    @property
    def with_a_breath(self) -> int:
        return self.milliseconds + _BREATH_MILLISECONDS


class Line(NamedTuple):
    """A line of speech, declared among the game's names as a "line". Lines that read alike share a name."""

    speaker: str
    """A key of `speakers`, or "" if the line has some other `who`, or none."""
    who: Phrase | None
    text: Phrase
    owner: str
    clip: Clip | None
    """The voice clip in the player's language, or else in the source language."""
    is_dubbed: bool
    """Whether that clip is a translation's."""

    @property
    def written(self) -> Text:
        return self.text.written


@dataclass(frozen=True, slots=True)
class Said(Record):
    """A line. `milliseconds` is the game time that it takes, if it takes any."""

    text: str
    who: str
    milliseconds: int | None
    line: str = field(default="", compare=False)
    """The line's name in the game, under which its speaker and its voice clip are found."""
    time: int = field(default=0, compare=False)
    owner: str = field(default="", compare=False)

    def describe(self) -> str:
        return f"{self.who or 'the game'} says {self.text!r}"


def reading_milliseconds(text: str) -> int:
    """How long the text takes to read. A Chinese, Japanese or Korean character counts as three letters."""
    wide = 0 if text.isascii() else sum(unicodedata.east_asian_width(letter) == "W" for letter in text)
    return _MILLISECONDS_TO_NOTICE + _MILLISECONDS_PER_LETTER * (len(composed(text)) + 2 * wide)


def first_words(text: str) -> str:
    """The start of a text, as a name: "When did you last see him?" gives `when_did_you_last_see`."""
    words = ("".join(filter(_fits_a_name, word)) for word in fold(text[:200]).split())
    return "_".join(list(filter(None, words))[:_WORDS_IN_A_NAME])[:_LETTERS_IN_A_NAME].strip("_")


def _fits_a_name(letter: str) -> bool:
    return f"_{letter}".isidentifier()


def line_name(who: str, text: str) -> str:
    """Names a line by its words alone, so the name survives moving the line or mending its punctuation."""
    spoken = re.sub(r"[\s.,;:'\"\u2018\u2019\u201c\u201d\u2026\u2013\u2014-]+", "", fold(f"{who}|{text}"))
    return "_".join(filter(None, [first_words(who) or "narrator", first_words(text), checksum(spoken)]))


def checksum(text: str) -> str:
    return f"{zlib.crc32(fold(text).encode(errors='replace')):08x}"[:6]
