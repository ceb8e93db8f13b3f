"""Works out the rows of keys that a keypad, or the keyboard on screen, shows."""

import math
import unicodedata
from collections.abc import Sequence

from waypoints.features.puzzles.kinds import plain

_KEYS_IN_A_ROW = 10
_MOST_ADDED = 50


def keypad_rows(symbols: Sequence[str]) -> list[Sequence[str]]:
    return _in_rows(symbols, min(max(math.isqrt(len(symbols)), 3), _KEYS_IN_A_ROW))


def keyboard_rows(rows: Sequence[str], answer: str) -> list[Sequence[str]]:
    """Adds any letters of the answer that the rows lack, among enough decoys to give nothing away.

    If the answer is in another alphabet altogether, that alphabet replaces the rows of letters.
    """
    present, letters = set(map(plain, "".join(rows))), unicodedata.normalize("NFC", answer)
    lacking = {_capital(letter) for letter in letters if plain(letter) not in {"", *present}}
    if any(map(str.isalpha, lacking)) and not any(plain(it) in present for it in letters if it.isalpha()):
        rows = [row for row in rows if not any(map(str.isalpha, row))]
    added: set[str] = set()
    for span in (32, 16, 8, 4, 2):
        added = {key for letter in lacking for key in _neighbours(letter, span) if plain(key) not in present}
        if len(added) <= _MOST_ADDED:
            break
    return [*rows, *_in_rows(sorted(added | lacking), _KEYS_IN_A_ROW)]


def _neighbours(letter: str, span: int) -> set[str]:
    """Decoys for a letter: those near it in Unicode, which keeps each alphabet together.

    Spans start at multiples of `span`. A span that was centred on the letter would give it away.
    """
    start, kind = ord(letter) // span * span, unicodedata.category(letter)[0]
    others = map(chr, range(start, start + span))
    return {_capital(other) for other in others if unicodedata.category(other)[0] == kind}


def _capital(letter: str) -> str:
    return letter.upper() if len(letter.upper()) == 1 else letter


def _in_rows(keys: Sequence[str], length: int) -> list[Sequence[str]]:
    return [keys[start : start + length] for start in range(0, len(keys), length)]
