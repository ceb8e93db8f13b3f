"""The part of the presenter's changes that says what is heard. `messages.py` has the rest."""

from collections.abc import Sequence
from typing import TypedDict


class Cue(TypedDict):
    file: str
    at: str
    """The object that the sound comes from, or "" for everywhere."""
    volume: float


class Track(Cue):
    """A sound that belongs to a line or a cutscene. It plays once, and only for as long as it is listed."""

    id: str
    """A track that is listed under a new id starts again, from its `offset`."""
    offset: int
    """The milliseconds of the file to leave out."""
    is_speech: bool


class SoundChanges(TypedDict, total=False):
    loops: Sequence[Cue]
    tracks: Sequence[Track]

    # These happen once, and are not kept.
    sounds: list[Cue]
    stopped_sounds: list[str]
