"""Decides which lines are on screen and whose voices are heard, and for how long.

The lines that one input or one timer gives rise to are a *speech*. A *timed* line takes game time, and
appears at once. The other lines of a speech are read one after another, and wait if they do not fit.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, count

from waypoints.features.game import Game
from waypoints.features.speech.lines import Clip, Line, Said, reading_milliseconds
from waypoints.features.speech.speakers import SPEAKERS, Speaker
from waypoints.presenter.long_lines import parts_of
from waypoints.presenter.sound_messages import Track

MAX_LINES = 3
_MAX_WAITING = 100
_MILLISECONDS_TO_NOTICE = 2000
_HEAD_START = 1500
"""How many of a line's milliseconds may pass while the lines above it are still being read."""

Speech = tuple[Said, ...]


@dataclass(eq=False)
class _Subtitle:
    said: Said
    speech: Speech
    number: int
    clip: Clip | None
    needs: int
    """How many milliseconds the line is shown for."""
    offset: int
    """How much of the line was already over when it was first shown, as after a load."""
    age: int

    @property
    def ends_at(self) -> int:
        """The game time at which a timed line is over. It is 0 for any other."""
        return self.said.time + self.said.milliseconds if self.said.milliseconds else 0

    @cached_property
    def parts(self) -> list[tuple[int, str]]:
        """Each part of the text, as the age at which the part ends, and its words."""
        parts = parts_of(self.said.text)
        ends = list(accumulate(len(part) + 1 for part in parts))
        return [(self.needs * end // ends[-1], part) for end, part in zip(ends, parts, strict=True)]

    @property
    def part(self) -> tuple[int, str]:
        return next((part for part in self.parts if self.age < part[0]), self.parts[-1])

    @property
    def is_stretched(self) -> bool:
        """Whether it is a translation that needs more time than the game gives it."""
        return bool(self.said.milliseconds and self.needs > self.said.milliseconds)


class Subtitles:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._shown: list[_Subtitle] = []
        self._waiting: deque[_Subtitle] = deque(maxlen=_MAX_WAITING)
        self._numbers = count()

    @property
    def shown(self) -> list[Said]:
        return [line.said for line in self._shown]

    @property
    def on_screen(self) -> list[Said]:
        """The lines that are shown, each with only the part of its text that is being read."""
        return [
            line.said if len(line.parts) == 1 else replace(line.said, text=line.part[1])
            for line in self._shown
        ]

    @property
    def waiting(self) -> list[Said]:
        return [line.said for line in self._waiting]

    def speaker_of(self, said: Said) -> Speaker | None:
        line: Line | None = self._game.names.all("line").get(said.line)
        return SPEAKERS.of(self._game).get(line.speaker) if line else None

    def voices(self) -> Iterator[Track]:
        for line in self._shown:
            if line.clip:
                speaker = self.speaker_of(line.said)
                at, name = speaker.at if speaker else "", f"line {line.number}"
                yield Track(file=line.clip.file, at=at, volume=1, id=name, offset=line.offset, is_speech=True)

    def add(self, speech: Speech, now: int) -> None:
        """A speech that is still going on is not added again, so a double click does not repeat it."""
        self._drop_finished(now)
        if same := [line for line in (*self._shown, *self._waiting) if line.speech == speech]:
            if same[-1].said.milliseconds:
                same[-1].said = speech[-1]
            elif len(speech) == 1 and not same[-1].clip:
                same[-1].age = 0
        else:
            self._waiting.extend(self._subtitle(said, speech, 0) for said in speech)
        self._show_those_that_fit()

    def pick_up(self, said: Said, now: int) -> None:
        """Shows a timed line that began earlier, from where it has got to."""
        self._shown.append(self._subtitle(said, (said,), max(now - said.time, 0)))

    def age(self, milliseconds: int) -> None:
        being_read: list[Speech] = []
        for line in self._shown:
            is_read_in_turn = not (line.ends_at or line.clip)
            must_wait = is_read_in_turn and any(speech is line.speech for speech in being_read)
            line.age = min(line.age + milliseconds, _HEAD_START) if must_wait else line.age + milliseconds
            being_read += [line.speech] * is_read_in_turn

    def update(self, now: int) -> None:
        self._drop_finished(now)
        self._show_those_that_fit()

    def until_next_change(self) -> int | None:
        return min((left for line in self._shown if (left := line.needs - line.age) > 0), default=None)

    def latest_game_time(self) -> int | None:
        """The time that the game must not pass yet, so that a longer translation can finish."""
        unfinished = (line for line in (*self._shown, *self._waiting) if line.age < line.needs)
        return min((line.ends_at - 1 for line in unfinished if line.is_stretched), default=None)

    def skip(self) -> int:
        """Skips to a line's next part, or drops the line if it has no more. A timed line is skipped first.

        Returns the game time at which a dropped timed line would have ended, or else 0.
        """
        if not self._shown:
            return 0
        line = min(self._shown, key=lambda line: not line.ends_at)
        if line.part is not line.parts[-1] and not line.clip:
            line.age = line.part[0]
            return 0
        self._shown.remove(line)
        self._show_those_that_fit()
        return line.ends_at

    def drop_those_of(self, owner: str) -> None:
        self._keep([line for line in (*self._shown, *self._waiting) if line.said.owner != owner])

    def drop_those_read(self) -> None:
        """Drops the lines that the player has had time to notice, as they leave. A voiced line may finish."""
        read = [line for line in self._shown if line.age >= _MILLISECONDS_TO_NOTICE and not line.clip]
        self._shown = [line for line in self._shown if line not in read]

    def skip_to_latest(self, now: int) -> None:
        lines = [*self._shown, *self._waiting]
        current = [line for line in lines if not 0 < line.ends_at <= now or line is lines[-1]]
        self._shown = current[-MAX_LINES:]
        self._waiting.clear()

    def clear(self) -> None:
        self._keep([])

    def _keep(self, lines: Sequence[_Subtitle]) -> None:
        self._shown = [line for line in self._shown if line in lines]
        self._waiting = deque((line for line in self._waiting if line in lines), _MAX_WAITING)

    def _subtitle(self, said: Said, speech: Speech, offset: int) -> _Subtitle:
        line: Line | None = self._game.names.all("line").get(said.line)
        clip = line.clip if line else None
        if not said.milliseconds:
            needs = clip.with_a_breath if clip else reading_milliseconds(said.text)
        elif line and clip and line.is_dubbed:
            needs = max(said.milliseconds, clip.with_a_breath)
        elif line and (translation := self._game.translations.find(line.written, "text")):
            stretch = reading_milliseconds(translation) / reading_milliseconds(line.written)
            needs = round(said.milliseconds * max(stretch, 1))
        else:
            needs = said.milliseconds
        return _Subtitle(said, speech, next(self._numbers), clip, needs, offset, offset)

    def _drop_finished(self, now: int) -> None:
        self._shown = [line for line in self._shown if line.age < line.needs or now < line.ends_at]

    def _show_those_that_fit(self) -> None:
        while self._waiting and self._has_room_for(self._waiting[0]):
            self._shown.append(self._waiting.popleft())

    def _has_room_for(self, line: _Subtitle) -> bool:
        """No line follows a voiced line until that is over, unless the game's own timing says so."""
        if line.ends_at:
            return True
        if any(shown.clip and (line.clip or not shown.ends_at) for shown in self._shown):
            return False
        if len(self._shown) >= MAX_LINES:
            oldest = self._shown[0]
            is_half_read = oldest.age > oldest.needs / 2 and not (oldest.ends_at or oldest.clip)
            if is_half_read and oldest.speech is not self._waiting[-1].speech:
                del self._shown[0]  # The answer to a later input should not have to wait long.
        return len(self._shown) < MAX_LINES
