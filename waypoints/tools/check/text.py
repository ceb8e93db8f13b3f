"""Checks that a game's fonts can draw all of its text, and that a translation keeps its original's braces."""

import unicodedata
from collections.abc import Iterator

from fsm import Problems, SourceLocation
from fsm.types import VARIABLES
from waypoints.core.loading.game_folder import game_files
from waypoints.features.game import Game
from waypoints.features.objects.game_object import PROPERTIES
from waypoints.features.puzzles.kinds import Password, Puzzle

_ADVICE = "Add a font that has it to the list under 'font' in game.yaml."


def check_text(game: Game, problems: Problems) -> None:
    """Checks the text in the language that the game was loaded in: a translation replaces its original."""
    texts = [
        (text, place)
        for _, text, place, role in game.mentions_as("prose")
        if not game.translations.find(text, role)
    ]
    texts += [(text, text.place) for text in game.translations.values()]
    for thing in game.objects.values():
        if isinstance(puzzle := thing.kind, Puzzle):
            keys = puzzle.keys if isinstance(puzzle, Password) else puzzle.shown_symbols
            texts.append((" ".join(keys), thing.spec.written_at))
    for (_, original), translation in game.translations.items():
        if translation.count("{") < original.count("{"):
            problems.warn(translation.place, f"This leaves out some of what '{original}' has in braces.")
    for lacking, place in _undrawn(game, texts):
        problems.error(place, f"No font has {lacking}. {_ADVICE}")
    for lacking, place in _undrawn(game, list(_values(game))):
        problems.warn(
            place, f"No font has {lacking}, so this would show as a box if it were shown. {_ADVICE}"
        )


def _values(game: Game) -> Iterator[tuple[str, SourceLocation]]:
    """The texts that an expression in braces can give: those in quotes, and the variables' first values."""
    yield from ((found.name, found.place) for found in game.mentions_as("quoted"))
    for key, value in game.initial.items():
        if (
            isinstance(value, str)
            and not value.isascii()
            and (names := VARIABLES.names_in_key(key) or PROPERTIES.names_in_key(key))
        ):
            owner = f"object/{names[0]}" if PROPERTIES.owns(key) else f"variable/{names[0]}"
            yield value, game.places.get(owner) or SourceLocation(str(game_files(game.folder)[0]))


def _undrawn(game: Game, texts: list[tuple[str, SourceLocation]]) -> Iterator[tuple[str, SourceLocation]]:
    """Yields the first letter of each script that no font has. The built-in font has all of ASCII."""
    if not (texts := [(text, place) for text, place in texts if not text.isascii()]):
        return
    from waypoints.frontends.panda.text.fonts import FontList
    from waypoints.frontends.panda.text.layout import paragraphs_of
    from waypoints.frontends.panda.text.shaping import graphemes

    fonts, scripts = FontList(game.theme.fonts), set[str]()
    for text, place in texts:
        letters = (letter for paragraph in paragraphs_of(text) for letter in graphemes(paragraph))
        for lacking in (letter for letter in letters if not fonts.font_for(letter)):
            if (script := unicodedata.name(lacking[0], "").partition(" ")[0]) in scripts:
                continue
            scripts.add(script)
            yield f"'{lacking}' ({' '.join(f'U+{ord(part):04X}' for part in lacking)})", place
