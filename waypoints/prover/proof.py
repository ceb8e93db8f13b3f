"""What is asked, and what comes of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from blackboard import Value
from fsm import Problem
from waypoints.prover.play.replay import Replay


@dataclass(frozen=True)
class Question:
    winnable: bool = False
    """Whether a *winning* ending must stay within reach, and not just some ending."""
    unhurried: bool = False
    """Whether it must hold at any speed."""
    without: tuple[str, ...] = ()
    """Machines that never start, and triggers that never fire."""
    origin: Mapping[str, Value] | None = None
    """A snapshot to start from, instead of the beginning."""


class Verdict(Enum):
    PROVED = "proved"
    REFUTED = "refuted"
    UNDECIDED = "undecided"


@dataclass
class Proof:
    verdict: Verdict = Verdict.UNDECIDED
    findings: list[Problem] = field(default_factory=list)
    """Why it is refuted or undecided."""
    hurries: list[Problem] = field(default_factory=list)
    """The timers that a player must beat. A proof with none holds at any speed."""
    stuck: Replay | None = None
    """A play that ends in the soft-lock, or on the step that fails."""
    walkthroughs: dict[str, Replay] = field(default_factory=dict)
    """By ending."""
    unreachable: list[Problem] = field(default_factory=list)
    unexamined: list[str] = field(default_factory=list)
    """Scenery that there was no time to search for unreachable content."""
    states: int = 0
    """How many the model holds."""
