"""Reads what the engine needs to know of a sound file, without playing it."""

from waypoints.core.assets import Asset
from waypoints.core.media import damaged


def milliseconds_of(asset: Asset) -> int:
    """The sound's length, which is the same on every system. Raises RunError if it cannot be read."""
    from tinytag import TinyTag, TinyTagException

    try:
        seconds = TinyTag.get(asset.path, tags=False).duration
    except (TinyTagException, OSError):
        seconds = None
    if not seconds:
        raise damaged(asset, "a sound")
    return round(seconds * 1000)
