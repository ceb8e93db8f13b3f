"""The menus for saving and loading."""

from waypoints.core.interface_text import Words
from waypoints.frontends.panda.interface.hud import Sheet
from waypoints.saves import Save
from waypoints.saves.autosave import Autosaver
from waypoints.saves.folder import NUMBERED, CannotLoad

_PAGE = 7


class SaveSheets:
    """A button is a verb and a slot, as in "load quick"."""

    MENUS = ("title", "save", "load", "older", "refused")

    def __init__(self, keeper: Autosaver) -> None:
        self.keeper = keeper
        self.chosen: Save | None = None
        """For whoever owns the world to load."""
        self._game = keeper.slots.game
        self._first = 0
        self._sheets: dict[str, Sheet] = {}

    def open(self, menu: str, back: str) -> None:
        """The folder is read here, and not in each frame."""
        say, entries = self._game.translate, self.keeper.slots.entries()
        labels = {entry.slot: self.keeper.describe(entry) for entry in entries}
        if menu == "title":
            buttons = [("continue", Words.CONTINUE), ("resume", Words.NEW_GAME), ("load", Words.LOAD)]
            rows = [(name, say(words)) for name, words in (*buttons, ("quit", Words.QUIT))]
            self._sheets[menu] = Sheet(self._game.title, "", rows)
        elif menu == "save":
            empty = {slot: say(Words.SLOT, number=number) for number, slot in enumerate(NUMBERED, 1)}
            rows = [(f"save {slot}", labels.get(slot, label)) for slot, label in empty.items()]
            self._sheets[menu] = Sheet(say(Words.SAVE), "", [*rows, (back, say(Words.BACK))])
        elif menu in ("load", "older"):
            self._first = self._first + _PAGE if menu == "older" else 0
            rows = [(f"load {slot}", label) for slot, label in labels.items()][self._first :]
            rows[_PAGE:] = [("older", say(Words.MORE))] if rows[_PAGE:] else []
            text = "" if rows else say(Words.NO_SAVES)
            self._sheets[menu] = Sheet(say(Words.LOAD), text, [*rows, (back, say(Words.BACK))])

    def sheet(self, menu: str) -> Sheet:
        return self._sheets[menu]

    def load(self, slot: str, back: str) -> bool:
        """Returns whether it can be loaded. If not, the "refused" sheet says why."""
        try:
            self.chosen = self.keeper.slots.read(slot)
        except CannotLoad as error:
            say, earlier = self._game.translate, error.earlier
            offer = [earlier] if earlier else []
            rows = [
                (f"load {it.slot}", say(Words.LOAD_INSTEAD, save=self.keeper.describe(it))) for it in offer
            ]
            self._sheets["refused"] = Sheet("", str(error), [*rows, (back, say(Words.BACK))])
        return self.chosen is not None
