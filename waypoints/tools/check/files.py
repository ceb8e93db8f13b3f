"""Checks that every file that a game names can be opened, and that its font can draw all of its text."""

from collections.abc import Container
from pathlib import Path

from fsm import Problems, RunError, fold
from fsm.source.nodes import composed
from waypoints.core import media
from waypoints.core.assets import FONTS, MODELS, SOUNDS, Asset
from waypoints.core.gltf import IMAGES
from waypoints.features.game import Game


def check_files(game: Game, problems: Problems, only: Container[Path] | None = None) -> None:
    panoramas = {found.panorama.image.path for found in game.waypoints.values() if found.panorama}
    for asset in (found for found in game.assets.used.values() if only is None or found.path in only):
        try:
            _open(asset, problems, is_panorama=asset.path in panoramas)
        except RunError as error:
            problems.error(error.place or asset.named_at, error.message)


def _open(asset: Asset, problems: Problems, is_panorama: bool) -> None:
    suffix = fold(asset.path.suffix)
    if suffix in IMAGES:
        width, height = media.read_picture(asset).size
        if is_panorama and not 1.9 < width / height < 2.1:
            message = f"A panorama is twice as wide as it is high, and this one is {width} by {height}."
            problems.warn(asset.named_at, f"{message} It will look stretched.")
    elif suffix in SOUNDS:
        # The decoder is imported only if there is a sound.
        from waypoints.core.sound_decoder import verify_sound

        verify_sound(asset)
    elif suffix in FONTS:
        media.letters_of(asset)
    elif suffix in MODELS:
        # Panda3D is imported only if there is a model.
        from waypoints.frontends.panda.scene.models import load_model

        load_model(asset, linear_light=True)


def check_text(game: Game, problems: Problems) -> None:
    """Checks the text in the language that the game was loaded in: a translation replaces its original."""
    written = [(found.name, found.place) for found in game.mentions_as("prose")]
    texts = [(text, place) for text, place in written if composed(text) not in game.translations]
    texts += [(text, text.place) for text in game.translations.values()]
    for original, translation in game.translations.items():
        if translation.count("{") < original.count("{"):
            problems.warn(translation.place, f"This leaves out some of what '{original}' has in braces.")
    if not game.font and all(text.isascii() for text, _ in texts):
        return
    letters = media.letters_of(game.font or media.DEFAULT_FONT)
    for text, place in texts:
        if lacking := [letter for letter in composed(text) if letter not in letters and letter.isprintable()]:
            advice = "Name a font that has it under 'font' in game.yaml."
            problems.error(place, f"The font has no '{lacking[0]}' (U+{ord(lacking[0]):04X}). {advice}")
