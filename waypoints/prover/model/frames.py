"""A frame is the part of a state that the model keeps explicit: place, chapter and any move under way."""

from collections.abc import Mapping

from blackboard import Value
from waypoints.game import keys

Frame = frozenset[tuple[str, Value]]

FAILED: Frame = frozenset([("outcome", "failed")])
"""After a run-time error, or a cascade so long that it may be one."""
BEYOND: Frame = frozenset([("outcome", "beyond")])
"""After a key took more values than the model follows."""
GAVE_UP: Frame = frozenset([("outcome", "gave up")])
"""After a step that does not count as a way out."""

_PREFIXES = (f"{keys.AT}:", "story:", "agent:")


def is_in_frame(key: str) -> bool:
    return key.startswith(_PREFIXES)


def ended(ending: Value) -> Frame:
    return frozenset([(keys.ENDING, ending)])


def frame_of(values: Mapping[str, Value]) -> Frame:
    """For a store at rest."""
    if ending := values.get(keys.ENDING):
        return ended(ending)
    return frozenset(entry for entry in values.items() if is_in_frame(entry[0]))


def here_in(frame: Frame) -> str:
    """The player's waypoint, or "" once the play is over."""
    return next((key.partition(":")[2] for key, _ in frame if key.startswith(f"{keys.AT}:")), "")
