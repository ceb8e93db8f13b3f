"""A real world that is told how the dice fall, can be put back, and says which slot each timer is in."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from blackboard import Blackboard, Event, Store, Value
from blackboard.clock import Clock, Timer
from fsm import RunError
from fsm.context import Dice, count_a_draw
from waypoints.core.inputs import Input, Refused
from waypoints.features.world import World
from waypoints.prover.budget import Budget
from waypoints.prover.model.slicing import SlicedGame
from waypoints.prover.model.timers import LABEL, MANY, ONE, OWN, Timers, TimerSite, TimerSlot

Snapshot = Mapping[str, Value]
Rolls = tuple[int, ...]

_FIRINGS_IN_A_WAIT = 100_000
_LAST_INPUT = f"{LABEL}:last input"


class RouteStep(NamedTuple):
    act: Input | int
    """An input, or milliseconds to wait."""
    rolls: Rolls = ()
    at: str = ""
    pause: int = 0
    """The milliseconds that passed before an input, only to keep to the pace."""


class Opening(NamedTuple):
    rolls: Rolls
    state: Snapshot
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

    def roll(self, store: Store, sides: int, owner: str = "") -> int:
        count_a_draw(store)
        self._sides.append(sides)
        self.rolled.append(min(next(self._script, 0), sides - 1))
        return self.rolled[-1]

    def next_script(self) -> Rolls | None:
        """Counts on from what was rolled, so that every way for the dice to fall comes up once."""
        last = max((at for at, roll in enumerate(self.rolled) if roll + 1 < self._sides[at]), default=None)
        return None if last is None else (*self.rolled[:last], self.rolled[last] + 1)


class TooLong(Refused):
    """A wait would fire more timers than a route is worth."""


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

    def _run_in(self, slot: TimerSlot) -> Timer | None:
        return next((timer for found, timer in self.in_slots() if found is slot), None)

    def in_slots(self) -> list[tuple[TimerSlot, Timer]]:
        return [
            (self._timers.by_key[self._store.get(f"{LABEL}{timer.name}")], timer) for timer in self.pending()
        ]


class Simulator:
    def __init__(self, subject: SlicedGame, timers: Timers) -> None:
        self._subject = subject
        self._timers = timers
        board = Blackboard(subject.game.initial)
        board.clock = self.clock = _SlottedClock(board.store, timers, subject.budget)
        self.dice = ScriptedDice()
        self.world = World(subject.game, board=board, dice=self.dice)
        self.pace = 0
        """`play` lets at least this many milliseconds pass between inputs."""

    @property
    def cooldown(self) -> int:
        """How long it is until the next input."""
        last = self.world.store.get(_LAST_INPUT)
        return 0 if last is None else max(last + self.pace - self.world.now, 0)

    def openings(self) -> Iterator[Opening]:
        """Each way that play can begin."""
        if self._subject.origin is not None:
            yield Opening((), self.adopt(self._subject.origin))
            return
        script: Rolls | None = ()
        while script is not None:
            self._subject.budget.check()
            self.restore(self._subject.game.initial)
            self.dice.load(script)
            error = None
            try:
                self.world.start()
            except RunError as failure:
                error = failure
            script = self.dice.next_script()
            yield Opening(tuple(self.dice.rolled), self.state(), error)

    def state(self) -> Snapshot:
        """The store, and the timers as the model would hold them, now or so many milliseconds `ahead`."""
        state = self.world.snapshot()
        if self.cooldown and self._timers.clocked:
            state[self._timers.cooldown.left] = self.cooldown + 1
        slotted = self.clock.in_slots()
        for slot, timer in slotted:
            state[slot.pending] = MANY if slot.pending in state else ONE
            if slot.is_clocked:
                state[slot.left] = timer.due - self.world.now + 1
                for rival, other in slotted:
                    key, means_this_last = slot.order_key(rival)
                    if rival in self._timers.rivals(slot) and means_this_last and timer.serial > other.serial:
                        state[key] = True
        return state

    def restore(self, state: Snapshot) -> None:
        # What the world keeps outside its store only grows, so its own earlier states need no more than this.
        self.world.board.restore(
            {key: value for key, value in state.items() if key.startswith(LABEL) or not key.startswith(OWN)}
        )

    def play(self, act: Input | int, rolls: Rolls = ()) -> tuple[RouteStep, RunError | None]:
        """Raises Refused, perhaps after time has passed. If play ends before an input, it is only a wait."""
        self._subject.budget.check()
        self.dice.load(rolls)
        self.clock.firings_left = _FIRINGS_IN_A_WAIT
        world, error = self.world, None
        waited = act if isinstance(act, int) else self.cooldown
        move = RouteStep(waited, at=world.here)
        try:
            if waited:
                world.advance(waited)
            if isinstance(act, Input) and not (waited and world.ending):
                move = RouteStep(act, at=world.here, pause=waited)
                world.make(act.verb, *act.arguments)
                world.store.set(_LAST_INPUT, world.now)
                world.store.commit()
        except RunError as failure:
            error = failure
        return move._replace(rolls=tuple(self.dice.rolled)), error

    def play_all(self, moves: Iterable[RouteStep]) -> tuple[list[RouteStep], RunError | None]:
        """Plays them until the game ends or fails. Returns what was played, and any error. Raises Refused."""
        played, error = [], None
        for act, rolls, *_ in moves:
            move, error = self.play(act, rolls)
            played.append(move)
            if error or self.world.ending:
                break
        return played, error

    def adopt(self, origin: Snapshot, known: Collection[TimerSite] = ()) -> Snapshot:
        """Takes over a plain world's state, which does not say how long its timers were set for.

        Each is taken for the shortest `known` timer that it could be, or else for one as long as is left.
        """
        timers = [value for value in origin.values() if isinstance(value, Timer)]
        self.world.restore({key: value for key, value in origin.items() if not isinstance(value, Timer)})
        for due, _, name, event in sorted(timers, key=lambda timer: timer.serial):
            left = due - self.world.now
            site = self._timers.site("" if name.startswith("#") else name, left, event, self.world.store)
            alike = (found for found in known if found.delay >= left and found._replace(delay=left) == site)
            self.clock.set_at(min(alike, key=lambda found: found.delay, default=site), left)
        self.world.store.commit()
        return self.state()
