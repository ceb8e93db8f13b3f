"""Limits the time and the memory that a search may use, and reports the search's progress."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field

_SECONDS_BETWEEN_CHECKS = 0.005
_SECONDS_BETWEEN_REPORTS = 0.25
# A browser's Python has no clock of the processor's time.
_thread_time = time.monotonic if sys.platform == "emscripten" else time.thread_time


class OutOfTime(BaseException):
    """It is not an Exception, so that the engine cannot mistake it for a rule's failure."""


@dataclass
class Budget:
    seconds: float = 60
    """They are the processor's time in the searching thread, so a busy computer changes no verdict."""
    megabytes: int = 1000
    report: Callable[[str], object] = lambda _: None
    """Is called a few times a second with a description of what the search is doing."""
    is_capped: bool = field(default=False, init=False)
    """Whether `megabytes` has been lowered, because the system would not give that many."""
    spent: float = field(default=0, init=False)
    """The seconds that had been used at the last check."""
    _began: float | None = field(default=None, init=False)
    _next_check: float = field(default=0, init=False)
    _next_report: float = field(default=0, init=False)
    _activity: Callable[[], str] = field(default=str, init=False)

    def part(self, seconds: float) -> "Budget":
        """A smaller budget, for optional work that should not use up all the time that is left."""
        return Budget(min(seconds, self.seconds - self.spent), self.megabytes, self.report)

    def begin(self, activity: str | Callable[[], str]) -> None:
        """Names the next stage of the search. A function is called anew for each report."""
        self._activity = activity if callable(activity) else lambda: activity
        self._next_check = self._next_report = 0
        self.check()

    def check(self) -> None:
        # This clock is quicker to read than the thread's.
        if (now := time.monotonic()) < self._next_check:
            return
        if self._began is None:
            self._began = _thread_time()
        self.spent = _thread_time() - self._began
        if self.spent >= self.seconds:
            raise OutOfTime
        self._next_check = now + _SECONDS_BETWEEN_CHECKS
        if now >= self._next_report:
            self._next_report = now + _SECONDS_BETWEEN_REPORTS
            self.report(self._activity())
