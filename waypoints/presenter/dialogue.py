"""Paces lines and choices for a person, and passes the game's time in step with them.

The engine says a whole speech, and offers its choices, in one instant. Here the choices are held back until
the last line is on screen. The game's clock stands still meanwhile, and while a longer translation finishes.
So none of this changes what can happen, or at what game time.
"""

from collections.abc import Iterator
from dataclasses import replace

from blackboard import Record
from waypoints.features.presentation.ongoing import Continued, Interrupted
from waypoints.features.speech.lines import Said
from waypoints.features.speech.memory import SpeechMemory
from waypoints.features.speech.speakers import Speaker
from waypoints.features.world import World
from waypoints.presenter.long_lines import parts_of
from waypoints.presenter.messages import Labelled, SpeakerLook
from waypoints.presenter.sound_messages import Track
from waypoints.presenter.sounds import is_in_earshot
from waypoints.presenter.subtitles import Subtitles

DOUBLE_CLICK_MILLISECONDS = 500


class Dialogue:
    def __init__(self, world: World) -> None:
        self.subtitles = Subtitles(world.game)
        self._world = world
        self._memory = SpeechMemory.of(world)
        self._speeches: list[list[Said]] = [[]]
        """The speeches that have been said since the last `catch_up`."""
        self._offered: Labelled = ()
        self._questions: list[Said] = []
        self._is_holding_choices = self._has_chosen = False
        self._since_a_press = self._since_an_input = DOUBLE_CLICK_MILLISECONDS
        self._are_choices_unread = False
        """Whether the choices appeared during a burst of presses that is still going on."""

    @property
    def choices(self) -> Labelled:
        return () if self._is_holding_choices or self._world.move else self._offered

    def lines(self) -> tuple[list[str], list[SpeakerLook]]:
        """Each line on screen, and how its speaker is shown. A question stays above later lines."""
        subtitles, move = self.subtitles, self._world.move
        questions = self._questions if not move or move.stage == "begin" else []
        queued = [text_of(said) for said in (*subtitles.shown, *subtitles.waiting)] if questions else []
        kept = (replace(it, text=parts_of(it.text)[-1]) for it in questions if text_of(it) not in queued)
        lines = [*kept, *subtitles.on_screen]
        speakers = (subtitles.speaker_of(said) or Speaker("") for said in lines)
        return list(map(text_of, lines)), [
            SpeakerLook(name=said.who, color=found.color, portrait=found.portrait)
            for said, found in zip(lines, speakers, strict=True)
        ]

    @property
    def asker(self) -> str:
        """The object that asks the question which the choices answer, or ""."""
        speakers = filter(None, map(self.subtitles.speaker_of, self._questions))
        return next((speaker.at for speaker in speakers if speaker.at), "")

    @property
    def is_double_click(self) -> bool:
        """Whether a press now would continue the last one."""
        return self._since_a_press < DOUBLE_CLICK_MILLISECONDS

    def note(self, record: Record) -> None:
        if isinstance(record, Said):
            self._speeches[-1].append(record)
        elif isinstance(record, Interrupted):
            owner = f"machine/{record.machine}"
            self._speeches = [[said for said in speech if said.owner != owner] for speech in self._speeches]
            self.subtitles.drop_those_of(owner)
        elif isinstance(record, Continued):
            self.pick_up(record.machine)
        elif record.depth == 0 and self._speeches[-1]:
            self._speeches.append([])

    def voices(self) -> Iterator[Track]:
        """A speaker who is not in a loaded scene is heard from everywhere, as over a telephone."""
        for track in self.subtitles.voices():
            yield track if is_in_earshot(self._world, track["at"]) else track | {"at": ""}

    def dismiss(self) -> None:
        self._speeches = [[]]
        self.subtitles.clear()
        self.catch_up()

    def skip_to_latest(self) -> None:
        self.catch_up()
        self.subtitles.skip_to_latest(self._world.now)
        self.catch_up()

    def pick_up(self, machine: str = "") -> list[Said]:
        """Shows the timed lines that are under way, after a load or a pause. Returns them."""
        lines = list(self._memory.lines_under_way(machine))
        for said in lines:
            self.subtitles.pick_up(said, self._world.now)
        return lines

    def catch_up(self) -> None:
        """Shows what has been said. Nothing new appears during a move."""
        if any(self._speeches) and not self._world.move:
            speeches, self._speeches = self._speeches, [[]]
            for speech in filter(None, speeches):
                self.subtitles.add(tuple(speech), self._world.now)
        if self._is_holding_choices and not self.subtitles.waiting:
            self._is_holding_choices = False
            self._mark_as_unread()

    def offer(self, choices: Labelled) -> list[Said]:
        """Takes the choices that the world offers now, and returns any new questions.

        Choices that were on screen already are not held back.
        """
        self.catch_up()
        questions = list(self._memory.questions()) if choices else []
        new_questions = [said for said in questions if said not in self._questions]
        if (
            new_questions
            or not set(choices) <= set(self._offered)
            or (self._has_chosen and self.subtitles.waiting)
        ):
            self._is_holding_choices = bool(choices and self.subtitles.waiting)
            self._mark_as_unread()
        self._is_holding_choices &= bool(choices)
        self._offered, self._questions, self._has_chosen = choices, questions, False
        return new_questions

    def may_choose(self) -> bool:
        """Call it for each press on a choice.

        Returns False if the choices are held back, or appeared in the middle of this double click.
        """
        self._has_chosen = not (self._is_holding_choices or self._are_choices_unread)
        return self._has_chosen

    def note_press(self) -> None:
        self._since_a_press = self._since_an_input = 0

    def note_fresh_aim(self) -> None:
        """The pointer has moved or another key is used, so the next press is not part of a double click."""
        self.count_real_time(DOUBLE_CLICK_MILLISECONDS)

    def note_covered_press(self) -> None:
        """A press in a menu may uncover the choices, right under the pointer."""
        self.note_press()
        self._are_choices_unread = True

    def skip_a_line(self) -> int:
        """Returns the milliseconds of game time that the line had left."""
        self._since_a_press = 0
        if self._since_an_input < DOUBLE_CLICK_MILLISECONDS:
            return 0  # This is the second half of the double click that began the speech.
        ends_at = self.subtitles.skip()
        self.catch_up()
        return max(ends_at - self._world.now, 0)

    def count_real_time(self, milliseconds: int) -> None:
        self._since_a_press += milliseconds
        self._since_an_input += milliseconds
        self._are_choices_unread &= self.is_double_click

    def step(self, milliseconds: int, *, game_time_passes: bool) -> int:
        """Lets time pass, but no further than the next timer or change of line. Returns how much passed."""
        world, subtitles = self._world, self.subtitles
        is_running = game_time_passes and not self._is_holding_choices
        limit, timer = subtitles.latest_game_time(), world.board.clock.next()
        if is_running and timer and (limit is None or timer.due <= limit):
            milliseconds = min(milliseconds, timer.due - world.now)
        milliseconds = min(milliseconds, subtitles.until_next_change() or milliseconds)
        subtitles.age(milliseconds)
        if is_running:
            world.advance(milliseconds if limit is None else max(min(milliseconds, limit - world.now), 0))
        subtitles.update(world.now)
        self.catch_up()
        return milliseconds

    def _mark_as_unread(self) -> None:
        self._are_choices_unread = self.is_double_click


def text_of(said: Said) -> str:
    return f"{said.who}: {said.text}" if said.who else said.text
