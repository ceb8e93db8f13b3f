"""Carries a route over to the whole game, scenery and all, and writes it down."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from blackboard import Record, Store
from blackboard.clock import Timer
from fsm import RunError
from fsm.context import DRAWS, Dice, count_a_draw
from waypoints.core.records import Played
from waypoints.features.world import World
from waypoints.prover.model.slicing import SlicedGame
from waypoints.prover.play.simulator import Route
from waypoints.saves.recording import transcribe


def duration(milliseconds: int) -> str:
    return f"{milliseconds} ms" if milliseconds < 1000 else f"{milliseconds / 1000:.15g} s"


class _RouteDice(Dice):
    def __init__(self, route: Route, sliced_out: Collection[str]) -> None:
        super().__init__()
        self._script = iter([*route.opening.rolls, *(roll for move in route.moves for roll in move.rolls)])
        self._sliced_out = sliced_out
        self.rolls: list[int] = []

    def roll(self, store: Store, sides: int, owner: str = "") -> int:
        count_a_draw(store)
        self.rolls.append(0 if owner in self._sliced_out else next(self._script, 0))
        return self.rolls[-1]


class Replay:
    def __init__(self, subject: SlicedGame, route: Route) -> None:
        self._subject = subject
        self.route = route
        self.inputs: list[Played] = []
        self.last_records: list[Record] = []
        """Of the last input, or of the timers at the last instant."""
        self.last_timers: list[Timer] = []
        self.error: RunError | None = None
        dice = _RouteDice(route, subject.sliced_out)
        self.world = world = World(subject.whole_game, dice=dice)
        world.trace.watch(self.last_records.append)
        self._attempt(world.start if subject.origin is None else lambda: world.restore(subject.origin or {}))
        self.rolls = [0] * (DRAWS.get(world.store) or 0) if subject.origin else []
        """For a playthrough: they count from the start of the game."""
        for act, _, _, pause in route.moves:
            if isinstance(act, int):
                world.advance(act - 1)
                pending = world.board.clock.pending()
                self.last_timers = [timer for timer in pending if timer.due == world.now + 1]
                self._attempt(lambda: world.advance(1))
            else:
                world.advance(pause)
                self.inputs.append(Played(world.now, *act))
                self._attempt(partial(world.make, act.verb, *act.arguments))
        self.rolls += dice.rolls

    def steps(self, *, expecting: bool = True) -> str:
        """A playthrough's lines."""
        world = World(self._subject.whole_game, rolls=self.rolls)
        with suppress(RunError):
            if self._subject.origin is not None:
                world.restore(self._subject.origin)
        return transcribe(world, self.inputs, self.world.now, expecting=expecting)

    def summary(self) -> list[str]:
        """A few words for each step."""
        return [
            f"wait {duration(act)}"
            if isinstance(act, int)
            else f"{act.verb} {(' on ' if act.verb == 'use' else ', ').join(act.arguments)}"
            for act, *_ in self.route.moves
        ]

    def _attempt(self, act: Callable[[], object]) -> None:
        self.last_records.clear()
        try:
            act()
        except RunError as error:
            self.error = error
