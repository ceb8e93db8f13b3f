"""Plays a route in the whole game, including the sliced-out rules, and writes it as a playthrough."""

from collections.abc import Callable, Collection, Sequence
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
    """Rolls what the route says, and 0 for the sliced-out rules, which the route knows nothing of."""

    def __init__(self, route: Route, sliced_out: Collection[str]) -> None:
        super().__init__()
        self._script = iter([*route.opening.rolls, *(roll for step in route.moves for roll in step.rolls)])
        self._sliced_out = sliced_out
        self.rolls: list[int] = []

    def roll(self, store: Store, sides: int, owner: str = "", weights: Sequence[float] = ()) -> int:
        count_a_draw(store)
        self.rolls.append(0 if owner in self._sliced_out else next(self._script, 0))
        return self.rolls[-1]


class Replay:
    def __init__(self, sliced: SlicedGame, route: Route) -> None:
        self._sliced = sliced
        self.route = route
        self.inputs: list[Played] = []
        self.last_records: list[Record] = []
        """The trace of the last input, or of the timers that fired at the last instant."""
        self.last_timers: list[Timer] = []
        self.error: RunError | None = None
        dice = _RouteDice(route, sliced.sliced_out)
        self.world = world = World(sliced.whole_game, dice=dice)
        world.trace.watch(self.last_records.append)
        self._attempt(world.start if sliced.origin is None else lambda: world.restore(sliced.origin or {}))
        self.rolls = [0] * (DRAWS.get(world.store) or 0) if sliced.origin else []
        """The rolls for a playthrough, which counts them from the start of the game."""
        for action, _, _, pause in route.moves:
            if isinstance(action, int):
                world.advance(action - 1)
                pending = world.board.clock.pending()
                self.last_timers = [
                    timer for timer in pending if timer.left(world.now) == 1 and not timer.is_paused
                ]
                self._attempt(lambda: world.advance(1))
            else:
                world.advance(pause)
                self.inputs.append(Played(world.now, *action))
                self._attempt(partial(world.make, action.verb, *action.arguments))
        self.rolls += dice.rolls

    def steps(self, *, expecting: bool = True) -> str:
        """Returns the lines of a playthrough's `steps`."""
        world = World(self._sliced.whole_game, rolls=self.rolls)
        with suppress(RunError):
            if self._sliced.origin is not None:
                world.restore(self._sliced.origin)
        return transcribe(world, self.inputs, self.world.now, expecting=expecting)

    def summary(self) -> list[str]:
        """Describes each step in a few words."""
        return [
            f"wait {duration(action)}"
            if isinstance(action, int)
            else f"{action.verb} {(' on ' if action.verb == 'use' else ', ').join(action.arguments)}".rstrip()
            for action, *_ in self.route.moves
        ]

    def _attempt(self, action: Callable[[], object]) -> None:
        self.last_records.clear()
        try:
            action()
        except RunError as error:
            self.error = error
