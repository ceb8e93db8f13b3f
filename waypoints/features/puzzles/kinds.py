"""The kinds of puzzle. Each one's docstring is shown to designers in the reference."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar

from blackboard import Access, Slot
from fsm import Invalid, Label, Many, Prose, Scope, Text, Type, to_text
from fsm.expressions.interpolation import compile_label
from fsm.scope import compiled
from fsm.source.problems import suggest
from fsm.types import INT
from waypoints.features.journal.loading import ClueName
from waypoints.features.objects.game_object import GameObject
from waypoints.features.objects.kinds import Kind, Property, takes_input

MAX_ENTRY, MAX_WHEELS, MAX_SYMBOLS = 100, 8, 100
DIGITS = tuple(map(Text, "0123456789"))
ENTERED = Slot[str]("entered", str, ("object",), cosmetic=True, reset="object")
"""What a lock's display shows: the code that opened it, or where its wheels were last tried."""


def plain(typed: str) -> str:
    """Text without what a player cannot be expected to get right: case, spaces and the forms of digits."""
    letters = unicodedata.normalize("NFKC", typed).casefold()
    letters = letters.replace("i\u0307", "i").replace("\u0131", "i")  # Turkish has two letters i.
    seen = (letter for letter in letters if not letter.isspace() and unicodedata.category(letter) != "Cf")
    return "".join(str(unicodedata.decimal(letter, letter)) for letter in seen)


class Puzzle(Kind):
    outputs: ClassVar[Mapping[str, Type | None]] = {"solved": None, "failed": None}
    verb: ClassVar[str] = "enter"

    solved: Property[bool] = False
    code: Many[Prose]
    clues: Many[ClueName] = ()
    """The clues that tell the player the code."""
    question: Annotated[Label, compiled(lambda node, scope: compile_label(to_text(node), scope, "text"))] = (
        Label()
    )
    """Text to show on its panel."""

    _symbols: tuple[str, ...] = ()
    _shown: tuple[str, ...] = ()
    _right: str = ""

    @property
    def symbols(self) -> tuple[str, ...]:
        """The puzzle's keys or marks, as they are written."""
        return self._symbols

    @property
    def shown_symbols(self) -> tuple[str, ...]:
        """The keys or marks in the player's language."""
        return self._shown

    @property
    def right(self) -> str:
        """The right entry in its usual spelling, or "" for a dial that has no code."""
        return self._right

    def entries(self) -> Sequence[str]:
        """Enough entries to cover every effect that an entry can have."""
        raise NotImplementedError

    def spelling(self, typed: str) -> str | None:
        """The usual spelling of an entry, or None if it cannot be put in."""
        raise NotImplementedError

    def what_it_takes(self) -> str:
        """Describes the entries that can be put in, for an error message."""
        raise NotImplementedError

    @takes_input
    def reset(self, thing: GameObject) -> None:
        thing["solved"] = False
        _display(thing, "")

    def take(self, thing: GameObject, entry: str) -> None:
        if entry == self.right:
            thing["solved"] = True
        _display(thing, entry if entry == self.right else "")
        thing.announce("solved" if entry == self.right else "failed")

    def why_no_click(self, thing: GameObject) -> str:
        return "" if thing["solved"] else f"until it is solved, it takes '{self.verb}' and no clicks"

    def _use_symbols(self, symbols: Sequence[Text], key: str, scope: Scope) -> None:
        if not 2 <= len(symbols) <= MAX_SYMBOLS:
            raise Invalid(f"It needs from 2 to {MAX_SYMBOLS} '{key}'.", self.written_at)
        if len({plain(symbol) for symbol in symbols} - {""}) < len(symbols):
            raise Invalid(f"Its '{key}' must all differ, whatever their case and spaces.", symbols[0].place)
        self._symbols = tuple(map(str, symbols))
        words = (scope.wording(it, "label") if len(it) > 1 and not it.isdecimal() else it for it in symbols)
        self._shown = tuple(map(str, words))

    def _symbol(self, typed: str) -> str | None:
        known = zip((*self._symbols, *self._shown), self._symbols * 2, strict=True)
        return next((symbol for name, symbol in known if plain(name) == plain(typed)), None)


def _display(thing: GameObject, entry: str) -> None:
    store = thing.world.store
    store.call_as(Access.COSMETIC, lambda: ENTERED.set(store, thing.name, to=entry or None))


def _one_by_one(written: Sequence[Text]) -> Sequence[Text]:
    """`ABC` stands for `[A, B, C]`."""
    if len(written) != 1:
        return written
    if ", " in written[0] and not written[0].quoted:
        raise Invalid(f"A list is written in brackets: [{written[0]}]", written[0].place)
    return [
        Text(letter, written[0].place)
        for letter in unicodedata.normalize("NFC", written[0])
        if not letter.isspace()
    ]


class SymbolLock(Puzzle):
    """A lock whose code is a row of symbols."""

    @property
    def separator(self) -> str:
        return "" if all(len(plain(symbol)) == 1 for symbol in self._symbols) else ", "

    def split(self, entry: str) -> list[str]:
        """Splits an entry into symbols.

        Longer symbols are divided by commas, or by spaces if none has one.
        """
        if not self.separator:
            return list(plain(entry))
        has_spaces = any(" " in symbol for symbol in (*self._symbols, *self._shown))
        return [part.strip() for part in entry.split(",")] if has_spaces else entry.replace(",", " ").split()

    def entries(self) -> Sequence[str]:
        first, *rest = self.symbols_in(self.right)
        other = next(symbol for symbol in self._symbols if symbol != first)
        return self.right, self.separator.join([other, *rest])

    def symbols_in(self, entry: str) -> list[str]:
        return [symbol for part in self.split(entry) if (symbol := self._symbol(part))]

    def spelling(self, typed: str) -> str | None:
        symbols = self.symbols_in(typed[: MAX_ENTRY * MAX_ENTRY])
        is_possible = len(symbols) == len(self.split(typed)) and self.takes_length(len(symbols))
        return self.separator.join(symbols) if is_possible else None

    @property
    def length(self) -> int:
        return len(self.symbols_in(self.right))

    def takes_length(self, length: int) -> bool:
        return 0 < length <= self.length

    def what_it_takes(self) -> str:
        return f"{self.length} of {', '.join(self._symbols)}"

    def _use_code(self, key: str, most: int) -> None:
        if any("," in symbol for symbol in self._symbols) and self.separator:
            raise Invalid(f"None of its '{key}' can have a comma in it.", self.written_at)
        place = self.code[0].place if self.code else self.written_at
        parts = self.split(self.code[0]) if len(self.code) == 1 else list(map(str, self.code))
        if not 0 < len(parts) <= most:
            raise Invalid(f"This 'code' needs from 1 to {most} symbols.", place)
        if unknown := [part for part in parts if not self._symbol(part)]:
            raise Invalid(f"'{unknown[0]}' is not among its '{key}': {', '.join(self._symbols)}.", place)
        self._right = self.separator.join(filter(None, map(self._symbol, parts)))


class Keypad(SymbolLock):
    """A lock with keys and a display. Once it is `solved`, it can be clicked like any other object."""

    noun = "an object with 'kind: keypad'"

    keys: Many[Prose] = ()
    """What is on its keys, as in `ABCD` or `[Sun, Moon]`. The default is the digits."""

    def after_reading(self, scope: Scope) -> None:
        self._use_symbols(_one_by_one(self.keys) or (*DIGITS[1:], DIGITS[0]), "keys", scope)
        self._use_code("keys", 20)


class Combination(SymbolLock):
    """A lock with a row of wheels, one for each symbol of its `code`."""

    noun = "an object with 'kind: combination'"

    marks: Many[Prose] = ()
    """The marks on each wheel, as in `ABCD` or `[Sun, Moon]`. The default is the digits."""

    def after_reading(self, scope: Scope) -> None:
        self._use_symbols(_one_by_one(self.marks) or DIGITS, "marks", scope)
        self._use_code("marks", MAX_WHEELS)

    def takes_length(self, length: int) -> bool:
        return length == self.length

    def take(self, thing: GameObject, entry: str) -> None:
        super().take(thing, entry)
        _display(thing, entry)

    def setting(self, thing: GameObject) -> list[int]:
        """Where each wheel stands. At first they are all at one mark, which is never the code."""
        right = self.symbols_in(self.right)
        start = self._symbols[set(right) == {self._symbols[0]}]
        entry = self.spelling(ENTERED.get(thing.world.store, thing.name) or "")
        return [self._symbols.index(it) for it in (self.symbols_in(entry) if entry else [start] * len(right))]


class Password(Puzzle):
    """A lock whose answer is typed. Capitals and spaces are ignored. `code` may list several answers."""

    noun = "an object with 'kind: password'"

    keys: Many[Prose] = ()
    """The rows of the keyboard on screen. The default is the keyboard of the player's language."""

    _accepted: frozenset[str] = frozenset()
    _translated: str = ""

    @property
    def translated(self) -> str:
        """The first right answer, in the player's language."""
        return self._translated

    def after_reading(self, scope: Scope) -> None:
        translations = [scope.wording(answer, "answer") for answer in self.code]
        for answer in (*self.code, *translations) or [Text("", self.written_at)]:
            if not plain(answer) or len(answer) > MAX_ENTRY:
                raise Invalid(f"An answer needs from 1 to {MAX_ENTRY} characters.", answer.place)
        if "," in (first := self.code[0]) and not first.quoted:
            advice = f"For several, write [{first}]. For one with a comma in it, put it in quotes."
            scope.problems.warn(first.place, f"This is one answer. {advice}")
        self._accepted = frozenset(map(plain, (*self.code, *translations)))
        self._right, self._translated = str(self.code[0]), str(translations[0])

    def entries(self) -> Sequence[str]:
        wrong = (word for count in range(MAX_ENTRY) if (word := "wrong" + "!" * count) not in self._accepted)
        return self.right, next(wrong)

    def spelling(self, typed: str) -> str | None:
        if not plain(typed) or len(typed) > MAX_ENTRY:
            return None
        return self.right if plain(typed) in self._accepted else typed

    def what_it_takes(self) -> str:
        return f"from 1 to {MAX_ENTRY} characters"


class Dial(Puzzle):
    """A knob that turns to one of its `marks`. `value` says which, counting from 0.

    It needs no `code`. If it has one, turning to that mark solves it, and it then turns no more.
    """

    noun = "an object with 'kind: dial'"
    outputs = {"turned": INT}
    verb = "turn"

    value: Property[int] = 0
    code: Many[Prose] = ()
    marks: Many[Prose] = ()
    """A list of marks, or how many marks to number from 0. The default is 10."""

    def after_reading(self, scope: Scope) -> None:
        marks = self.marks or DIGITS
        if len(marks) == 1 and marks[0].isdecimal():
            count = min(int(marks[0][:9]), MAX_SYMBOLS + 1)
            marks = tuple(Text(str(number), marks[0].place) for number in range(count))
        elif len(marks) == 1 and "," in marks[0]:
            raise Invalid(f"A list is written in brackets: [{marks[0]}]", marks[0].place)
        self._use_symbols(marks, "marks", scope)
        if not 0 <= self.value < len(marks):
            raise Invalid(f"This dial's 'value' must be from 0 to {len(marks) - 1}.", self.written_at)
        if len(self.code) > 1:
            raise Invalid(
                "A dial's 'code' is one mark. For several, use a 'combination'.", self.code[0].place
            )
        if self.code and not self._symbol(code := self.code[0]):
            raise Invalid(f"This dial has no mark '{code}'.{suggest(code, self._symbols)}", code.place)
        self._right = (self.code and self._symbol(self.code[0])) or ""
        if self.clues and not self.right:
            raise Invalid("A dial with 'clues' needs a 'code'.", self.written_at)

    def entries(self) -> Sequence[str]:
        return self._symbols

    def spelling(self, typed: str) -> str | None:
        return self._symbol(typed)

    def what_it_takes(self) -> str:
        return f"one of {', '.join(self._symbols)}"

    def bounds(self, property: str) -> tuple[float | None, float | None]:
        return (0, len(self._symbols) - 1) if property == "value" else (None, None)

    def take(self, thing: GameObject, entry: str) -> None:
        if thing.change("value", value := self._symbols.index(entry)):
            thing.announce("turned", value=value)
        if self.right:
            super().take(thing, entry)

    def setting(self, thing: GameObject) -> list[int]:
        """The mark that the dial is at.

        It is clamped, since a save may be from when the dial had more marks.
        """
        return [min(max(thing["value"], 0), len(self._symbols) - 1)]


KINDS: dict[str, type[Kind]] = {kind.__name__.lower(): kind for kind in (Keypad, Combination, Password, Dial)}
