"""Breaks text into lines where Unicode allows, and puts each line's glyphs in visual order."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from icu4py.breakers import LineBreaker

from waypoints.frontends.panda.text.fonts import FontList
from waypoints.frontends.panda.text.shaping import Glyph, Run, graphemes, is_right_to_left, runs_of, shaped

_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]")
_SOFT_HYPHEN = "\xad"
# A line is as tall as this, or taller if its letters need it.
_ASCENT, _DESCENT, _CLEARANCE = 0.98, 0.3, 0.06


class Line(NamedTuple):
    text: str
    start: int
    """The index of the line's first letter in its paragraph."""
    glyphs: Sequence[Glyph]
    width: float
    ascent: float
    descent: float
    is_right_to_left: bool

    @property
    def height(self) -> float:
        return self.ascent + self.descent


def paragraphs_of(text: str) -> list[str]:
    return _CONTROLS.sub("", text).replace("\t", " ").splitlines() or [""]


def lay_out(text: str, fonts: FontList, width: float = math.inf, *, breaks_words: bool = True) -> list[Line]:
    """A word that is wider than a line is broken anywhere if `breaks_words`, and otherwise sticks out."""
    return [
        line for paragraph in paragraphs_of(text) for line in _lines(paragraph, fonts, width, breaks_words)
    ]


@lru_cache(2048)
def _lines(paragraph: str, fonts: FontList, width: float, breaks_words: bool) -> tuple[Line, ...]:
    runs, backwards = runs_of(paragraph, fonts), is_right_to_left(paragraph)
    advances = [0.0] * len(paragraph)
    for glyph in (glyph for run in runs for glyph in shaped(paragraph, run, fonts.language)):
        advances[glyph.letter] += glyph.advance
    starts = _line_starts(paragraph, [0, *accumulate(advances)], width, breaks_words)
    return tuple(
        _line(paragraph, runs, *span, fonts, backwards) for span in pairwise([*starts, len(paragraph)])
    )


def _line_starts(paragraph: str, edges: Sequence[float], width: float, breaks_words: bool) -> Iterator[int]:
    """Fills each line in turn. `edges` has the width of the text before each letter."""
    yield (start := 0)
    at = 0
    for word in LineBreaker(paragraph, "") if edges[-1] > width else ():
        # Spaces at the end of a line take no room.
        is_too_wide = breaks_words and edges[at + len(word.rstrip())] - edges[at] > width
        for piece in graphemes(word) if is_too_wide else [word]:
            if at > start and piece.strip() and edges[at + len(piece.rstrip())] - edges[start] > width:
                yield (start := at)
            at += len(piece)


def _line(
    paragraph: str, runs: Sequence[Run], start: int, end: int, fonts: FontList, backwards: bool
) -> Line:
    """Each line is shaped again by itself, since letters do not join from one line to the next."""
    text = paragraph[start:end].rstrip()
    if text.endswith(_SOFT_HYPHEN) and end < len(paragraph):
        text = f"{text[:-1]}-"
    first, last = (bisect_right(runs, at, key=attrgetter("start")) for at in (start, start + len(text) - 1))
    own = [
        run._replace(start=max(run.start - start, 0), end=min(run.end - start, len(text)))
        for run in (runs[first - 1 : last] if text else ())
    ]
    glyphs, width = list[Glyph](), 0.0
    for run in _left_to_right(own):
        glyphs += (more := shaped(text, run, fonts.language, width))
        width += sum(glyph.advance for glyph in more)
    inks = [glyph.y + edge for glyph in glyphs for edge in glyph.font.ink_of(glyph.number)]
    ascent, descent = max(inks, default=0) + _CLEARANCE, _CLEARANCE - min(inks, default=0)
    return Line(text, start, glyphs, width, max(ascent, _ASCENT), max(descent, _DESCENT), backwards)


def _left_to_right(runs: list[Run]) -> list[Run]:
    """Rule L2 of the bidirectional algorithm.

    For each level, from the deepest up, it reverses every stretch of runs at that level or deeper.
    """
    for level in range(max((run.level for run in runs), default=0), 0, -1):
        stretches = groupby(runs, lambda run: run.level >= level)  # noqa: B023
        runs = [run for is_deep, stretch in stretches for run in list(stretch)[:: -1 if is_deep else 1]]
    return runs
