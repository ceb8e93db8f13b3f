"""Opens every file that a game names, and looks for letters that its font cannot draw."""

from fsm import RunError
from fsm.source.nodes import Place, composed, fold
from fsm.source.problems import Problems
from waypoints.game import media
from waypoints.game.assets import FONTS, MODELS, SOUNDS, Asset
from waypoints.game.definitions import Game
from waypoints.game.gltf import IMAGES


def check_files(game: Game, problems: Problems) -> None:
    for asset in game.assets.used.values():
        try:
            _open(asset)
        except RunError as error:
            problems.error(error.place or asset.named_at, error.message)


def _open(asset: Asset) -> None:
    suffix = fold(asset.path.suffix)
    if suffix in IMAGES:
        media.read_picture(asset)
    elif suffix in SOUNDS:
        media.verify_sound(asset)
    elif suffix in FONTS:
        media.letters_of(asset)
    elif suffix in MODELS:
        from waypoints.view.models import load_model  # Panda3D is imported only if there is a model.

        load_model(asset, linear_light=True)


def check_letters(game: Game, problems: Problems) -> None:
    """In the game's language: each translation stands in for its original."""
    written = [(found.name, found.place) for found in game.mentions if found.role == "prose"]
    texts: list[tuple[str, Place]] = [
        (text, place) for text, place in written if composed(text) not in game.translations
    ]
    texts += [(text, text.place) for text in game.translations.values()]
    if not game.font and all(text.isascii() for text, _ in texts):
        return
    letters = media.letters_of(game.font or media.DEFAULT_FONT)
    for text, place in texts:
        if lacking := [letter for letter in composed(text) if letter not in letters and letter.isprintable()]:
            advice = "Name a font that has it under 'font' in game.yaml."
            problems.error(place, f"The font has no '{lacking[0]}' (U+{ord(lacking[0]):04X}). {advice}")
