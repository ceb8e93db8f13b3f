"""What covers the game and asks for a button: a note, a menu, the ending."""

import re
from collections import deque
from collections.abc import Callable, Sequence

from blackboard import Record
from waypoints.core.interface_text import Words
from waypoints.engine.records import Read
from waypoints.engine.world import World
from waypoints.frontends.panda.interface.hud import Sheet
from waypoints.frontends.panda.interface.option_list import Option, OptionList
from waypoints.frontends.panda.interface.save_sheets import SaveSheets
from waypoints.frontends.panda.settings import Settings
from waypoints.saves.history import AUTO

_PAGE = re.compile(r"(?:[^\n]{1,46}(?:\s|$)|[^\n]{46}|\n){1,12}")
_MAX_NOTES_WAITING = 100

_OPTIONS: dict[str, tuple[Words, Sequence[object]]] = {
    "fade": (Words.FADE, (0, 0.1, 0.25, 0.5, 1)),
    "snap_turn": (Words.SNAP_TURN, (0, 30, 45)),
    "stick_turn": (Words.SNAP_TURN, (30, 45, 0)),
    "seated": (Words.POSTURE, (False, True)),
    "gaze_dwell": (Words.GAZE_DWELL, (0, 0.5, 0.8, 1.5)),
    "subtitle_size": (Words.SUBTITLE_SIZE, (1, 1.25, 1.5, 0.8)),
    "volume": (Words.VOLUME, (0, 0.2, 0.4, 0.6, 0.8, 1)),
    "quality": (Words.QUALITY, ("auto", "low", "medium", "high")),
}


class Sheets:
    def __init__(
        self,
        world: World,
        settings: Settings,
        warn: Callable[[str], object],
        saves: SaveSheets | None = None,
        *,
        in_a_headset: bool = False,
    ) -> None:
        self._in_a_headset = in_a_headset
        self.saves = saves
        self.menu = ""
        """"pause", "settings", "sure", "list" or one of `SaveSheets.MENUS`, or "" while the game runs."""
        self._home = "pause"
        self._list: OptionList | None = None
        self.request = ""
        """"restart", "recentre" or "quit", for whoever owns the world."""
        self._world = world
        self._say = world.game.translate
        self._settings = settings
        self._warn = warn
        self._pages: deque[tuple[str, str, bool]] = deque(maxlen=_MAX_NOTES_WAITING)
        world.trace.watch(self._note)

    def read(self, title: str, text: str) -> None:
        pages = [page.strip() for page in _PAGE.findall(text)] or [""]
        self._pages.extend((title, page, number == len(pages)) for number, page in enumerate(pages, 1))

    def offer(self, title: str, options: Sequence[Option]) -> None:
        self.menu, self._list = "list", OptionList(self._world.game, title, options)

    def close_notes(self) -> None:
        self._pages.clear()

    def current(self) -> Sheet | None:
        world = self._world
        if self.menu == "settings":
            others = ("snap_turn",) if self._in_a_headset else ("stick_turn", "seated")
            shown = (name for name in _OPTIONS if name not in others)
            rows = [(name, f"{self._say(_OPTIONS[name][0])}: {self._value(name)}") for name in shown]
            return Sheet(self._say(Words.SETTINGS), "", [*rows, ("pause", self._say(Words.BACK))])
        if self.menu == "list" and self._list:
            return self._list.sheet()
        if self.menu == "sure":
            return self._sheet("", self._say(Words.SURE), pause=Words.BACK, restart=Words.RESTART)
        if self.saves and self.menu in self.saves.MENUS:
            return self.saves.sheet(self.menu)
        loading = {"load": Words.LOAD} if self.saves else {}
        if self.menu:
            buttons = {
                "resume": Words.RESUME,
                **({"reach": Words.IN_REACH} if world.interactables or world.shown else {}),
                **({"hint": Words.HINT} if world.game.gives_hints and not world.ending else {}),
                **({"recentre": Words.RECENTRE} if self._in_a_headset else {}),
                **({"save": Words.SAVE} if self.saves and not world.ending else {}),
                **loading,
                "settings": Words.SETTINGS,
                "sure": Words.RESTART,
                "quit": Words.QUIT,
            }
            return self._sheet(self._say(Words.PAUSED), world.game.title, **buttons)
        if self._pages and not world.agent.move:
            title, text, is_last = self._pages[0]
            return self._sheet(title, text, close=Words.CLOSE if is_last else Words.MORE)._replace(
                is_paper=True
            )
        if world.ending:
            title = self._say(Words.WON if world.ending.win else Words.LOST)
            return self._sheet(title, world.ending.text, restart=Words.RESTART, **loading, quit=Words.QUIT)
        return None

    def press(self, button: str) -> None:
        verb, _, slot = button.partition(" ")
        if self._list and verb == "pick":
            self.menu = ""
            self._list.pick(int(slot))
        elif self._list and verb == "turn_page":
            self._list.turn_page()
        elif self.saves and verb == "continue":
            self.press(f"load {next((entry.slot for entry in self.saves.keeper.slots.entries()), AUTO)}")
        elif self.saves and verb == "save" and slot:
            self.saves.keeper.ask(slot)
            self.menu = ""
        elif self.saves and slot:
            self.menu = self.menu if self.saves.load(slot, self._home) else "refused"
        elif button in _OPTIONS:
            self._cycle(button)
        elif button == "close":
            self._pages.popleft()
        elif button in ("restart", "recentre", "quit"):
            self.request = button
            self.menu = "" if button == "recentre" else self.menu
        else:
            self.menu = "" if button == "resume" else button
            self._home = {"title": "title", "resume": "pause"}.get(button, self._home)
            if self.saves and button in self.saves.MENUS:
                self.saves.open(button, self._home)

    def escape(self) -> None:
        """Back one step, or from the game into the menu."""
        if not self.menu and self._pages:
            self._pages.popleft()
        else:
            self.press("resume" if self.menu in ("pause", "list") else self._home)

    def _sheet(self, title: str, text: str, **buttons: Words) -> Sheet:
        return Sheet(title, text, [(name, self._say(words)) for name, words in buttons.items()])

    def _value(self, name: str) -> str:
        value = getattr(self._settings, name)
        if name == "seated":
            return self._say(Words.SEATED if value else Words.STANDING)
        if name == "gaze_dwell" and self._in_a_headset and not value:
            return self._say(Words.AUTO)
        if isinstance(value, str) or not value:
            return self._say(Words[value.upper()] if value else Words.OFF)
        return (
            f"{value:.0%}"
            if name in ("subtitle_size", "volume")
            else f"{value:g}{'°' if name.endswith('turn') else ' s'}"
        )

    def _cycle(self, name: str) -> None:
        values, now = _OPTIONS[name][1], getattr(self._settings, name)
        try:
            self._settings.change(name, values[(values.index(now) + 1) % len(values) if now in values else 0])
        except OSError as error:
            self._warn(f"{error.filename}: {error.strerror}")

    def _note(self, record: Record) -> None:
        if isinstance(record, Read):
            self.read(record.title, record.text)
