"""Finds and reads a game's gettext translations.

A translation is `locale/de.po` or `locale/de/LC_MESSAGES/*.po`, or the same compiled to `.mo`.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from fsm import Invalid, Problems, SourceLocation, Text
from fsm.source.nodes import composed
from fsm.translations import ANY_ROLE, Translations
from waypoints.core.assets import AssetFolder
from waypoints.core.languages import UNKNOWN, Languages, closest_language, language_code

ROLES = ("text", "label", "choice", "ending", "answer", "interface")
"""The gettext contexts that tell entries with the same words apart. An entry with none serves them all."""


def catalogues(game: Path) -> dict[str, Path]:
    """The translation files by language, such as "pt_br". A `.po` wins over its `.mo`, which may be stale."""
    found: dict[str, Path] = {}
    for suffix in ("mo", "po"):
        nested = sorted(game.glob(f"locale/*/LC_MESSAGES/*.{suffix}"))
        found |= {language_code(path.parts[-3]): path for path in nested}
        found |= {language_code(path.stem): path for path in sorted(game.glob(f"locale/[!.]*.{suffix}"))}
    return found


def catalogue_for(game: Path, language: str) -> Path | None:
    available = catalogues(game)
    return available.get(closest_language(language, available) or "")


def choose_language(game: Path, source: str, wanted: Sequence[str]) -> Languages:
    """Takes the first of the `wanted` that the game has. `source` may be "", if the game does not say."""
    translated = catalogues(game)
    source = source or (UNKNOWN if "en" in translated else "en")
    available = tuple(dict.fromkeys((source, *sorted(translated))))
    for language in wanted if translated else ():
        if shown := closest_language(language, available):
            return Languages(source, shown, available, language)
    return Languages(source, source, available, next(iter(wanted), ""))


def read_translations(assets: AssetFolder, path: Path | None, problems: Problems) -> Translations:
    """Each translation knows its line, so a mistake in its braces is reported there."""
    if path is None:
        return Translations()
    import polib  # Most games have no translation.

    place = SourceLocation(str(path))
    with problems.at(place):
        assets.find(Text(path.relative_to(assets.folder).as_posix(), place), (".po", ".mo"))
        try:
            file = polib.mofile(str(path)) if path.suffix == ".mo" else polib.pofile(str(path))
        except UnicodeDecodeError:
            raise Invalid(
                "This file is not in the encoding that its header names. Save it as UTF-8."
            ) from None
        except Exception as error:
            line = re.search(r"line (\d+)", str(error))
            hint = ' Inside a text, write \\" for a quote.' if "double quote" in str(error) else ""
            raise Invalid(
                f"This is not a valid gettext file.{hint}", place._replace(line=int(line[1]) if line else 1)
            ) from None
        translations = Translations()
        for entry in (entry for entry in file.translated_entries() if entry.msgstr):
            text = Text(entry.msgstr, place._replace(line=getattr(entry, "linenum", 1) or 1))
            translations[entry.msgctxt if entry.msgctxt in ROLES else ANY_ROLE, composed(entry.msgid)] = text
        return translations
    return Translations()
