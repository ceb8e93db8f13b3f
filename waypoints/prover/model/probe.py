"""Runs one task of the real engine on one state, and reports what it read and what it did.

A task is one entry of the engine's agenda, such as one listener hearing one event, one `when` being
rechecked, or one test of an input.
"""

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


class ModelTask:
    """A task of the engine, interned so that it compares quickly, with all that it has been seen to do."""

    def __init__(self, call: Task) -> None:
        self.call = call
        self.has_estimates = swap_within(call, Estimate, bool) is not call
        self.order: Order | None = None
        """Its position among the watchers, if it is one."""
        self.reads: set[str] = set()
        self.writes: set[str] = set()
        self.spawns: set[ModelTask] = set()
        self.decides = False
        """Whether it can refuse an input, move the player, end the game or fail."""


class Result(Enum):
    DONE = auto()
    REFUSED = auto()
    HALTED = auto()
    FAILED = auto()
    UNBOUNDED = auto()


class Outcome(NamedTuple):
    """Everything that one run of a task did, except for its writes."""

    result: Result
    frame: Frame | None = None
    """The new frame, if the task changed it."""
    tasks: tuple[ModelTask, ...] = ()
    events: tuple[ModelTask, ...] = ()
    marked_watchers: frozenset[ModelTask] = frozenset()
    cost: int = 0
    delays: tuple[TimerSite, ...] = ()
    """The runs of delayed events that it started."""


class Effect(NamedTuple):
    outcome: Outcome
    writes: frozenset[tuple[str, Value]] = frozenset()


class _Refused(BaseException):
    pass


class Probe:
    def __init__(self, sliced: SlicedGame, timers: Timers, watch: Callable[[Record], object]) -> None:
        self._sliced = sliced
        self.store = RecordingStore(sliced.game.initial, sliced.ignores)
        self._board = RecordingBoard(self.store, timers, self._record)
        self._watch = watch
        self._taken: list[WrittenBranch] = []
        self.paths: dict[tuple[WrittenBranch, ...], None] = {}
        """The written branches that the last task took, in order, for each way that its dice fell."""
        self.is_approximate = False
        """Whether the last task wrote an approximated number that could land on several values."""
        self._world = World(sliced.game, board=self._board, dice=self.store.dice)
        self._tasks: dict[Hashable, ModelTask] = {}
        self.rest_hooks = tuple(self._intern(*call) for call in self._board.rest_tasks(with_observers=False))
        self.recheck_all = self._intern(self._board.mark_all)

    @property
    def tasks(self) -> list[ModelTask]:
        return list(self._tasks.values())

    @property
    def places_indexed(self) -> int:
        """When this count grows, a stim may look at objects that it did not look at before."""
        return self._world.stims.places_indexed

    def index_places(self, state: Mapping[str, Value]) -> None:
        self.store.load_state(state.get)
        self._world.stims.store_was_replaced()

    def moves_from(self, frame: Frame) -> list[Input]:
        return [Input("go", (name,)) for name in self.store.known_in(LINKS.key(here_in(frame)))]

    def actions_at(self, frame: Frame) -> list[Input]:
        self.store.rewind(frame)
        verbs = [(name, verb) for name, verb in self._world.verbs.items() if name != "go"]
        return [Input(name, arguments) for name, verb in verbs for arguments in verb.candidates()]

    def input(self, input: Input) -> ModelTask:
        return self._intern(self._make, input)

    def firing(self, slot: TimerSlot, before: int, after: int | None) -> ModelTask:
        return self._intern(self._fire, slot, before, after)

    def run(self, task: ModelTask, frame: Frame, state: Callable[[str], Value]) -> list[Effect]:
        """Returns the task's effect for each way that the dice can fall. May raise Imprecise.

        Afterwards `store` says what the task read.
        """
        self.store.load_state(state)
        self.paths, self.is_approximate = {}, False
        return list(self._effects(task, frame, ()))

    def _effects(self, task: ModelTask, frame: Frame, script: tuple[int, ...]) -> dict[Effect, None]:
        self._sliced.budget.check()
        try:
            effect = self._run_once(task, frame, script)
            self.paths[tuple(self._taken)] = None
            return {effect: None}
        except Fork as fork:
            sides, imprecise = fork.sides, fork.imprecise
        branches = [self._effects(task, frame, (*script, choice)) for choice in range(sides)]
        if imprecise and branches[0] != branches[1]:
            raise imprecise
        return {effect: None for branch in branches for effect in branch}

    def _run_once(self, task: ModelTask, frame: Frame, script: tuple[int, ...]) -> Effect:
        board, store = self._board, self.store
        self._taken.clear()
        store.dice.script = iter(script)
        store.rewind(frame)
        board.rewind()
        call = swap_within(task.call, Estimate, self._number_from) if task.has_estimates else task.call
        result = Result.DONE
        try:
            call[0](*call[1:])
        except _Refused:
            return Effect(Outcome(Result.REFUSED))
        except Halt:
            result = Result.HALTED
            board.rewind()
        except Exception:
            return Effect(Outcome(Result.FAILED))
        after = frozenset(entry for entry in store.frame.items() if entry[1] is not None)
        agenda = board.agenda
        tasks = tuple(agenda.tasks[::-1])
        events = tuple(call for call in agenda.events if board.listeners_of(call[1]))
        if store.numbers or task.has_estimates:
            tasks, events = swap_within((tasks, events), AbstractNumber, lambda number: number.estimate)
        outcome = Outcome(
            result,
            None if after == frame else after,
            tuple(self._intern(*call) for call in tasks),
            tuple(self._intern(*call) for call in events),
            frozenset(map(self._watcher, agenda.marked.items())),
            1 + len(agenda.events) + int(board.work),
            tuple(board.clock.delays),
        )
        return Effect(outcome, frozenset(self._changes()))

    def _record(self, record: Record) -> None:
        self._watch(record)
        if self._sliced.can_be_lost and (branch := branch_in(record, self._sliced.game)):
            self._taken.append(branch)

    def _changes(self) -> Iterator[tuple[str, Value]]:
        for key, written in self.store.writes.items():
            outcomes = self._sliced.precision.outcomes(key, written)
            self.is_approximate |= len(outcomes) > 1
            value = outcomes[self.store.dice.roll(self.store, len(outcomes)) if len(outcomes) > 1 else 0]
            if key not in self.store.reads or self.store.reads[key] != value:
                yield key, value

    def _intern(self, *call: Any) -> ModelTask:
        # 1 == True == 1.0, but a value's type is fixed by where it stands, so equal tasks are the same.
        if (task := self._tasks.get(call)) is None:
            task = self._tasks[call] = ModelTask(call)
        return task

    def _watcher(self, marked: tuple[Order, Task]) -> ModelTask:
        task = self._intern(*marked[1])
        task.order = marked[0]
        return task

    def _number_from(self, estimate: Estimate) -> AbstractNumber:
        return AbstractNumber(estimate, self.store.dice.guess)

    # The first task of a cascade: an input, or a timer.

    def _make(self, input: Input) -> None:
        self._board.schedule(
            [(self._pass, *test) for test in self._world.tests(input.verb, *input.arguments)]
        )
        self._board.schedule([(self._world.verbs[input.verb].make, *input.arguments)])

    def _pass(self, test: Callable[..., str], *arguments: object) -> None:
        if test(*arguments):
            raise _Refused

    def _fire(self, slot: TimerSlot, before: int, after: int | None) -> None:
        if not self._board.clock.take_one(slot, before, after):
            raise _Refused
        self._board.post(slot.site.event)

    def is_firing(self, task: ModelTask) -> bool:
        return bool(task.call[0] == self._fire)
