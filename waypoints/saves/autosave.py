"""Decides when the game is saved: soon after any progress, when the player asks, and when they leave.

It also starts or resumes the world, since it must know where play began. A save is captured between
frames and written by a worker, so that play never waits for the disk.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future
from contextlib import suppress

from blackboard import Record, TimerFired
from waypoints.core.inline_executor import InlineExecutor
from waypoints.core.interface_text import Words
from waypoints.core.records import Changed, Played
from waypoints.features.movement.agent import Stage
from waypoints.features.world import World
from waypoints.saves.capture import capture
from waypoints.saves.document import Save, SaveError, read_save
from waypoints.saves.folder import SaveFolder
from waypoints.saves.history import Autosave
from waypoints.saves.resuming import dropped_items, resume

_SECONDS_BETWEEN_INPUT_SAVES = 1
_SECONDS_BETWEEN_TIMER_SAVES = 10
# Timers stop causing autosaves this long after the last input. Otherwise a copy of the game that was left
# running would always have the latest save, which is the one that Continue takes.
_MILLISECONDS_UNTIL_UNATTENDED = 300_000


class Autosaver:
    """Watches one world and saves it. `tell` gets a message for the player, and whether it is an error."""

    def __init__(
        self,
        world: World,
        folder: SaveFolder,
        tell: Callable[[str, bool], object],
        worker: Executor | None = None,
    ) -> None:
        self._writer = _Writer(folder)
        self._worker = worker or InlineExecutor()
        self._writes: deque[Future[list[tuple[str, bool]]]] = deque()
        self._world = world
        self._tell = tell
        self._wanted: dict[str, None] = {}
        self._saved_at = -math.inf
        self._last_input_at = 0
        self._first_chapter: Save | None = None
        self._new_chapter = ""
        self._has_input = self._has_arrived = self._has_timers = False
        """Whether there has been an input, an arrival or a fired timer since the last autosave."""
        world.trace.watch(self._note)

    @property
    def has_unsaved_input(self) -> bool:
        """Whether the player has made an input, or asked for a save, since the last save."""
        return self._has_input or bool(self._wanted)

    def start(self) -> None:
        self._world.start()
        self._new_chapter = self._world.chapter
        self._capture_first_chapter(None)

    def resume(self, save: Save) -> None:
        """Loads a save into the world, in place of `start`. Raises SaveError."""
        game = self._world.game
        resume(self._world, save)
        self._last_input_at, self._saved_at = self._world.now, time.monotonic()
        self._writer.continue_from(save)
        if dropped := dropped_items(game, save):
            names = ", ".join(name.replace("_", " ").capitalize() for name in dropped)
            self._tell(game.translate(Words.ITEMS_GONE, items=names), True)

    def request_save(self, slot: str) -> None:
        """Asks for a save in this slot. The next `flush` that finds the world at rest writes it."""
        self._wanted[slot] = None

    def flush(self, heading: float | None = None, *, at_once: bool = False) -> None:
        """Writes the saves that were asked for, and an autosave if one is due.

        With `at_once`, any progress makes an autosave due, however recent the last one is.
        """
        if not self._world.is_busy:
            self._capture_first_chapter(heading)
            if self._wanted or self._is_due(at_once):
                self._save(heading)
        self._report_finished_writes()

    def wait_for_writes(self) -> None:
        for write in self._writes:
            write.result()

    def close(self) -> None:
        self._worker.shutdown()
        self._report_finished_writes()

    def _report_finished_writes(self) -> None:
        while self._writes and self._writes[0].done():
            for text, is_failure in self._writes.popleft().result():
                self._tell(text, is_failure)

    def _save(self, heading: float | None) -> None:
        wanted, self._wanted, self._saved_at = self._wanted, {}, time.monotonic()
        if self._world.ending:
            return  # A game that has ended cannot be continued.
        try:
            save = capture(self._world, heading)
            is_by_timers = not (wanted or self._has_input or self._has_arrived)
            write = self._worker.submit(
                self._writer.write, save, wanted, self._first_chapter, self._new_chapter, is_by_timers
            )
            self._writes.append(write)
            self._first_chapter, self._new_chapter = None, ""
        except SaveError as error:
            self._tell(str(error), True)
        self._has_input = self._has_arrived = self._has_timers = False

    def _is_due(self, at_once: bool) -> bool:
        if at_once or self._has_arrived:
            return self._has_input or self._has_arrived or self._has_timers
        waited = time.monotonic() - self._saved_at
        if self._has_input:
            return waited >= _SECONDS_BETWEEN_INPUT_SAVES
        is_attended = self._world.now - self._last_input_at < _MILLISECONDS_UNTIL_UNATTENDED
        return self._has_timers and is_attended and waited >= _SECONDS_BETWEEN_TIMER_SAVES

    def _capture_first_chapter(self, heading: float | None) -> None:
        """Captures the start of the first chapter.

        That save is written only with the first progress, so that merely opening a game saves nothing.
        """
        world = self._world
        if self._new_chapter and not (self._has_arrived or self._has_input or world.is_busy or world.ending):
            self._new_chapter = ""
            with suppress(SaveError):
                self._first_chapter = capture(world, heading)

    def _note(self, record: Record) -> None:
        match record:
            case Played(now, verb) if verb != "start":
                self._has_input, self._last_input_at = True, now
            case Played():
                self._saved_at = time.monotonic()
            case TimerFired():
                self._has_timers = True
            case Changed("chapter", str(name)):
                self._new_chapter = name
            case Stage("end") if self._has_input or self._has_timers:
                self._has_arrived = True


class _Writer:
    """Adds saves to the history on disk. `write` runs on the worker."""

    def __init__(self, folder: SaveFolder) -> None:
        self._folder = folder
        self._last: Autosave | None = None
        self._last_was_by_timers = False
        # These two are kept until they have been written, in case the disk is full for a while.
        self._first_chapter: Save | None = None
        self._new_chapter = ""

    def continue_from(self, save: Save) -> None:
        """If the loaded save is the last autosave of a branch, later autosaves extend that branch."""
        same = {"saved_at": save.saved_at, "heading": save.heading}
        for tip in self._folder.history().tips:
            with suppress(SaveError):
                if read_save(self._folder.path(tip.slot)).model_copy(update=same) == save:
                    self._last = tip
                    return

    def write(
        self, save: Save, slots: Iterable[str], first_chapter: Save | None, chapter: str, is_by_timers: bool
    ) -> list[tuple[str, bool]]:
        """Writes the save to these slots and as an autosave. `chapter` names any chapter that has just begun.

        Returns messages for the player, each with whether it is an error.
        """
        self._first_chapter = first_chapter or self._first_chapter
        self._new_chapter = chapter or self._new_chapter
        lines = []
        try:
            for slot in slots:
                self._folder.write(slot, save)
                lines.append((self._folder.game.translate(Words.SAVED), False))
            self._autosave(save, is_by_timers)
        except SaveError as error:
            lines.append((str(error), True))
        return lines

    def _autosave(self, save: Save, is_by_timers: bool) -> None:
        if self._first_chapter:
            self._add(self._first_chapter, self._first_chapter.chapter)
            self._first_chapter = None
        # Consecutive autosaves caused only by timers replace one another, or idling would flood the history.
        replaced = self._last if is_by_timers and self._last_was_by_timers else None
        added = self._add(save, self._new_chapter, same_step=bool(replaced))
        self._new_chapter, self._last_was_by_timers = "", is_by_timers
        if replaced and replaced.branch == added.branch:
            self._folder.delete(replaced)
        for old in self._folder.history().prunable():
            self._folder.delete(old)

    def _add(self, save: Save, chapter: str, *, same_step: bool = False) -> Autosave:
        added = self._folder.history().after(self._last, chapter, same_step=same_step)
        self._folder.write(added.slot, save)
        self._last = added
        return added
