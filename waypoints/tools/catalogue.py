"""Builds the gettext catalogue that `waypoints translate` writes.

Words that a game uses in one role get one entry. Words that it uses in several get an entry for each, with
the role as its context.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from operator import attrgetter
from pathlib import Path

import polib

from fsm.source.nodes import composed
from waypoints.core.game import BaseGame
from waypoints.core.interface_text import NOTES_FOR_TRANSLATORS, Words
from waypoints.core.languages import language_code


def updated_catalogue(game: BaseGame, path: Path, language: str) -> polib.POFile:
    """`game` must have been loaded in that language. Its catalogue may be a `.mo` file, and not `path`."""
    catalogue = polib.pofile(str(path)) if path.exists() else polib.POFile()
    if not path.exists() and game.languages.shown == language_code(language):
        for (role, text), translation in game.translations.items():
            catalogue.append(polib.POEntry(msgctxt=role or None, msgid=text, msgstr=str(translation)))
    template, roles = polib.POFile(), dict[tuple[str | None, str], str]()
    for role, entry in _entries(game):
        template.append(entry)
        roles[entry.msgctxt, entry.msgid] = role
    _carry_over_to_new_roles(catalogue, roles)
    catalogue.merge(template)
    catalogue.encoding = "utf-8"
    catalogue.metadata |= {"Language": language, "Content-Type": "text/plain; charset=UTF-8"}
    return catalogue


def _entries(game: BaseGame) -> Iterator[tuple[str, polib.POEntry]]:
    uses = defaultdict[str, dict[str, set[tuple[str, str]]]](dict)
    for _, text, place, role in game.mentions_as("prose"):
        file = Path(place.file).relative_to(game.folder).as_posix()
        uses[composed(text)].setdefault(role, set()).add((file, str(place.line)))
    labels = (entry.handler.words for entry in game.extensions.inputs.values())
    for words in (*Words, *filter(None, labels)):
        uses[str(words)].setdefault("interface", set())
    speakers = defaultdict[str, set[str]](set)
    for line in filter(attrgetter("who"), game.names.all("line").values()):
        speakers[composed(line.written)].add(" ".join(line.who.written.split()))
    for text, roles in uses.items():
        notes = {
            "text": f"Said by {', '.join(sorted(speakers[text]))}" if text in speakers else "",
            "answer": "The player must type this.",
            "interface": NOTES_FOR_TRANSLATORS.get(text, ""),
        }
        for role, places in roles.items():
            context = role if len(roles) > 1 else None
            yield (
                role,
                polib.POEntry(
                    msgctxt=context, msgid=text, occurrences=sorted(places), comment=notes.get(role, "")
                ),
            )


def _carry_over_to_new_roles(catalogue: polib.POFile, roles: Mapping[tuple[str | None, str], str]) -> None:
    """Keeps a translation when its entry gains or loses a context, as its words gain or lose a role.

    `roles` has the role of each entry that is wanted now, by its context and its words.
    """
    known: dict[tuple[str | None, str], polib.POEntry] = {
        (entry.msgctxt, entry.msgid): entry for entry in catalogue
    }
    for (context, text), role in roles.items():
        own, old = known.get((context, text)), known.get((None if context else role, text))
        if old and not old.obsolete and (own is None or own.obsolete):
            if own is None:
                catalogue.append(own := polib.POEntry(msgctxt=context, msgid=text))
            own.msgstr, own.flags, own.tcomment = old.msgstr, list(old.flags), old.tcomment
