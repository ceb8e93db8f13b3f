"""Keeps the latest lines of the trace, each with the place in a file that it comes from."""

from collections import deque
from itertools import count
from typing import NamedTuple

from blackboard import Delivered, Heard, Record, Restored, TimerFired
from blackboard.events import Event
from fsm import SourceLocation
from fsm.records import Declined, Missed, Switched, Took
from waypoints.features.game import Game
from waypoints.features.presentation.animation import Faced

LINES_KEPT = 2000


class Line(NamedTuple):
    number: int
    record: Record
    place: SourceLocation | None


class TraceLog:
    def __init__(self) -> None:
        self.lines: deque[Line] = deque(maxlen=LINES_KEPT)
        self.last_events: dict[str, Event] = {}
        self._numbers = count(1)
        self._timer: list[Record] = []
        self._place: SourceLocation | None = None

    def add(self, game: Game, record: Record) -> None:
        """Leaves out routine records. A timer is listed only if something follows from it."""
        if isinstance(record, Delivered):
            event = record.event
            self.last_events |= dict.fromkeys((event.name, *event.aliases), event)
            if event.name == "system.tick" or (event.sender == "agent" and not record.listeners):
                return
        if isinstance(record, TimerFired):
            self._timer = [record]
        elif not isinstance(record, Restored | Faced):
            for found in (*(self._timer if record.depth else ()), record):
                # An effect has no place of its own, so it gets that of the rule that caused it.
                self._place = _place_of(game, found) or (self._place if found.depth == 3 else None)
                self.lines.append(Line(next(self._numbers), found, self._place))
            self._timer = []


def _place_of(game: Game, record: Record) -> SourceLocation | None:
    match record:
        case Took(machine, number=number, branch=branch):
            return game.machines[machine].chart.by_number[number].branches[branch].place
        case Switched(machine, state):
            return game.machines[machine].chart.state(state).place
        case Declined(listener, trigger) if found := game.machines.get(listener.removeprefix("machine/")):
            return next(
                (it.place for it in found.chart.transitions() if it.label == trigger), found.chart.place
            )
        case Heard(listener) | Missed(listener) | Declined(listener):
            return game.places.get(listener)
        case Delivered(event):
            return game.places.get(event.sender)
    return None
