"""Finds and reads a game's gettext translations.

A translation is `locale/de.po` or `locale/de/LC_MESSAGES/*.po`, or the same compiled to `.mo`.
"""

import re
from pathlib import Path

from fsm import Invalid, Problems, SourceLocation, Text, fold
from fsm.source.nodes import composed
from waypoints.core.assets import AssetFolder


def catalogues(game: Path) -> dict[str, Path]:
    """By language, such as "de" or "pt_br". A `.po` goes before its `.mo`, which may be stale."""
    found: dict[str, Path] = {}
    for suffix in ("mo", "po"):
        nested = sorted(game.glob(f"locale/*/LC_MESSAGES/*.{suffix}"))
        found |= {language_code(path.parts[-3]): path for path in nested}
        found |= {language_code(path.stem): path for path in sorted(game.glob(f"locale/[!.]*.{suffix}"))}
    return found


def language_code(typed: str) -> str:
    return fold(re.split(r"[.@]", typed)[0].replace("-", "_"))


def catalogue_for(game: Path, language: str) -> Path | None:
    available, code = catalogues(game), language_code(language)
    return available.get(code) or available.get(code.partition("_")[0])


def read_translations(assets: AssetFolder, path: Path | None, problems: Problems) -> dict[str, Text]:
    """Each translation knows its line, so a mistake in its braces is reported there."""
    if path is None:
        return {}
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
        return {
            composed(entry.msgid): Text(entry.msgstr, place._replace(line=getattr(entry, "linenum", 1) or 1))
            for entry in file.translated_entries()
            if entry.msgstr
        }
    return {}
