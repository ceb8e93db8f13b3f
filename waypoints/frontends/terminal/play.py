"""The game as numbered options. Game time passes only while the player waits."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from operator import itemgetter
from typing import TYPE_CHECKING

from blackboard import Record
from fsm import RunError
from fsm.expressions.interpolation import Phrase
from fsm.source.problems import Invalid
from fsm.source.scalars import to_milliseconds
from waypoints.core.interface_text import Words
from waypoints.engine.feedback import is_answered
from waypoints.engine.records import Read, Said, Stage
from waypoints.engine.world import World
from waypoints.frontends.terminal.output import write
from waypoints.saves.autosave import Autosaver
from waypoints.saves.folder import QUICK, CannotLoad, SaveEntry, SaveFolder

if TYPE_CHECKING:
    from waypoints.prover.hints import Hints

# One "Wait" gives up after this many timers that change nothing for the player, or this long.
_MAX_TIMERS_PER_WAIT, _MAX_MILLISECONDS_PER_WAIT = 1000, 600_000
# With nothing else to do the player waits unasked, but not for ever.
_MAX_WAITS_UNASKED = 50
_MAX_MILLISECONDS_ASKED_FOR = 24 * 3_600_000
_SAVES_A_PAGE = 20

Option = tuple[str, Callable[[], object]]


class TextGame:
    def __init__(self, new_world: Callable[[], World], slots: SaveFolder) -> None:
        self._new_world = new_world
        self._slots = slots
        self._game = slots.game
        self._hints: Hints | None = None
        self._lines_written = 0
        self._waits_unasked = 0

    def play(self) -> None:
        """Until the game ends, the player quits or the input runs out."""
        write(self._game.title, bold=True)
        write(self._game.translate(Words.PROMPT))
        if self._game.gives_hints:
            write(self._game.translate(Words.CAN_HINT))
        write(self._game.translate(Words.CAN_WAIT))
        self._enter()
        for latest in self._slots.entries()[:1]:
            write(self._game.translate(Words.CAN_CONTINUE, save=self._keeper.describe(latest)), "yellow")
        self._keeper.start()
        try:
            self._play()
        finally:
            self._save()

    def _save(self) -> None:
        """An opening cutscene is not saved until the player acts, or it would become the game to continue."""
        if self._has_acted:
            self._keeper.flush(at_once=True)

    def _quick_save(self) -> None:
        self._has_acted = True
        self._keeper.ask(QUICK)

    def _enter(self) -> None:
        self._world = self._new_world()
        self._hinted_time = 0
        self._has_acted = False
        self._world.trace.watch(self._narrate)
        self._keeper = Autosaver(
            self._world, self._slots, lambda text, failed: write(text, "red" if failed else "green")
        )

    def _play(self) -> None:
        while not (ending := self._world.ending):
            options = self._options()
            can_wait = self._world.board.clock.next() is not None
            if not options and not can_wait:
                write(f"\n{self._game.translate(Words.STUCK)}")
                return
            self._waits_unasked = 0 if options else self._waits_unasked + 1
            act = (
                self._wait
                if 0 < self._waits_unasked <= _MAX_WAITS_UNASKED
                else self._ask(options + [(self._game.translate(Words.WAIT), self._wait)] * can_wait)
            )
            if act is None:
                return
            try:
                act()
            except RunError as error:
                write(f"The game failed, and that step was undone. {error}", "red")
            self._save()
        write(f"\n{ending.text}", bold=True)
        write(self._game.translate(Words.WON if ending.win else Words.LOST), "green" if ending.win else "red")

    def _options(self) -> list[Option]:
        world, game = self._world, self._game
        say = game.translate
        # By label: the order of enabling could give a puzzle away.
        things = sorted(((name, self._describe(name)) for name in world.interactables), key=itemgetter(1))
        held = [(name, game.items[name]) for name in world.items]
        return [
            *((say(text), partial(world.choose, text)) for text in world.choices),
            *(
                (say(Words.GO, place=game.waypoints[name].label), partial(world.go, name))
                for name in world.shown
            ),
            *((say(Words.TRY, thing=label), partial(world.click, name)) for name, label in things),
            *(
                (say(Words.USE, item=item.label, thing=label), partial(self._use, item_name, name))
                for item_name, item in held
                for name, label in things
            ),
            *(
                (say(Words.EXAMINE, item=item.label), partial(self._examine, item.text))
                for _, item in held
                if item.text
            ),
            *(
                (
                    say(Words.COMBINE, items=" + ".join(game.items[part].label for part in parts)),
                    partial(world.combine, *parts),
                )
                for parts in world.inventory.combinations()
            ),
        ]

    def _describe(self, name: str) -> str:
        """Its label, and whatever is written on it or on its parts."""
        thing = self._world.objects[name]
        label, written = thing.definition.label, (part.text for part in thing.with_parts() if part.is_visible)
        return " ".join(
            [label, *(f"[{' '.join(text.split())}]" for text in written if text and text not in label)]
        )

    def _use(self, item: str, on: str) -> None:
        if not is_answered(self._world, partial(self._world.use, item, on)):
            write(self._game.translate(Words.NOTHING_HAPPENS))

    def _examine(self, text: Phrase) -> None:
        write(text(self._world.context))

    def _ask(self, options: list[Option]) -> Callable[[], object] | None:
        write()
        for line in self._world.hud:
            write(line, "yellow")
        if labels := [self._game.items[item].label for item in self._world.items]:
            write(self._game.translate(Words.CARRYING, items=", ".join(labels)))
        hints = {"h": self._hint} if self._game.gives_hints else {}
        act = self._pick(options, True, s=self._quick_save, l=self._offer_saves, c=self._continue, **hints)
        self._has_acted |= any(act is option for _, option in options)
        return act

    def _hint(self) -> None:
        from waypoints.prover import Budget, hints  # Late, so that the other commands start sooner.

        self._hints = self._hints or hints.Hints(self._game, pace=0)
        found = self._hints.ask(self._world.snapshot(), Budget(hints.SECONDS_FOR_A_HINT))
        write(found.text, "yellow")
        self._hinted_time = self._world.now + found.wait

    def _pick(
        self, options: list[Option], can_wait: bool = False, **letters: Callable[[], object]
    ) -> Callable[[], object] | None:
        answers = {str(number): act for number, (_, act) in enumerate(options, 1)} | letters
        for number, (label, _) in enumerate(options, 1):
            write(f"{number:>3}. {label}", "cyan")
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
            if can_wait and answer.startswith("w"):
                with suppress(Invalid):
                    return partial(
                        self._wait_for, to_milliseconds(answer.removeprefix("wait").removeprefix("w").strip())
                    )
            write(self._game.translate(Words.PROMPT))

    def _continue(self) -> None:
        if entries := self._slots.entries():
            self._load(entries[0].slot)
        else:
            write(self._game.translate(Words.NO_SAVES))

    def _offer_saves(self, entries: list[SaveEntry] | None = None) -> None:
        entries = entries or self._slots.entries()
        options: list[Option] = [(self._keeper.describe(it), partial(self._load, it.slot)) for it in entries]
        if later := entries[_SAVES_A_PAGE:]:
            options[_SAVES_A_PAGE:] = [(self._game.translate(Words.MORE), partial(self._offer_saves, later))]
        if not options:
            write(self._game.translate(Words.NO_SAVES))
        elif act := self._pick([*options, (self._game.translate(Words.BACK), lambda: None)]):
            act()

    def _load(self, slot: str) -> None:
        try:
            save = self._slots.read(slot)
        except CannotLoad as error:
            write(error, "red")
            if error.earlier:
                self._offer_saves([error.earlier])
            return
        self._enter()
        self._keeper.resume(save)
        write(f"\n== {self._game.waypoints[self._world.here or self._game.start].label} ==", bold=True)

    def _wait(self) -> None:
        """For as long as a hint has just said, or else until something that the player would notice."""
        if self._hinted_time > self._world.now:
            self._wait_for(self._hinted_time - self._world.now)
            return
        before, until = self._noticeable(), self._world.now + _MAX_MILLISECONDS_PER_WAIT
        for _ in range(_MAX_TIMERS_PER_WAIT):
            timer = self._world.board.clock.next()
            if not timer or self._world.now >= until or self._noticeable() != before:
                break
            self._world.advance(timer.due - self._world.now)
        if self._noticeable() == before:
            write(self._game.translate(Words.TIME_PASSES))
            self._waits_unasked = _MAX_WAITS_UNASKED

    def _wait_for(self, milliseconds: int) -> None:
        self._has_acted = True
        self._world.advance(min(milliseconds, _MAX_MILLISECONDS_ASKED_FOR))
        write(self._game.translate(Words.TIME_PASSES))

    def _noticeable(self) -> object:
        world, labels = self._world, [label for label, _ in self._options()]
        # A live line may be a countdown, which matters only to a player who can act.
        return self._lines_written, world.ending, world.items, labels, labels and world.hud

    def _narrate(self, record: Record) -> None:
        if isinstance(record, Said):
            write(f"{record.who}: {record.text}" if record.who else record.text)
        elif isinstance(record, Read):
            write("\n".join(f"  | {line}" for line in f"{record.title}\n{record.text}".strip().splitlines()))
        elif isinstance(record, Stage) and record.stage == "continue":
            write(f"\n== {self._game.waypoints[record.destination].label} ==", bold=True)
        else:
            return
        self._lines_written += 1
