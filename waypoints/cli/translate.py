"""`waypoints translate`: writes or updates the gettext file that a game's translator fills in."""

import re
from operator import attrgetter
from pathlib import Path
from typing import Annotated

import typer

from fsm.source.nodes import composed
from waypoints.cli.common import GameArgument, TrustOption, load
from waypoints.core.atomic_write import write_file
from waypoints.core.confinement import confined
from waypoints.core.interface_text import Words
from waypoints.core.loading.translations import catalogues, language_code
from waypoints.frontends.terminal.output import write


def translate(
    game: GameArgument,
    language: Annotated[str, typer.Argument(help="A code such as de or pt_BR.")],
    trust: TrustOption = False,
) -> None:
    """Write locale/LANGUAGE.po, with all of a game's text. Translations already in it are kept."""
    import polib

    if not re.fullmatch(r"[a-z]{2,3}(_[a-z0-9]{2,4})?", code := language_code(language)):
        raise typer.BadParameter("Give a language's code, such as de or pt_BR.")
    loaded = load(game, trust, code)  # Reports a broken file, which must not be overwritten.
    existing = catalogues(loaded.folder).get(code)
    path = existing.with_suffix(".po") if existing else loaded.folder / "locale" / f"{language}.po"
    confined(loaded.folder, path)
    places: dict[str, list[tuple[str, str]]] = {}
    for role, text, place, _ in loaded.mentions:
        if role == "prose":
            file = Path(place.file).relative_to(loaded.folder).as_posix()
            places.setdefault(composed(text), []).append((file, str(place.line)))
    labels = (entry.handler.words for entry in loaded.extensions.inputs.values())
    for words in (*Words, *filter(None, labels)):
        places.setdefault(str(words), [])
    template = polib.POFile()
    speakers: dict[str, set[str]] = {}
    for line in filter(attrgetter("who"), loaded.names.all("line").values()):
        speakers.setdefault(composed(line.written), set()).add(" ".join(line.who.written.split()))
    for text, found in places.items():
        comment = f"Said by {', '.join(sorted(speakers[text]))}" if text in speakers else ""
        template.append(polib.POEntry(msgid=text, occurrences=sorted(set(found)), comment=comment))
    if path.exists():
        catalogue = polib.pofile(str(path))
    else:
        catalogue = polib.POFile()
        for text, translation in loaded.translations.items():
            catalogue.append(polib.POEntry(msgid=text, msgstr=str(translation)))
    catalogue.merge(template)
    catalogue.encoding = "utf-8"
    catalogue.metadata |= {"Language": language, "Content-Type": "text/plain; charset=UTF-8"}
    write_file(path, str(catalogue))
    write(f"Wrote {path}: {len(catalogue.untranslated_entries())} of {len(template)} texts left.", "green")
