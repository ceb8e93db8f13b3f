"""Reads what the engine needs to know of a sound file, without decoding it."""

from fsm import RunError
from waypoints.core.assets import Asset
from waypoints.core.media import damaged
from waypoints.core.precomputed import precomputed
from waypoints.core.sound_headers import SoundLayout, read_layout

MAX_HOURS = 2


def damaged_sound(asset: Asset) -> RunError:
    return damaged(asset, "an Ogg, WAV, FLAC or MP3 sound")


def layout_of(asset: Asset) -> SoundLayout:
    """Raises RunError if the sound's headers cannot be read, or show that it is cut off or too long."""
    try:
        with asset.path.open("rb") as file:
            layout = read_layout(file)
    except (OSError, ValueError):
        raise damaged_sound(asset) from None
    if layout.seconds > MAX_HOURS * 3600:
        raise RunError(f"{asset.path.name} is over the limit of {MAX_HOURS} hours.", asset.named_at)
    return layout


def milliseconds_of(asset: Asset) -> int:
    """The sound's length, which is the same on every system. Raises RunError if it cannot be read."""
    return precomputed(("sound", asset.path), lambda: max(round(layout_of(asset).seconds * 1000), 1))
