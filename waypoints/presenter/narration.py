"""Sends each piece of text to its place: a note to its own page, and a notice to the top of the screen.

Notes, notices and spoken lines all go to the log too, which the terminal prints. `dialogue.py` puts spoken
lines on screen.
"""

from collections import deque
from collections.abc import Iterable

from blackboard import Record
from fsm import RunError
from waypoints.core.interface_text import Words
from waypoints.core.records import Played, Read
from waypoints.features.journal.actions import Noted
from waypoints.features.movement.agent import Stage
from waypoints.features.speech.lines import Said
from waypoints.features.world import World
from waypoints.presenter.cards import Card, as_text
from waypoints.presenter.dialogue import text_of
from waypoints.presenter.menus import Menus
from waypoints.presenter.outbox import Outbox
from waypoints.presenter.session import Session

_NOTICE_SECONDS, _ERROR_SECONDS = 3, 12
_RECENT_LINES, _LINES_IN_A_NOTICE = 20, 3


class Narrator:
    def __init__(self, world: World, session: Session, menus: Menus, outbox: Outbox) -> None:
        self._world = world
        self._session = session
        self._menus = menus
        self._outbox = outbox
        self._notice, self._notice_seconds = ("", False), 0.0
        self._told: deque[Said] = deque(maxlen=_RECENT_LINES)
        """The lines since the player's last input."""

    @property
    def notice(self) -> tuple[str, bool]:
        """The notice on screen, and whether it is about an error."""
        return self._notice if self._notice_seconds > 0 else ("", False)

    def tick(self, seconds: float) -> None:
        self._notice_seconds -= seconds

    def dismiss(self) -> None:
        self._notice_seconds = 0

    def notify(self, text: str, kind: str = "notice", seconds: float = _NOTICE_SECONDS) -> None:
        self._notice, self._notice_seconds = (text, kind in ("error", "failure")), seconds
        self._outbox.event(log=[(kind, text)])

    def _note_in_passing(self, text: str) -> None:
        """Adds a line to the notice on screen, since one step may put several entries in the journal."""
        shown, is_error = self.notice
        self._outbox.event(log=[("notice", text)])
        if not is_error:
            lines = [*shown.splitlines(), text][-_LINES_IN_A_NOTICE:]
            self._notice, self._notice_seconds = ("\n".join(lines), False), _NOTICE_SECONDS * len(lines) + 1

    def report(self, error: RunError, kind: str = "error") -> None:
        self._session.report(error)
        self.notify(str(error), kind, _ERROR_SECONDS)

    def tell_of_a_save(self, text: str, is_failure: bool) -> None:
        if is_failure:
            self.report(RunError(text))
        else:
            self.notify(text, "saved")

    def name_the_place(self, waypoint: str) -> None:
        self._outbox.event(log=[("place", self._world.waypoints[waypoint].label)])

    def remind_of(self, lines: Iterable[Said]) -> None:
        """Puts lines that are on screen, such as a question, in the log again unless they are recent."""
        for said in lines:
            if text_of(said) not in map(text_of, self._told):
                self.note(said)

    def show_item(self, label: str, text: str) -> None:
        self._read(Read(label, text), ("line", text))

    def _read(self, card: Read, logged: tuple[str, str]) -> None:
        self._outbox.event(log=[logged])
        # The terminal prints the log, so it needs no page to close.
        if not self._session.device.is_turn_based:
            try:
                self._menus.add_note(Card(card, self._world.game, self._menus, self._outbox))
            except RunError as error:
                self.report(error)

    def note(self, record: Record) -> None:
        match record:
            case Said():
                self._told.append(record)
                self._outbox.event(log=[("line", text_of(record))])
            case Played():
                self._told.clear()
            case Read():
                self._read(record, ("note", as_text(record)))
            case Noted(entry=name, is_completed=is_completed):
                game, words = self._world.game, Words.COMPLETED if is_completed else Words.NOTED
                self._note_in_passing(
                    game.translate(words, entry=game.journal[name].label(self._world.context))
                )
            case Stage("continue", _, destination):
                self.name_the_place(destination)
