"""Saves one play as it goes: soon after any progress, on request and on leaving."""

import math
import time
from collections.abc import Callable
from contextlib import suppress

from blackboard import Record, TimerFired
from waypoints.core.interface_text import Words
from waypoints.engine.records import Changed, Played, Stage
from waypoints.engine.world import World
from waypoints.saves.capture import capture
from waypoints.saves.document import Save, SaveError, read_save
from waypoints.saves.folder import QUICK, SaveEntry, SaveFolder
from waypoints.saves.history import AUTO, Autosave
from waypoints.saves.resuming import dropped_items, resume

_SECONDS_BETWEEN_INPUT_SAVES = 1
_SECONDS_BETWEEN_TIMER_SAVES = 10
# After this, a copy of the game that was left running no longer claims to be the one to continue from.
_MILLISECONDS_UNTIL_UNATTENDED = 300_000


class Autosaver:
    """`tell` gets a line for the player, and whether it is about a failure."""

    def __init__(self, world: World, slots: SaveFolder, tell: Callable[[str, bool], object]) -> None:
        self.slots = slots
        self._world = world
        self._tell = tell
        self._wanted: dict[str, None] = {}
        self._last: Autosave | None = None
        self._last_was_by_timers = False
        self._saved_at = -math.inf
        self._attended_at = 0
        self._first_chapter: Save | None = None
        self._new_chapter = ""
        self._has_input = self._has_arrived = self._has_timers = False
        """What has happened since the last autosave."""
        world.trace.watch(self._note)

    def start(self) -> None:
        self._world.start()
        self._new_chapter = self._world.chapter
        self._note_the_first_chapter(None)

    def resume(self, save: Save) -> None:
        """Raises SaveError."""
        game = self._world.game
        resume(self._world, save)
        self._attended_at, self._saved_at = self._world.now, time.monotonic()
        self._last = next((tip for tip in self.slots.history().tips if self._holds(tip, save)), None)
        if dropped := dropped_items(game, save):
            names = ", ".join(name.replace("_", " ").capitalize() for name in dropped)
            self._tell(game.translate(Words.ITEMS_GONE, items=names), True)

    def ask(self, slot: str) -> None:
        """It is written by the next `flush` that finds the world at rest."""
        self._wanted[slot] = None

    def flush(self, heading: float | None = None, *, at_once: bool = False) -> None:
        """Writes what was asked for, and an autosave if one is due. `at_once`, any progress makes one due."""
        if self._world.agent.is_busy:
            return
        self._note_the_first_chapter(heading)
        if not (self._wanted or self._is_due(at_once)):
            return
        wanted, self._wanted, self._saved_at = self._wanted, {}, time.monotonic()
        if self._world.ending:
            return  # An ending is nothing to continue from.
        try:
            save = capture(self._world, heading)
            for slot in wanted:
                self.slots.write(slot, save)
                self._tell(self._world.game.translate(Words.SAVED), False)
            self._autosave(save, is_by_timers=not (wanted or self._has_input or self._has_arrived))
        except SaveError as error:
            self._tell(str(error), True)
        self._has_input = self._has_arrived = self._has_timers = False

    def describe(self, entry: SaveEntry) -> str:
        game, slot, autosave = self._world.game, entry.slot.partition(".")[0], Autosave.named(entry.slot)
        words = {AUTO: Words.AUTOSAVE, QUICK: Words.QUICK_SAVE, "earlier_game": Words.EARLIER_GAME}.get(slot)
        if entry.is_earlier_game:
            words = Words.EARLIER_GAME
        elif autosave and autosave.chapter:
            words = Words.CHAPTER_START
        parts = [
            game.translate(words or Words.SLOT, number=slot.removeprefix("slot_")),
            game.waypoints[entry.at].label if entry.at in game.waypoints else "",
            f"{entry.saved_at.astimezone():%Y-%m-%d %H:%M:%S}",
        ]
        return " · ".join(filter(None, parts))

    def _is_due(self, at_once: bool) -> bool:
        if at_once or self._has_arrived:
            return self._has_input or self._has_arrived or self._has_timers
        waited = time.monotonic() - self._saved_at
        if self._has_input:
            return waited >= _SECONDS_BETWEEN_INPUT_SAVES
        is_attended = self._world.now - self._attended_at < _MILLISECONDS_UNTIL_UNATTENDED
        return self._has_timers and is_attended and waited >= _SECONDS_BETWEEN_TIMER_SAVES

    def _autosave(self, save: Save, *, is_by_timers: bool) -> None:
        if self._first_chapter:
            self._add(self._first_chapter, self._first_chapter.chapter)
            self._first_chapter = None
        # What timers do alone takes one step between inputs, or an idle minute would push the history out.
        replaced = self._last if is_by_timers and self._last_was_by_timers else None
        added = self._add(save, self._new_chapter, same_step=bool(replaced))
        self._new_chapter, self._last_was_by_timers = "", is_by_timers
        if replaced and replaced.branch == added.branch:
            self.slots.delete(replaced)
        for spare in self.slots.history().spare():
            self.slots.delete(spare)

    def _add(self, save: Save, chapter: str, *, same_step: bool = False) -> Autosave:
        added = self.slots.history().after(self._last, chapter, same_step=same_step)
        self.slots.write(added.slot, save)
        self._last = added
        return added

    def _note_the_first_chapter(self, heading: float | None) -> None:
        """Its start is written only with the first progress, so that merely opening a game saves nothing."""
        world = self._world
        if self._new_chapter and not (
            self._has_arrived or self._has_input or world.agent.is_busy or world.ending
        ):
            self._new_chapter = ""
            with suppress(SaveError):
                self._first_chapter = capture(world, heading)

    def _holds(self, autosave: Autosave, save: Save) -> bool:
        with suppress(SaveError):
            same = {"saved_at": save.saved_at, "heading": save.heading}
            return read_save(self.slots.path(autosave.slot)).model_copy(update=same) == save
        return False

    def _note(self, record: Record) -> None:
        match record:
            case Played(now, verb) if verb != "start":
                self._has_input, self._attended_at = True, now
            case Played():
                self._saved_at = time.monotonic()
            case TimerFired():
                self._has_timers = True
            case Changed("chapter", str(name)):
                self._new_chapter = name
            case Stage("end") if self._has_input or self._has_timers:
                self._has_arrived = True
