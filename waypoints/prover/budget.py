"""How much a search may spend, and how it says how far it has got."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field


class OutOfTime(BaseException):
    """Not an Exception, so that the engine cannot take it for a rule's failure."""


@dataclass
class Budget:
    seconds: float = 60
    megabytes: int = 1000
    report: Callable[[str], object] = lambda _: None
    """Is told what the search is doing, a few times a second."""
    is_capped: bool = field(default=False, init=False)
    """Whether `megabytes` has been lowered, because the system would not give that many."""
    _began: float = field(default_factory=time.monotonic, init=False)
    _next_report: float = field(default=0, init=False)
    _activity: Callable[[], str] = field(default=str, init=False)

    @property
    def spent(self) -> float:
        return time.monotonic() - self._began

    def part(self, seconds: float) -> "Budget":
        """For an extra that is not worth all that is left."""
        return Budget(min(seconds, self.seconds - self.spent), self.megabytes, self.report)

    def begin(self, activity: str | Callable[[], str]) -> None:
        self._activity = activity if callable(activity) else lambda: activity
        self._next_report = 0
        self.check()

    def check(self) -> None:
        if (spent := self.spent) > self.seconds:
            raise OutOfTime
        if spent >= self._next_report:
            self._next_report = spent + 0.25
            self.report(self._activity())
