"""The part of the presenter's changes that says what is heard. `messages.py` has the rest."""

from collections.abc import Sequence
from typing import Literal, TypedDict

Group = Literal["music", "speech", "effects"]
"""Each group has its own volume in the settings. Music is quieter while speech plays."""


class Cue(TypedDict):
    file: str
    at: str
    """The object that the sound comes from, or "" for everywhere."""
    volume: float


class Playing(Cue):
    """A sound that loops, or that plays once to its end."""

    group: Group


class Track(Cue):
    """A sound that belongs to a line or a cutscene. It plays once, and only for as long as it is listed."""

    id: str
    """A track that is listed under a new id starts again, from its `offset`."""
    offset: int
    """How many milliseconds to skip at the start of the file."""
    is_speech: bool


class SoundChanges(TypedDict, total=False):
    loops: Sequence[Playing]
    """A loop that is listed again with the same file and object plays on, at its new volume."""
    tracks: Sequence[Track]
    title_music: str
    """A file that loops although the game is paused, or ""."""

    # These happen once, and are not kept.
    sounds: list[Playing]
    stopped_sounds: list[str]
    """Files to stop, before anything else is started. Loops are stopped by being left out of `loops`."""
    fades: list[tuple[str, int]]
    """For a file: the milliseconds over which these changes start it, stop it or change its volume.

    Any other file changes at once.
    """
