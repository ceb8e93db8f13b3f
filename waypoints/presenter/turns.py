"""Passes game time for a turn-based front end, such as the terminal, when the player waits."""

from collections.abc import Callable
from functools import partial

from blackboard import Record
from waypoints.core.interface_text import Words
from waypoints.core.records import Read
from waypoints.features.movement.agent import Stage
from waypoints.features.speech.lines import Said
from waypoints.features.world import World
from waypoints.presenter.options import PlayerOptions

# One "Wait" gives up after this many timers that change nothing for the player, or this long.
_MAX_TIMERS_PER_WAIT, _MAX_MILLISECONDS_PER_WAIT = 1000, 600_000
# With nothing else to do the player waits unasked, but not for ever.
_MAX_WAITS_UNASKED = 50
_MAX_MILLISECONDS_ASKED_FOR = 24 * 3_600_000
# How long a line counts as being spoken if it has no length of its own.
_MILLISECONDS_FOR_A_LINE = 3000


class Turns:
    def __init__(self, world: World, options: PlayerOptions, tell: Callable[[str], object]) -> None:
        self.hinted_time = 0
        """The game time that a hint has said to wait for."""
        self._world = world
        self._options = options
        self._time_passes = partial(tell, world.game.translate(Words.TIME_PASSES))
        self._things_told = self._waits_unasked = self._speech_ends_at = 0

    @property
    def can_wait(self) -> bool:
        return not self._world.ending and self._world.board.clock.next() is not None

    def should_wait_unasked(self) -> bool:
        """True while the player can do nothing but wait, for a limited number of calls in a row."""
        can_only_wait = self.can_wait and not (self._options.deeds() or self._is_time_to_look())
        self._waits_unasked = self._waits_unasked + 1 if can_only_wait else 0
        return 0 < self._waits_unasked <= _MAX_WAITS_UNASKED

    def wait(self, *, unasked: bool = False) -> None:
        """Waits for as long as a hint has just said, or else until the player would notice a change."""
        world = self._world
        if self.hinted_time > world.now:
            self.wait_for(self.hinted_time - world.now)
            return
        before, until = self._noticeable(), world.now + _MAX_MILLISECONDS_PER_WAIT
        for _ in range(_MAX_TIMERS_PER_WAIT):
            timer = world.board.clock.next()
            if not timer or world.now >= until or self._noticeable() != before:
                break
            if unasked and self._is_time_to_look():
                return
            world.advance(timer.due - world.now)
        if self._noticeable() == before:
            self._time_passes()
            self._waits_unasked = _MAX_WAITS_UNASKED

    def wait_for(self, milliseconds: int) -> None:
        self._world.advance(min(milliseconds, _MAX_MILLISECONDS_ASKED_FOR))
        self._time_passes()

    def _is_time_to_look(self) -> bool:
        """Whether an automatic wait should stop, so that the player can look at something.

        It does not stop in the middle of a speech. It does in a silence, since the look may be urgent.
        """
        timer = self._world.board.clock.next()
        return bool(timer and timer.due > self._speech_ends_at and self._options.looks())

    def _noticeable(self) -> object:
        world, labels = self._world, [option.label for option in self._options.everything()]
        # A live line may be a countdown, which matters only to a player who can act.
        return self._things_told, world.ending, world.items, labels, labels and world.hud

    def note(self, record: Record) -> None:
        match record:
            case Said():
                self._things_told += 1
                self._speech_ends_at = self._world.now + (record.milliseconds or _MILLISECONDS_FOR_A_LINE)
            case Read() | Stage("continue"):
                self._things_told += 1
