"""Finds the player's languages, matches them with those that a game has, and names them.

`langcodes` does the matching, with Unicode's data. It is imported late, since most games have one language.
"""

import locale
import os
import plistlib
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fsm import fold
from waypoints.core.precomputed import precomputed

UNKNOWN = "und"
"""The standard code for a language that is not known."""
# Beyond this distance, a match is a different language, which the player only might know.
_SAME_LANGUAGE = 9
_MACOS_PREFERENCES = "Library/Preferences/.GlobalPreferences.plist"


class Languages(NamedTuple):
    """The languages of a loaded game. Each is a code, such as "de" or "pt_br"."""

    source: str
    shown: str
    """The language that the game's text is in now."""
    available: tuple[str, ...]
    """The source language, and then its translations."""
    wanted: str
    """The player's own language. The game may have voice clips in it even if it has no text in it."""


def language_code(typed: str) -> str:
    """Normalises a code to the form "de" or "pt_br", dropping any encoding such as ".UTF-8"."""
    return fold(re.split(r"[.@]", typed)[0].replace("-", "_"))


def is_a_language_code(code: str) -> bool:
    return bool(re.fullmatch(r"[a-z]{2,3}(_[a-z0-9]{2,4}){0,2}", code))


def closest_language(wanted: str, available: Collection[str]) -> str | None:
    """The available code that serves a reader of `wanted` best, if any does: `zh_CN` finds `zh_hans`."""
    code = language_code(wanted)
    if code in available or not (code and available):
        return code if code in available else None
    import langcodes

    with suppress(LookupError, ValueError):
        name = code.partition("_")[0]
        if len(name) > 3:  # Windows names a language in words, as in "Russian_Russia".
            code = name = str(langcodes.find(name))
        tags = [tag for tag in available if tag != UNKNOWN and langcodes.tag_is_valid(tag)]
        closest = langcodes.closest_supported_match(code, tags, _SAME_LANGUAGE)
        return closest or (name if name in available else None)
    return None


def system_languages() -> list[str]:
    """The user's languages, best first."""
    found = os.environ.get("LANGUAGE", "").split(":")
    # A program that macOS starts from the Finder is given no locale.
    with suppress(OSError, ValueError, KeyError):
        found += plistlib.loads((Path.home() / _MACOS_PREFERENCES).read_bytes())["AppleLanguages"]
    with suppress(ValueError):
        found.append(locale.getlocale()[0] or "")
    return [language for language in found if language]


def own_name(code: str) -> str:
    """A language's name in that language, or its code if it has none."""
    return precomputed(("language", code), lambda: _autonym(code))


def _autonym(code: str) -> str:
    import langcodes

    name = langcodes.Language.get(code).autonym() if langcodes.tag_is_valid(code) else code
    return name[:1].upper() + name[1:]
