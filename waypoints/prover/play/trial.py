"""A real world that is told how the dice fall, can be put back, and says which slot each timer is in."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from blackboard import Blackboard, Event, Store, Value
from blackboard.clock import Clock, Timer
from fsm import RunError
from fsm.context import Dice, count_a_draw
from waypoints.engine.inputs import Input
from waypoints.engine.world import World
from waypoints.prover.model.subject import Subject
from waypoints.prover.model.timers import LABEL, MANY, ONE, OWN, Site, Slot, Timers, order_key

Snapshot = Mapping[str, Value]
Rolls = tuple[int, ...]


class Move(NamedTuple):
    act: Input | int
    """An input, or milliseconds to wait."""
    rolls: Rolls = ()
    at: str = ""


class Opening(NamedTuple):
    rolls: Rolls
    state: Snapshot
    error: RunError | None = None


class Route(NamedTuple):
    opening: Opening
    moves: Sequence[Move] = ()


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


class _SlottedClock(Clock):
    def __init__(self, store: Store, timers: Timers) -> None:
        super().__init__(store)
        self._timers = timers

    def set(self, delay: int, event: Event, name: str = "") -> Timer:
        site = Site(name, delay, event)
        slot = self._timers.slot_for(site, lambda found: any(found is taken for taken, _ in self.in_slots()))
        timer = super().set(delay, event, name)
        self._store.set(f"{LABEL}{timer.name}", slot.pending)
        return timer

    def cancel(self, name: str) -> None:
        super().cancel(name)
        self._store.set(f"{LABEL}{name}", None)

    def in_slots(self) -> list[tuple[Slot, Timer]]:
        return [
            (self._timers.by_key[self._store.get(f"{LABEL}{timer.name}")], timer) for timer in self.pending()
        ]


class Trial:
    def __init__(self, subject: Subject, timers: Timers) -> None:
        self._subject = subject
        self._timers = timers
        board = Blackboard(subject.game.initial)
        board.clock = self.clock = _SlottedClock(board.store, timers)
        self.dice = ScriptedDice()
        self.world = World(subject.game, board=board, dice=self.dice)

    def openings(self) -> Iterator[Opening]:
        """Each way that play can begin."""
        if self._subject.origin is not None:
            yield self._adopt(self._subject.origin)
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
        """The store, and the timers as the model would hold them."""
        state = self.world.snapshot()
        slotted = self.clock.in_slots()
        for slot, timer in slotted:
            state[slot.pending] = MANY if slot.pending in state else ONE
            if slot.is_clocked:
                state[slot.left] = timer.due - self.world.now + 1
                for rival, other in slotted:
                    key, means_this_last = order_key(slot, rival)
                    if rival in self._timers.rivals(slot) and means_this_last and timer.serial > other.serial:
                        state[key] = True
        return state

    def restore(self, state: Snapshot) -> None:
        # What the world keeps outside its store only grows, so its own earlier states need no more than this.
        self.world.board.restore(
            {key: value for key, value in state.items() if key.startswith(LABEL) or not key.startswith(OWN)}
        )

    def play(self, act: Input | int, rolls: Rolls = ()) -> tuple[Move, RunError | None]:
        """Raises Refused."""
        self._subject.budget.check()
        self.dice.load(rolls)
        at, error = self.world.here, None
        try:
            self.world.advance(act) if isinstance(act, int) else act.make(self.world)
        except RunError as failure:
            error = failure
        return Move(act, tuple(self.dice.rolled), at), error

    def _adopt(self, origin: Snapshot) -> Opening:
        """A timer that is under way is taken for one as long as what is left of it."""
        timers = sorted(
            (value for value in origin.values() if isinstance(value, Timer)), key=lambda t: t.serial
        )
        self.world.restore({key: value for key, value in origin.items() if not isinstance(value, Timer)})
        for due, _, name, event in timers:
            self.clock.set(due - self.world.now, event, "" if name.startswith("#") else name)
        self.world.store.commit()
        return Opening((), self.state())
