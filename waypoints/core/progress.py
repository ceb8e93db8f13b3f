"""The slots that say how far play has got: the waypoint, the chapter, any move, and the ending.

Every feature reads these, so they are declared here. Movement, chapters and endings change them.
"""

from typing import Any, NamedTuple

from blackboard import Slot
from fsm import SourceLocation


class MoveRequest(NamedTuple):
    destination: str
    facing: float | str | None = None
    chapter: str = ""
    """A chapter to start during the move, while the screen is dark."""
    asked_at: SourceLocation | None = None
    follows_a_link: bool = False


class Move(NamedTuple):
    """A move under way. `stage` is the last one it reached: "begin" or "continue"."""

    stage: str
    source: str
    destination: str
    chapter: str


AT = Slot[bool]("at", bool, ("waypoint",))
"""A flag for each waypoint, so that a condition about one of them is not rechecked after every move."""
CHAPTER = Slot[str]("story:chapter", str, holds="chapter")
ENDING = Slot[str]("story:ending", str, holds="ending")
MOVE = Slot[Move]("agent:move", Move)
WAITING_MOVES = Slot[tuple[MoveRequest, ...]]("agent:waiting", tuple[MoveRequest, ...])
PROGRESS_SLOTS: tuple[Slot[Any], ...] = AT, CHAPTER, ENDING, MOVE, WAITING_MOVES
