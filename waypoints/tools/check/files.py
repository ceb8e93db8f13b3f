"""Checks that every file that a game names can be opened, and that each picture suits its use."""

from collections.abc import Container, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from fsm import Problems, RunError, fold
from waypoints.core import media
from waypoints.core.assets import FONTS, MODELS, PICTURES, SOUNDS, VIDEOS, Asset
from waypoints.features.game import Game
from waypoints.features.scenes.panoramas import coverage_of

if TYPE_CHECKING:
    from PIL.Image import Image

_LARGEST_DECODED = 4096


def check_files(game: Game, problems: Problems, only: Container[Path] | None = None) -> None:
    for asset in (found for found in game.assets.used.values() if only is None or found.path in only):
        try:
            if fold(asset.path.suffix) in PICTURES:
                for message in _unsuited(game, asset, media.read_picture(asset, largest=_LARGEST_DECODED)):
                    problems.warn(asset.named_at, message)
            else:
                _open(asset)
        except RunError as error:
            problems.error(error.place or asset.named_at, error.message)
    for asset, model in game.assets.models():
        if model.left_out and (only is None or asset.path in only):
            problems.warn(asset.named_at, f"This model is drawn without {'; '.join(model.left_out)}.")


def _open(asset: Asset) -> None:
    """Each decoder is imported only if there is a file for it."""
    suffix = fold(asset.path.suffix)
    if suffix in SOUNDS:
        from waypoints.core.sound_decoder import verify_sound

        verify_sound(asset)
    elif suffix in FONTS:
        media.verify_font(asset)
    elif suffix in MODELS:
        from waypoints.frontends.panda.scene.models.loading import load_model

        load_model(asset, is_shaded=True, largest_texture=_LARGEST_DECODED)
    elif suffix in VIDEOS:
        from waypoints.frontends.panda.video import Video

        Video(asset)


def _unsuited(game: Game, asset: Asset, picture: "Image") -> Iterator[str]:
    width, height = picture.info["full size"]
    panoramas = [found.panorama for found in game.waypoints.values()]
    for panorama in filter(None, panoramas + [scene.panorama for scene in game.scenes.values()]):
        if panorama.image and panorama.image.path == asset.path:
            across, up, *_ = coverage_of(panorama, picture.size, picture.info.get("xmp", b""))
            if not 0.95 < width / height / (across / up) < 1.05:
                yield (
                    f"This panorama covers {across:.0f} by {up:.0f} degrees, and its picture is"
                    f" {width} by {height}, so it will look stretched. If it is a partial one, give only its"
                    " 'width' in degrees."
                )
        elif width != height and any(face.path == asset.path for face in panorama.faces):
            yield f"A cube's face is square, and this one is {width} by {height}. It will look stretched."
    for plan in (
        found for found in game.plans.values() if found.picture and found.picture.path == asset.path
    ):
        for place, pixel in plan.places.items():
            if pixel and (pixel[0] > width or pixel[1] > height):
                yield f"'{place}' is off the edge of this plan, which is {width} by {height} pixels."
