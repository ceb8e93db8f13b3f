"""Runs the sliced game in a real world that can be rewound, and whose dice follow a script.

Its clock also records which of the model's slots each timer is in, so that its state can be looked up in the
model.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from blackboard import Blackboard, Event, Store
from blackboard.clock import Clock, Timer
from fsm import RunError
from fsm.context import Dice, count_a_draw
from waypoints.core.inputs import Input, Refused
from waypoints.features.world import World
from waypoints.prover.budget import Budget
from waypoints.prover.model.slicing import SlicedGame
from waypoints.prover.model.snapshots import Differences, DifferenceStore, Snapshot
from waypoints.prover.model.timers import LABEL, MANY, ONE, OWN, Timers, TimerSite, TimerSlot

Rolls = tuple[int, ...]

_FIRINGS_IN_A_WAIT = 100_000
_LAST_INPUT = f"{LABEL}:last input"


class RouteStep(NamedTuple):
    action: Input | int
    """An input, or milliseconds to wait."""
    rolls: Rolls = ()
    at: str = ""
    pause: int = 0
    """The milliseconds that passed before an input, only to keep to the pace."""


class Opening(NamedTuple):
    """One way for the game to start: the rolls that it made, and the state or the error that followed."""

    rolls: Rolls
    state: Differences
    error: RunError | None = None


class Route(NamedTuple):
    opening: Opening
    moves: Sequence[RouteStep] = ()


class ScriptedDice(Dice):
    """Rolls what its script says, and 0 after that."""

    def __init__(self) -> None:
        super().__init__()
        self.load(())

    def load(self, script: Rolls) -> None:
        self._script = iter(script)
        self.rolled: list[int] = []
        self._sides: list[int] = []

    def roll(self, store: Store, sides: int, owner: str = "", weights: Sequence[float] = ()) -> int:
        count_a_draw(store)
        self._sides.append(sides)
        self.rolled.append(min(next(self._script, 0), sides - 1))
        return self.rolled[-1]

    def next_script(self) -> Rolls | None:
        """Returns the next script to roll, so that every way for the dice to fall comes up once."""
        last = max((at for at, roll in enumerate(self.rolled) if roll + 1 < self._sides[at]), default=None)
        return None if last is None else (*self.rolled[:last], self.rolled[last] + 1)


class TooLong(Refused):
    """A wait would fire too many timers to be worth playing."""


class _SlottedClock(Clock):
    def __init__(self, store: Store, timers: Timers, budget: Budget) -> None:
        super().__init__(store)
        self._timers = timers
        self._budget = budget
        self.firings_left = _FIRINGS_IN_A_WAIT

    def next(self) -> Timer | None:
        """The engine asks this between timers, so a long wait can be cut short here."""
        self._budget.check()
        self.firings_left -= 1
        if self.firings_left == 0:
            raise TooLong
        return super().next()

    def set(self, delay: int, event: Event, name: str = "") -> Timer:
        return self.set_at(self._timers.site(name, delay, event, self._store), delay)

    def set_at(self, site: TimerSite, left: int) -> Timer:
        """Starts a run of the site that has this much time left."""
        slot, overflow = self._timers.slot_for(site, self._run_in)
        if overflow and (displaced := self._run_in(slot)):
            self._store.set(f"{LABEL}{displaced.name}", overflow.pending)
        timer = super().set(left, site.event, site.name)
        self._store.set(f"{LABEL}{timer.name}", slot.pending)
        return timer

    def cancel(self, name: str) -> None:
        super().cancel(name)
        self._store.set(f"{LABEL}{name}", None)

    def pause(self, name: str) -> None:
        super().pause(name)
        self._timers.pausable.update(slot.site for slot, timer in self.in_slots() if timer.is_paused)

    def _run_in(self, slot: TimerSlot) -> Timer | None:
        return next((timer for found, timer in self.in_slots() if found is slot), None)

    def in_slots(self) -> list[tuple[TimerSlot, Timer]]:
        slots = self._timers.by_key
        return [(slots[self._store.get(f"{LABEL}{timer.name}")], timer) for timer in self.pending()]


class _SimulatedBoard(Blackboard):
    store: DifferenceStore
    clock: _SlottedClock

    def __init__(self, sliced: SlicedGame, timers: Timers) -> None:
        super().__init__()
        self.store = DifferenceStore(sliced.game.initial, self._mark_watchers)
        self.clock = _SlottedClock(self.store, timers, sliced.budget)


class Simulator:
    def __init__(self, sliced: SlicedGame, timers: Timers) -> None:
        self._sliced = sliced
        self._timers = timers
        board = _SimulatedBoard(sliced, timers)
        self._store, self.clock = board.store, board.clock
        self.dice = ScriptedDice()
        self.world = World(sliced.game, board=board, dice=self.dice)
        self.pace = 0
        """`play` lets at least this many milliseconds pass between inputs."""
        self.may_guess = False
        self.failed_searches = 0

    @property
    def cooldown(self) -> int:
        """The milliseconds until the pace allows the next input."""
        last = self.world.store.get(_LAST_INPUT)
        return 0 if last is None else max(last + self.pace - self.world.now, 0)

    def openings(self) -> Iterator[Opening]:
        """Yields each way that play can begin."""
        if self._sliced.origin is not None:
            yield Opening((), self.adopt(self._sliced.origin))
            return
        script: Rolls | None = ()
        while script is not None:
            self._sliced.budget.check()
            self.restore(Differences(self._sliced.game.initial, {}))
            self.dice.load(script)
            error = None
            try:
                self.world.start()
            except RunError as failure:
                error = failure
            script = self.dice.next_script()
            yield Opening(tuple(self.dice.rolled), self.state(), error)

    def state(self) -> Differences:
        """Returns a snapshot of the store, with the timers added as the model holds them."""
        snapshot = self._store.differences()
        state = snapshot.changes
        if self.cooldown and self._timers.clocked:
            state[self._timers.cooldown.left] = self.cooldown + 1
        slotted = self.clock.in_slots()
        for slot, timer in slotted:
            if slot.is_clocked:
                state[slot.left] = timer.left(self.world.now) + 1
            if timer.is_paused:
                state |= {slot.paused: True} | ({slot.frozen: 1} if slot.is_clocked else {})
                continue
            state[slot.pending] = MANY if slot.pending in state else ONE
            if slot.is_clocked:
                earlier = (peer for peer, it in slotted if it.serial < timer.serial and not it.is_paused)
                for peer in earlier:
                    key, means_this_last = slot.order_key(peer)
                    if means_this_last and peer in self._timers.rivals(slot):
                        state[key] = True
        return snapshot

    def restore(self, state: Differences) -> None:
        # The world's indexes outside its store only grow, so they stay valid for its earlier states.
        real = {key: value for key, value in state.changes.items() if key[0] != OWN or key.startswith(LABEL)}
        self.world.board.restore(Differences(state.initial, real))

    def play(self, action: Input | int, rolls: Rolls = ()) -> tuple[RouteStep, RunError | None]:
        """Waits or makes an input. Returns the step as it was played, and any error.

        It may raise Refused, even after time has passed. If the game ends in the pause before an input, the
        step is only a wait.
        """
        self._sliced.budget.check()
        self.dice.load(rolls)
        self.clock.firings_left = _FIRINGS_IN_A_WAIT
        world, error = self.world, None
        waited = action if isinstance(action, int) else self.cooldown
        step = RouteStep(waited, at=world.here)
        try:
            if waited:
                world.advance(waited)
            if isinstance(action, Input) and not (waited and world.ending):
                step = RouteStep(action, at=world.here, pause=waited)
                if not self.may_guess and self._sliced.codes.is_a_guess(action, world):
                    raise Refused
                world.make(action.verb, *action.arguments)
                world.store.set(_LAST_INPUT, world.now)
                world.store.commit()
        except RunError as failure:
            error = failure
        return step._replace(rolls=tuple(self.dice.rolled)), error

    def play_all(self, steps: Iterable[RouteStep]) -> tuple[list[RouteStep], RunError | None]:
        """Plays them until the game ends or fails. Returns what was played, and any error. Raises Refused."""
        played, error = [], None
        for action, rolls, *_ in steps:
            step, error = self.play(action, rolls)
            played.append(step)
            if error or self.world.ending:
                break
        return played, error

    def adopt(self, origin: Snapshot, known: Collection[TimerSite] = ()) -> Differences:
        """Loads an ordinary world's snapshot, which does not say how long its timers were set for.

        Each timer is taken for the shortest `known` one that it could be, or else for one as long as its time
        left.
        """
        timers = [value for value in origin.values() if isinstance(value, Timer)]
        self.world.restore({key: value for key, value in origin.items() if not isinstance(value, Timer)})
        for timer in sorted(timers, key=lambda timer: timer.serial):
            left, name, event = timer.left(self.world.now), timer.name, timer.event
            site = self._timers.site("" if name.startswith("#") else name, left, event, self.world.store)
            alike = (found for found in known if found.delay >= left and found._replace(delay=left) == site)
            self.clock.set_at(min(alike, key=lambda found: found.delay, default=site), left)
            if timer.is_paused:
                self.clock.pause(name)
        self.world.store.commit()
        return self.state()
