"""Limits the time and the memory that a search may use, and reports the search's progress."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field


class OutOfTime(BaseException):
    """It is not an Exception, so that the engine cannot mistake it for a rule's failure."""


@dataclass
class Budget:
    seconds: float = 60
    megabytes: int = 1000
    report: Callable[[str], object] = lambda _: None
    """Is called a few times a second with a description of what the search is doing."""
    is_capped: bool = field(default=False, init=False)
    """Whether `megabytes` has been lowered, because the system would not give that many."""
    _began: float = field(default_factory=time.monotonic, init=False)
    _next_report: float = field(default=0, init=False)
    _activity: Callable[[], str] = field(default=str, init=False)

    @property
    def spent(self) -> float:
        return time.monotonic() - self._began

    def part(self, seconds: float) -> "Budget":
        """A smaller budget, for optional work that should not use up all the time that is left."""
        return Budget(min(seconds, self.seconds - self.spent), self.megabytes, self.report)

    def begin(self, activity: str | Callable[[], str]) -> None:
        """Names the next stage of the search. A function is called anew for each report."""
        self._activity = activity if callable(activity) else lambda: activity
        self._next_report = 0
        self.check()

    def check(self) -> None:
        if (spent := self.spent) > self.seconds:
            raise OutOfTime
        if spent >= self._next_report:
            self._next_report = spent + 0.25
            self.report(self._activity())
