"""Defines the *frame*: the part of a state that the model keeps explicit instead of in a BDD.

A frame holds the player's waypoint, the chapter and any move under way, much as a program counter does in a
model of a program. Each ending is a frame too, as is each of the three special outcomes below.
"""

from collections.abc import Mapping

from blackboard import Value
from waypoints.core.progress import AT, CHAPTER, ENDING, PROGRESS_SLOTS
from waypoints.prover.model.snapshots import Differences

Frame = frozenset[tuple[str, Value]]

FAILED: Frame = frozenset([("outcome", "failed")])
"""Follows a run-time error, or a cascade so long that it may be one."""
UNBOUNDED: Frame = frozenset([("outcome", "unbounded")])
"""Follows a step that gives a key more values than the model tracks."""
GAVE_UP: Frame = frozenset([("outcome", "gave up")])
"""Follows a step that does not count as a way out."""

_SINGLE_KEYS = {slot.folder for slot in PROGRESS_SLOTS if not slot.keyed_by}
_AT = AT.key("")


def is_in_frame(key: str) -> bool:
    return key.startswith(_AT) or key in _SINGLE_KEYS


def ended(ending: Value) -> Frame:
    return frozenset([(ENDING.key(), ending)])


def frame_of(values: Mapping[str, Value]) -> Frame:
    """Returns the frame of a store that is at rest."""
    if ending := values.get(ENDING.key()):
        return ended(ending)
    places = values.places if isinstance(values, Differences) else (it for it in values if it.startswith(_AT))
    keys = (*_SINGLE_KEYS, *places)
    return frozenset((key, value) for key in keys if (value := values.get(key)) is not None)


def chapter_in(frame: Frame) -> str:
    return str(dict(frame).get(CHAPTER.key(), ""))


def here_in(frame: Frame) -> str:
    """The player's waypoint, or "" once the play is over."""
    return next((key.partition(":")[2] for key, _ in frame if key.startswith(_AT)), "")
