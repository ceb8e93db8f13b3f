"""Runs one task of the real engine on one state, and reports what it read and what it did."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from blackboard import Record, Value
from blackboard.agenda import Order
from blackboard.board import Halt, Task
from waypoints.core.inputs import Input
from waypoints.features.movement.waypoint import LINKS
from waypoints.features.world import World
from waypoints.prover.model.abstract_numbers import AbstractNumber, Estimate, swap_within
from waypoints.prover.model.branches import WrittenBranch, branch_in
from waypoints.prover.model.frames import Frame, here_in
from waypoints.prover.model.instrumentation import Fork, RecordingBoard, RecordingStore
from waypoints.prover.model.slicing import SlicedGame
from waypoints.prover.model.timers import Timers, TimerSite, TimerSlot


class Unit:
    """A task, made once so that it compares quickly, and all that it has ever been seen to do."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.has_estimates = swap_within(task, Estimate, bool) is not task
        self.order: Order | None = None
        """For a watcher."""
        self.reads: set[str] = set()
        self.writes: set[str] = set()
        self.spawns: set[Unit] = set()
        self.decides = False
        """Whether it can bar an input, move the player, end the game or fail."""


class Result(Enum):
    DONE = auto()
    REFUSED = auto()
    HALTED = auto()
    FAILED = auto()
    BEYOND = auto()


class Sequel(NamedTuple):
    """All of an effect but its writes."""

    result: Result
    frame: Frame | None = None
    """The new one, if it changed."""
    tasks: tuple[Unit, ...] = ()
    posts: tuple[Unit, ...] = ()
    marks: frozenset[Unit] = frozenset()
    cost: int = 0
    delays: tuple[TimerSite, ...] = ()
    """The runs of delayed events that it started."""


class Effect(NamedTuple):
    sequel: Sequel
    writes: frozenset[tuple[str, Value]] = frozenset()


class _Barred(BaseException):
    pass


class Probe:
    def __init__(self, subject: SlicedGame, timers: Timers, watch: Callable[[Record], object]) -> None:
        self._subject = subject
        self.store = RecordingStore(subject.game.initial, subject.ignores)
        self._board = RecordingBoard(self.store, timers, self._note)
        self._watch = watch
        self._taken: list[WrittenBranch] = []
        self.paths: dict[tuple[WrittenBranch, ...], None] = {}
        """The written branches that the last task took, in order, for each way that its dice fell."""
        self._world = World(subject.game, board=self._board, dice=self.store.dice)
        self._units: dict[Hashable, Unit] = {}
        self.rest_hooks = tuple(self._unit(*task) for task in self._board.rest_tasks(with_observers=False))
        self.recheck_all = self._unit(self._board.mark_all)

    @property
    def units(self) -> list[Unit]:
        return list(self._units.values())

    @property
    def places_indexed(self) -> int:
        """When this grows, a stim may look at objects that it did not look at before."""
        return self._world.stims.places_indexed

    def index_places(self, state: Mapping[str, Value]) -> None:
        self.store.study(state.get)
        self._world.stims.store_was_replaced()

    def moves_from(self, frame: Frame) -> list[Input]:
        return [Input("go", (name,)) for name in self.store.known_in(LINKS.key(here_in(frame)))]

    def actions_at(self, frame: Frame) -> list[Input]:
        self.store.rewind(frame)
        verbs = [(name, verb) for name, verb in self._world.verbs.items() if name != "go"]
        return [Input(name, arguments) for name, verb in verbs for arguments in verb.candidates()]

    def input(self, input: Input) -> Unit:
        return self._unit(self._make, input)

    def firing(self, slot: TimerSlot, before: int, after: int | None) -> Unit:
        return self._unit(self._fire, slot, before, after)

    def run(self, unit: Unit, frame: Frame, state: Callable[[str], Value]) -> list[Effect]:
        """Each way that the dice can fall. The store then tells what was read. May raise Imprecise."""
        self.store.study(state)
        self.paths = {}
        return list(self._effects(unit, frame, ()))

    def _effects(self, unit: Unit, frame: Frame, script: tuple[int, ...]) -> dict[Effect, None]:
        self._subject.budget.check()
        try:
            effect = self._run_once(unit, frame, script)
            self.paths[tuple(self._taken)] = None
            return {effect: None}
        except Fork as fork:
            sides, doubt = fork.sides, fork.doubt
        branches = [self._effects(unit, frame, (*script, choice)) for choice in range(sides)]
        if doubt and branches[0] != branches[1]:
            raise doubt
        return {effect: None for branch in branches for effect in branch}

    def _run_once(self, unit: Unit, frame: Frame, script: tuple[int, ...]) -> Effect:
        board, store = self._board, self.store
        self._taken.clear()
        store.dice.script = iter(script)
        store.rewind(frame)
        board.rewind()
        task = swap_within(unit.task, Estimate, self._revive) if unit.has_estimates else unit.task
        result = Result.DONE
        try:
            task[0](*task[1:])
        except _Barred:
            return Effect(Sequel(Result.REFUSED))
        except Halt:
            result = Result.HALTED
            board.rewind()
        except Exception:
            return Effect(Sequel(Result.FAILED))
        after = frozenset(entry for entry in store.frame.items() if entry[1] is not None)
        agenda = board.agenda
        tasks = tuple(agenda.tasks[::-1])
        posts = tuple(task for task in agenda.events if board.listeners_of(task[1]))
        if store.vague or unit.has_estimates:
            tasks, posts = swap_within((tasks, posts), AbstractNumber, lambda number: number.estimate)
        sequel = Sequel(
            result,
            None if after == frame else after,
            tuple(self._unit(*task) for task in tasks),
            tuple(self._unit(*task) for task in posts),
            frozenset(map(self._watcher, agenda.marked.items())),
            1 + len(agenda.events) + int(board.work),
            tuple(board.clock.delays),
        )
        return Effect(sequel, frozenset(self._changes()))

    def _note(self, record: Record) -> None:
        self._watch(record)
        if self._subject.can_be_lost and (branch := branch_in(record, self._subject.game)):
            self._taken.append(branch)

    def _changes(self) -> Iterator[tuple[str, Value]]:
        for key, written in self.store.writes.items():
            value = self._subject.precision.abstract(key, written)
            if key not in self.store.reads or self.store.reads[key] != value:
                yield key, value

    def _unit(self, *task: Any) -> Unit:
        # 1 == True == 1.0, but a value's type is fixed by where it stands, so equal tasks are the same.
        if (unit := self._units.get(task)) is None:
            unit = self._units[task] = Unit(task)
        return unit

    def _watcher(self, marked: tuple[Order, Task]) -> Unit:
        unit = self._unit(*marked[1])
        unit.order = marked[0]
        return unit

    def _revive(self, estimate: Estimate) -> AbstractNumber:
        return AbstractNumber(estimate, self.store.dice.guess)

    # The first task of a cascade: an input, or a timer.

    def _make(self, input: Input) -> None:
        self._board.in_turn([(self._pass, *test) for test in self._world.tests(input.verb, *input.arguments)])
        self._board.in_turn([(self._world.verbs[input.verb].make, *input.arguments)])

    def _pass(self, test: Callable[..., str], *arguments: object) -> None:
        if test(*arguments):
            raise _Barred

    def _fire(self, slot: TimerSlot, before: int, after: int | None) -> None:
        if not self._board.clock.take_one(slot, before, after):
            raise _Barred
        self._board.post(slot.site.event)

    def is_firing(self, unit: Unit) -> bool:
        return bool(unit.task[0] == self._fire)
