"""Runs a puzzle's panel: it keeps what is half typed or half turned, and makes the input on confirmation.

Nothing reaches the game before the player confirms. So stepping a dial to a mark, dragging it there and a
playthrough's single step all have the same effect.
"""

import unicodedata
from collections.abc import Sequence
from functools import partial

from waypoints.core.interface_text import Words
from waypoints.features.objects.game_object import GameObject
from waypoints.features.puzzles.kinds import (
    ENTERED,
    MAX_ENTRY,
    Combination,
    Dial,
    Keypad,
    Password,
    Puzzle,
    plain,
)
from waypoints.features.world import World
from waypoints.presenter.keyboards import keyboard_rows, keypad_rows
from waypoints.presenter.menus import Menus, Option, Overlay, Page
from waypoints.presenter.messages import Channels, Message, PuzzlePanel

_LEFT_TO_RIGHT = "\u200e"


def can_be_worked(thing: GameObject) -> bool:
    return isinstance(thing.kind, Puzzle) and not thing["solved"]


def open_puzzle(world: World, name: str, menus: Menus) -> None:
    thing = world.objects[name]
    panel = _Wheels if isinstance(thing.kind, Combination | Dial) else _Keys
    menus.close_up = panel(world, thing, menus)


def display_text(part: GameObject) -> str | None:
    """What a puzzle's part called `display` shows in the scene. None for any other object."""
    if not (
        (lock := part.owner)
        and isinstance(puzzle := lock.kind, Puzzle)
        and part.name == f"{lock.name}_display"
    ):
        return None
    if isinstance(puzzle, Combination | Dial):
        # The wheels stand from left to right, whichever way their marks are read.
        marks = (puzzle.shown_symbols[mark] for mark in puzzle.setting(lock))
        return "  ".join(mark if mark.isascii() else _LEFT_TO_RIGHT + mark for mark in marks)
    if not ENTERED.get(lock.world.store, lock.name):
        return "_"
    if isinstance(puzzle, Keypad):
        shown = dict(zip(puzzle.symbols, puzzle.shown_symbols, strict=True))
        return " ".join(shown[symbol] for symbol in puzzle.symbols_in(puzzle.right))
    return puzzle.translated if isinstance(puzzle, Password) else ""


def knob_channels(part: GameObject) -> Channels:
    """Turns a dial's part called `knob`."""
    if (dial := part.owner) and isinstance(dial.kind, Dial) and part.name == f"{dial.name}_knob":
        return {"turn": (0, 0, 360 * dial.kind.setting(dial)[0] / len(dial.kind.symbols))}
    return {}


class _Panel(Overlay):
    def __init__(self, world: World, thing: GameObject, menus: Menus) -> None:
        assert isinstance(thing.kind, Puzzle)
        self._world = world
        self._thing = thing
        self._puzzle = thing.kind
        self._menus = menus
        self._say = world.game.translate
        self._opened_at = world.here
        self._complaint = ""
        self._start_afresh()

    def page(self) -> Page | None:
        world, thing, puzzle = self._world, self._thing, self._puzzle
        if world.here != self._opened_at or world.why_not(puzzle.verb, thing.name, puzzle.entries()[0]):
            return None
        panel, keys = self._describe()
        words = Words.SET if isinstance(puzzle, Dial) else Words.ENTER
        usual = Words.WHICH_MARK if isinstance(puzzle, Dial) else Words.WHICH_CODE
        return Page(
            thing.definition.label(thing.context),
            "\n".join(filter(None, [puzzle.question(thing.context) or self._say(usual), self._complaint])),
            [
                self._menus.button("enter", words, lambda: self._try(self._entry())),
                self._menus.close_button(),
            ],
            extras={"puzzle": panel},
            other_buttons=keys,
            is_wary=True,
        )

    def receive(self, message: Message) -> None:
        match message:
            case ["enter", text]:
                self._try(text)
            case ["type", text]:
                self._complaint = ""
                self._type(text)

    def _try(self, typed: str) -> None:
        puzzle = self._puzzle
        if (entry := puzzle.spelling(typed)) is None:
            self._complaint = self._say(Words.IMPOSSIBLE) if typed.strip() else ""
            return
        self._world.make(puzzle.verb, self._thing.name, entry)
        self._start_afresh()
        if entry == puzzle.right or not puzzle.right:
            self._menus.close_up = None
        else:
            self._complaint = self._say(Words.WRONG)

    def _start_afresh(self) -> None:
        raise NotImplementedError

    def _entry(self) -> str:
        raise NotImplementedError

    def _type(self, text: str) -> None:
        raise NotImplementedError

    def _describe(self) -> tuple[PuzzlePanel, list[Option]]:
        raise NotImplementedError


class _Keys(_Panel):
    """The panel of a keypad or a password."""

    def _start_afresh(self) -> None:
        self._typed: list[str] = []

    def _entry(self) -> str:
        return (self._puzzle.separator if isinstance(self._puzzle, Keypad) else "").join(self._typed)

    def _type(self, text: str) -> None:
        if isinstance(puzzle := self._puzzle, Keypad):
            for symbol in puzzle.symbols_in(text):
                if puzzle.takes_length(len(self._typed) + 1):
                    self._typed.append(puzzle.shown_symbols[puzzle.symbols.index(symbol)])
        else:
            self._typed = [
                *self._typed,
                *(letter for letter in text if unicodedata.category(letter)[0] != "C"),
            ][:MAX_ENTRY]

    def _erase(self) -> None:
        self._typed, self._complaint = self._typed[:-1], ""

    def _describe(self) -> tuple[PuzzlePanel, list[Option]]:
        is_keypad = isinstance(self._puzzle, Keypad)
        rows = [[self._key(letter, letter) for letter in row] for row in self._rows()]
        if not is_keypad:
            rows.append([self._key(" ", self._say(Words.SPACE))])
        erase = self._menus.button("erase", Words.ERASE, self._erase)
        if len(rows[-1]) < len(rows[0]):
            rows[-1].append(erase)
        else:
            rows.append([erase])
        blanks = self._puzzle.length - len(self._typed) if isinstance(self._puzzle, Keypad) else 0
        panel = PuzzlePanel(
            kind="keypad" if is_keypad else "password",
            entry=(" " if is_keypad else "").join([*self._typed, *"_" * blanks]),
            keys=[[(name, label) for name, label, _ in row] for row in rows],
            marks=(),
            wheels=(),
        )
        return panel, [key for row in rows for key in row]

    def _key(self, text: str, label: str) -> Option:
        return Option(f"key {text}", label, partial(self.receive, ["type", text]))

    def _rows(self) -> list[Sequence[str]]:
        if not isinstance(puzzle := self._puzzle, Password):
            return keypad_rows(puzzle.shown_symbols)
        rows = " ".join(puzzle.keys).split() or self._say(Words.KEYBOARD).split()
        return keyboard_rows(rows, puzzle.translated)


class _Wheels(_Panel):
    """The panel of a combination or a dial."""

    def _start_afresh(self) -> None:
        assert isinstance(self._puzzle, Combination | Dial)
        self._wheels = self._puzzle.setting(self._thing)
        self._typed = ""
        self._typed_wheel = -1

    def receive(self, message: Message) -> None:
        match message:
            case ["turn", int(wheel), int(mark)] if 0 <= wheel < len(self._wheels):
                self._wheels[wheel], self._complaint = mark % len(self._puzzle.symbols), ""
            case _:
                super().receive(message)

    def _entry(self) -> str:
        separator = self._puzzle.separator if isinstance(self._puzzle, Combination) else ""
        return separator.join(self._puzzle.symbols[mark] for mark in self._wheels)

    def _type(self, text: str) -> None:
        """Typing the start of a mark turns a wheel to that mark.

        A letter that does not continue any mark moves on to the next wheel.
        """
        marks = [plain(mark) for mark in self._puzzle.shown_symbols]
        for letter in plain(text):
            for start in filter(None, (self._typed and self._typed + letter, letter)):
                if found := [at for at, mark in enumerate(marks) if mark.startswith(start)]:
                    self._typed_wheel = (self._typed_wheel + (start == letter)) % len(self._wheels)
                    self._wheels[self._typed_wheel], self._typed = (
                        min(found, key=lambda at: len(marks[at])),
                        start,
                    )
                    break

    def _describe(self) -> tuple[PuzzlePanel, list[Option]]:
        marks, is_dial = self._puzzle.shown_symbols, isinstance(self._puzzle, Dial)
        turns = {f"mark {mark}": (0, mark) for mark in range(len(marks) * is_dial)}
        for wheel, mark in enumerate(self._wheels):
            turns |= {f"up {wheel}": (wheel, mark + 1), f"down {wheel}": (wheel, mark - 1)}
        panel = PuzzlePanel(
            kind="dial" if is_dial else "combination",
            entry=" ".join(marks[mark] for mark in self._wheels),
            keys=(),
            marks=marks,
            wheels=list(self._wheels),
        )
        return panel, [Option(name, "", partial(self.receive, ["turn", *to])) for name, to in turns.items()]
