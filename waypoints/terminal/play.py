"""The game as numbered options. Game time passes only while the player waits."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter

from blackboard import Record
from fsm import RunError
from waypoints.engine.records import Said, Stage
from waypoints.engine.world import World
from waypoints.terminal.output import write

# One "Wait" gives up after this many timers that change nothing for the player.
_MAX_TIMERS_PER_WAIT = 1000
# With nothing else to do the player waits unasked, but not for ever.
_MAX_WAITS_UNASKED = 50

Option = tuple[str, Callable[[], object]]


class TextGame:
    def __init__(self, world: World) -> None:
        self._world = world
        self._game = world.game
        self._lines_written = 0
        self._waits_unasked = 0
        world.trace.watch(self._narrate)

    def play(self) -> None:
        """Until the game ends, the player quits or the input runs out."""
        write(self._game.title, bold=True)
        write("Type a number and Enter, or q to quit.")
        self._world.start()
        while not (ending := self._world.ending):
            options = self._options()
            can_wait = self._world.board.clock.next() is not None
            if not options and not can_wait:
                write("\nThere is nothing more that you can do.")
                return
            self._waits_unasked = 0 if options else self._waits_unasked + 1
            act = (
                self._wait
                if 0 < self._waits_unasked <= _MAX_WAITS_UNASKED
                else self._ask(options + [("Wait", self._wait)] * can_wait)
            )
            if act is None:
                return
            try:
                act()
            except RunError as error:
                write(f"The game failed, and that step was undone. {error}", "red")
        write(f"\n{ending.text}", bold=True)
        write("The end. You win." if ending.win else "The end. You lose.", "green" if ending.win else "red")

    def _options(self) -> list[Option]:
        world, game = self._world, self._game
        # By label: the order of enabling could give a puzzle away.
        things = sorted(((name, game.objects[name].label) for name in world.interactables), key=itemgetter(1))
        return [
            *((text, partial(world.choose, text)) for text in world.choices),
            *((f"Go to {game.waypoints[name].label}", partial(world.go, name)) for name in world.shown),
            *((f"Try {label}", partial(world.click, name)) for name, label in things),
            *(
                (f"Use {game.items[item].label} on {label}", partial(world.use, item, name))
                for item in world.items
                for name, label in things
            ),
            *(
                (
                    f"Combine {' and '.join(game.items[part].label for part in parts)}",
                    partial(world.combine, *parts),
                )
                for parts in world.inventory.combinations()
            ),
        ]

    def _ask(self, options: list[Option]) -> Callable[[], object] | None:
        write()
        if items := self._world.items:
            write(f"You carry: {', '.join(self._game.items[item].label for item in items)}")
        numbered = {str(number): option for number, option in enumerate(options, 1)}
        for number, (label, _) in numbered.items():
            write(f"{number:>3}. {label}", "cyan")
        while True:
            try:
                answer = input("> ").strip().rstrip(".").lower()
            except EOFError:
                write()
                return None
            if answer in ("q", "quit", "exit"):
                return None
            if answer in numbered:
                return numbered[answer][1]
            write(f"Type a number from 1 to {len(options)}, or q to quit.")

    def _wait(self) -> None:
        """Until something happens that the player would notice."""
        before = self._noticeable()
        for _ in range(_MAX_TIMERS_PER_WAIT):
            if not (timer := self._world.board.clock.next()) or self._noticeable() != before:
                break
            self._world.advance(timer.due - self._world.now)
        if self._noticeable() == before:
            write("Time passes.")
            self._waits_unasked = _MAX_WAITS_UNASKED

    def _noticeable(self) -> object:
        return (
            self._lines_written,
            self._world.ending,
            self._world.items,
            [label for label, _ in self._options()],
        )

    def _narrate(self, record: Record) -> None:
        if isinstance(record, Said):
            write(f"{record.who}: {record.text}" if record.who else record.text)
        elif isinstance(record, Stage) and record.stage == "continue":
            write(f"\n== {self._game.waypoints[record.destination].label} ==", bold=True)
        else:
            return
        self._lines_written += 1
