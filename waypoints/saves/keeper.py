"""Saves one play as it goes: on arrival, on request and on leaving."""

from collections.abc import Callable

from blackboard import Record
from waypoints.engine.records import Played, Stage
from waypoints.engine.world import World
from waypoints.game.interface import Words
from waypoints.saves.capturing import capture
from waypoints.saves.document import SaveError
from waypoints.saves.slots import AUTO, EARLIER, QUICK, Entry, Slots


class Keeper:
    """`tell` gets a line for the player, and whether it is about a failure."""

    def __init__(self, world: World, slots: Slots, tell: Callable[[str, bool], object]) -> None:
        self.slots = slots
        self._world = world
        self._tell = tell
        self._wanted: dict[str, None] = {}
        self._is_new_game = False
        self._has_progress = False
        world.trace.watch(self._note)

    def ask(self, slot: str) -> None:
        """It is written by the next `flush` that finds the world at rest."""
        self._wanted[slot] = None

    def flush(self, heading: float | None = None, leaving: bool = False) -> None:
        if leaving and self._has_progress:
            self.ask(AUTO)
        if not self._wanted or self._world.agent.is_busy:
            return
        wanted, self._wanted = self._wanted, {}
        try:
            # An ending is nothing to continue from.
            for slot in wanted if not self._world.ending else ():
                if slot == AUTO and self._is_new_game:
                    self.slots.set_autosave_aside()
                    self._is_new_game = False
                self.slots.write(slot, capture(self._world, heading))
                if slot != AUTO:
                    self._tell(self._world.game.translate(Words.SAVED), False)
        except SaveError as error:
            self._tell(str(error), True)

    def describe(self, entry: Entry) -> str:
        game, slot = self._world.game, entry.slot.partition(".")[0]
        words = {AUTO: Words.AUTOSAVE, QUICK: Words.QUICK_SAVE, EARLIER: Words.EARLIER_GAME}.get(
            slot, Words.SLOT
        )
        parts = [
            game.translate(words, number=slot.removeprefix("slot_")),
            game.waypoints[entry.at].label if entry.at in game.waypoints else "",
            f"{entry.saved_at.astimezone():%Y-%m-%d %H:%M}",
        ]
        return " · ".join(filter(None, parts))

    def _note(self, record: Record) -> None:
        if isinstance(record, Played):
            self._is_new_game |= record.verb == "start"
            self._has_progress |= record.verb != "start"
        elif isinstance(record, Stage) and record.stage == "end" and self._has_progress:
            self.ask(AUTO)
