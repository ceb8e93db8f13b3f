"""Plays in the terminal: prints the presenter's log, and lists its options and menus by number."""

from contextlib import suppress

from fsm import Invalid
from fsm.source.scalars import to_milliseconds
from waypoints.core.interface_text import Words
from waypoints.features.game import Game
from waypoints.frontends.terminal.output import write
from waypoints.presenter.messages import Changes, Device, Labelled, Menu, Message, PuzzlePanel
from waypoints.presenter.presenter import Presenter

TERMINAL = Device(is_turn_based=True)
_SHORTCUTS = {"s": "save", "l": "saves", "c": "continue", "h": "hint", "m": "menu", "j": "journal"}
_COLORS = {"saved": "green", "hint": "yellow", "error": "red", "failure": "red"}


class Terminal:
    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self._state = Changes()

    @property
    def _game(self) -> Game:
        """Not stored, since the game is replaced when the player changes the language."""
        return self._presenter.world.game

    def play(self) -> None:
        """Plays until the game ends, the player quits or the input runs out."""
        write(self._game.title, bold=True)
        if self._game.theme.title_text:
            write(self._game.theme.title_text)
        for words in (
            Words.PROMPT,
            *[Words.CAN_HINT] * self._game.gives_hints,
            *[Words.CAN_READ_JOURNAL] * bool(self._game.journal),
            Words.CAN_WAIT,
            Words.CAN_OPEN_MENU,
        ):
            write(self._game.translate(words))
        try:
            self._presenter.start()
            while "quit" not in self._catch_up().get("requests", ()) and (message := self._ask()):
                self._presenter.receive(message)
        finally:
            self._presenter.close()
            self._catch_up()

    def _catch_up(self) -> Changes:
        self._state |= (changes := self._presenter.changes())
        for kind, text in changes.get("log", ()):
            if kind == "place":
                write(f"\n== {text} ==", bold=True)
            elif kind == "note":
                write("\n".join(f"  | {line}" for line in text.splitlines()))
            else:
                undone = "The game failed, and that step was undone. " if kind == "failure" else ""
                write(undone + text, _COLORS.get(kind))
        return changes

    def _ask(self) -> Message | None:
        """Asks the player what to do. Returns None if play is over."""
        panels, say = self._state["panels"], self._game.translate
        if ending := self._state["ending"]:
            write(f"\n{ending[0]}", bold=True)
            write(say(Words.WON if ending[1] else Words.LOST), "green" if ending[1] else "red")
            for heading, names in self._game.theme.credits:
                write(f"{heading}: {', '.join(names)}")
            return None
        if menu := panels["menu"]:
            return self._ask_in(menu)
        if not self._state["options"]:
            write(f"\n{say(Words.STUCK)}")
            return None
        write()
        for line in panels["live_lines"]:
            write(line, "yellow")
        if panels["items"]:
            write(say(Words.CARRYING, items=", ".join(label for _, label in panels["items"])))
        return self._pick("option", self._state["options"])

    def _ask_in(self, menu: Menu) -> Message:
        for line in filter(None, (menu["title"], menu["text"])):
            write(line, bold=line == menu["title"])
        for kind, text in menu.get("content", ()):
            if kind not in ("picture", "video"):
                write(text, bold=kind == "heading")
        if "puzzle" in menu:
            return self._ask_for_an_entry(menu["puzzle"])
        # With only a way back, there is nothing to ask.
        return (self._pick("button", menu["buttons"]) if menu["buttons"][1:] else None) or ["escape"]

    def _ask_for_an_entry(self, puzzle: PuzzlePanel) -> Message:
        keys = [label for row in puzzle["keys"] for name, label in row if name.startswith("key ")]
        if puzzle["kind"] != "password":
            write(
                ", ".join(keys or puzzle["marks"]) + f" [{puzzle['entry']}]" * bool(puzzle["entry"]), "cyan"
            )
        write(self._game.translate(Words.TYPE_IT))
        with suppress(EOFError):
            if typed := input("> ").strip():
                return ["enter", typed]
        return ["escape"]

    def _pick(self, kind: str, options: Labelled) -> Message | None:
        answers: dict[str, Message] = {}
        for number, (name, label) in enumerate(options, 1):
            write(f"{number:>3}. {label}", "cyan")
            answers[str(number)] = ["press", kind, name]
        if kind == "option":
            keys = (key for key in _SHORTCUTS if key != "h" or self._game.gives_hints)
            answers |= {key: ["shortcut", _SHORTCUTS[key]] for key in keys}
        while True:
            try:
                answer = input("> ").strip().rstrip(".").lower()
            except EOFError:
                write()
                return None
            if answer in ("q", "quit", "exit"):
                return None
            if answer in answers:
                return answers[answer]
            if kind == "option" and answer.startswith("w"):
                with suppress(Invalid):
                    return ["wait", to_milliseconds(answer.removeprefix("wait").removeprefix("w").strip())]
            write(self._game.translate(Words.PROMPT))
