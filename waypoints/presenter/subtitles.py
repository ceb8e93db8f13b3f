"""Decides which spoken lines are on screen, and for how long. Lines that do not fit wait their turn."""

from collections import deque
from dataclasses import dataclass

MAX_LINES = 3
_MAX_WAITING = 100
_SECONDS_TO_NOTICE = 2.0
_SECONDS_PER_CHARACTER = 0.06


@dataclass
class _Line:
    text: str
    seconds: float
    age: float = 0


class Subtitles:
    def __init__(self) -> None:
        self._shown: list[_Line] = []
        self._waiting: deque[_Line] = deque(maxlen=_MAX_WAITING)

    @property
    def lines(self) -> list[str]:
        return [line.text for line in self._shown]

    def add(self, text: str, milliseconds: int | None) -> None:
        reading_time = _SECONDS_TO_NOTICE + _SECONDS_PER_CHARACTER * len(text)
        latest = self._waiting or self._shown
        if latest and latest[-1].text == text:
            latest[-1].age = 0
        else:
            self._waiting.append(_Line(text, milliseconds / 1000 if milliseconds else reading_time))

    def update(self, elapsed: float) -> None:
        for line in self._shown:
            line.age += elapsed
        self._shown = [line for line in self._shown if line.age < line.seconds]
        if (
            self._waiting
            and len(self._shown) == MAX_LINES
            and self._shown[0].age > self._shown[0].seconds / 2
        ):
            del self._shown[0]
        while self._waiting and len(self._shown) < MAX_LINES:
            self._shown.append(self._waiting.popleft())

    def drop_those_read(self) -> None:
        self._shown = [line for line in self._shown if line.age < _SECONDS_TO_NOTICE]

    def skip_to_latest(self) -> None:
        self._shown = [*self._shown, *self._waiting][-MAX_LINES:]
        self._waiting.clear()

    def clear(self) -> None:
        self._shown.clear()
        self._waiting.clear()
