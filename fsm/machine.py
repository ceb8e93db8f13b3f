"""Runs a chart on a blackboard. A machine keeps all its state in the store, and none in itself."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from blackboard import Blackboard, Event
from fsm.actions import run_actions
from fsm.chart import DONE_IS_DUE, HISTORY, STATE, THEN_IS_DUE, WAITING_AT, Branch, Chart, State
from fsm.context import Context
from fsm.executor import Executor, Step, executor_for
from fsm.records import Missed, Switched, Took
from fsm.waiting import Fields, Waiter

AFTER, MACHINE_RESUME, OPTION = "machine.after", "machine.resume", "machine.option"


class Machine:
    """Create machines in written order: that is the order they hear events and take automatic transitions."""

    def __init__(self, chart: Chart, context: Context[Any], rank: int = 0) -> None:
        self.chart = chart
        self.name = chart.name
        self.on_offer: Callable[[Machine, State], object] | None = None
        """Called when a state that has options has finished its `do`."""
        self._address = f"machine/{chart.name}"
        self._context = context.of(self._address)
        self._board = board = context.board
        self._store = board.store
        self._state_key = STATE.key(chart.name)
        self._waiters: dict[str, Waiter] = {}
        self._watcher = board.watch((), self._recheck, self._address, rank)
        self.subscription = board.subscribe((), self._hear, rank=rank, listener=None)
        self.subscription.extend(chart.topics)
        board.subscribe(
            (AFTER, MACHINE_RESUME, OPTION), self._hear_own_event, address=self._address, listener=None
        )

    @cached_property
    def _executor(self) -> Executor:
        return executor_for(self.chart, self)

    @property
    def configuration(self) -> str:
        """The names of all the active states, with spaces between. Empty while the machine is not running."""
        return self._store.get(self._state_key) or ""

    @property
    def state(self) -> str:
        """The innermost active state, or the one that has the regions. Empty while it is not running."""
        return self.chart.innermost(self.configuration)

    @property
    def active(self) -> tuple[State, ...]:
        """The active states, deepest first."""
        return self.chart.active(self.configuration)

    def is_in(self, state: str) -> bool:
        return state in self.configuration.split()

    def place_at_start(self) -> None:
        """Sets the first states. `enter` comes later, so machines that start together see each other."""
        first, *inside = names = self.chart.entered_below("")
        self._store.set(self._state_key, " ".join(names))
        self._board.trace.add(Switched(self.name, first, tuple(inside)))

    def enter(self) -> None:
        for name in sorted(self.configuration.split(), key=lambda name: len(self.chart.lineage(name))):
            self.enter_state(name)

    def stop(self) -> None:
        if active := self.active:
            self._board.trace.add(Switched(self.name, ""))
            for state in active:
                self.exit_state(state.name)
            for name in self.chart.remembered:
                HISTORY.clear(self._store, self.name, name)
            self._store.set(self._state_key, None)

    def options(self) -> list[str]:
        """The labels that can be requested now."""
        labels = (label for state in self.active for label in state.options if self._offers(state, label))
        return list(dict.fromkeys(labels))

    def state_offering(self, label: str) -> State | None:
        return next((state for state in self.active if self._offers(state, label)), None)

    def request(self, label: str, sender: str) -> None:
        self._board.post(Event(OPTION, (("label", label),), sender, self._address))

    # What the executor calls during a transition.

    def remembered_for(self, branch: Branch) -> Sequence[str]:
        """The states inside a branch's target that its `history` goes back to."""
        if not (branch.history and branch.to):
            return ()
        # A state that is still active is about to be left just as it is.
        last = self.configuration if self.is_in(branch.to) else HISTORY.get(self._store, self.name, branch.to)
        return self.chart.history_of(branch.to, last or "", branch.history)

    def announce(self, step: Step, entered: Sequence[str]) -> None:
        if self._board.trace:
            source, transition, branch = step
            which = [found is branch for found in transition.branches].index(True)
            start = source.name or self.configuration.split()[0]
            others = tuple(name for name in entered if name and name != branch.to)
            self._board.trace.add(
                Took(self.name, transition.label, start, branch.to, transition.number, which, others)
            )

    def exit_state(self, name: str) -> None:
        if (state := self.chart.states.get(name)) is None:
            return
        for delay in state.after:
            self._board.clock.cancel(after_timer(self.name, state, delay)[0])
        if state.do:
            self._waiter(state).cancel()
        if state.then:
            THEN_IS_DUE.set(self._store, self.name + state.suffix, to=None)
        if state.done:
            DONE_IS_DUE.set(self._store, self.name + state.suffix, to=None)
        if depth := self.chart.remembered.get(name):
            inside = self.chart.history_of(name, self.configuration, depth)
            HISTORY.set(self._store, self.name, name, to=" ".join(inside))
        if state.exit:
            run_actions(state.exit, self._context)

    def carry_out(self, branch: Branch, context: Context[Any], configuration: str | None) -> None:
        run_actions(branch.do, context)
        if configuration:
            self._store.set(self._state_key, configuration)

    def enter_state(self, name: str) -> None:
        if (state := self.chart.states.get(name)) is None:
            return
        for delay in state.after:
            timer, event = after_timer(self.name, state, delay)
            self._board.clock.set(delay, event, timer)
        if name in self.chart.remembered:
            HISTORY.clear(self._store, self.name, name)
        has_sequel = state.then or state.options or state.is_final
        if (not state.do or self._waiter(state).run(state.do)) and has_sequel:
            self._do_has_ended(state)
        if state.when:
            self._board.mark(self._watcher)

    # Events and automatic transitions.

    def _hear(self, event: Event) -> None:
        active, context = self.configuration, self._context.of(self._address, event)
        if active and self._executor.hear((event.name, *event.aliases), active, context):
            return
        if self._board.trace:
            cause = f"it does not listen in {active.replace(' ', ', ')}" if active else "it is not running"
            self._board.trace.add(Missed(self._address, cause))

    def _hear_own_event(self, event: Event) -> None:
        data = event.data
        if event.name == OPTION:
            if state := self.state_offering(data["label"]):
                self._executor.attempt(state, state.options[data["label"]], self._context)
            return
        state = self.chart.states[data.get("state") or self.configuration.split()[0]]
        if event.name == AFTER:
            self._executor.attempt(state, state.after[data["ms"]], self._context)
        elif self._waiter(state).resume(state.do, event):
            self._do_has_ended(state)

    def _recheck(self) -> str | bool:
        """Take one automatic transition, if any is due, and say which."""
        active = self.active
        for state in active:
            for slot, transition in ((THEN_IS_DUE, state.then), (DONE_IS_DUE, state.done)):
                if transition and slot.get(self._store, self.name + state.suffix):
                    slot.set(self._store, self.name + state.suffix, to=None)
                    self._board.mark(self._watcher)
                    is_due = slot is THEN_IS_DUE or self.has_finished(state)
                    was_taken = is_due and self._executor.attempt(state, transition, self._context)
                    return was_taken and f"takes '{transition.label}' in {state.name}"
        with self._store.recording() as reads:
            holding = ((state, when) for state in active for when in state.when if when.holds(self._context))
            due = next(holding, None)
        # Keys are only ever added to the watcher, so it still covers enough after a rollback.
        self._watcher.extend(reads)
        if due is None or not self._executor.attempt(*due, self._context):
            return False
        if len(active) > 1:
            self._board.mark(self._watcher)  # A state that stays active may have a `when` that holds too.
        return f"takes '{due[1].label}' in {due[0].name}"

    def _do_has_ended(self, state: State) -> None:
        if state.then:
            THEN_IS_DUE.set(self._store, self.name + state.suffix, to=True)
            self._board.mark(self._watcher)
        if state.options and self.on_offer:
            self.on_offer(self, state)
        for outer in map(self.chart.state, self.chart.lineage(state.parent)) if state.is_final else ():
            if not self.has_finished(outer):
                break
            if outer.done:
                DONE_IS_DUE.set(self._store, self.name + outer.suffix, to=True)
                self._board.mark(self._watcher)
            if not self.chart.state(outer.parent).has_regions:
                break

    def has_finished(self, outer: State) -> bool:
        """Whether the state inside it is final and has ended its `do`, or that is so in all its regions."""
        inside = [state for state in self.active if state.parent == outer.name]
        if outer.has_regions:
            return all(map(self.has_finished, inside))
        return any(state.is_final and not self._waiter(state).is_waiting for state in inside)

    def _offers(self, state: State, label: str) -> bool:
        found = state.options.get(label)
        return found is not None and not self._waiter(state).is_waiting and found.holds(self._context)

    def _waiter(self, state: State) -> Waiter:
        if (waiter := self._waiters.get(state.suffix)) is None:
            timer, event = wait_timer(self.name, state)
            key = WAITING_AT.key(self.name + state.suffix)
            waiter = Waiter(self._context, event.name, key, timer, event.fields)
            self._waiters[state.suffix] = waiter
        return waiter


def _whose(state: State) -> Fields:
    """The event fields that say which state a timer is for.

    A top-level state needs none, since only one of those is active at a time.
    """
    return (("state", state.name),) if state.suffix else ()


def after_timer(machine: str, state: State, delay: int) -> tuple[str, Event]:
    """The name and the event of the timer for an `after`."""
    fields: Fields = (("ms", delay), *_whose(state))
    return f"machine/{machine}{state.suffix}/after/{delay}", Event(AFTER, fields, to=f"machine/{machine}")


def wait_timer(machine: str, state: State) -> tuple[str, Event]:
    """The name and the event of the timer that resumes a state's `do`."""
    event = Event(MACHINE_RESUME, _whose(state), to=f"machine/{machine}")
    return f"machine/{machine}{state.suffix}/wait", event


def start_together(board: Blackboard, machines: list[Machine]) -> None:
    for machine in machines:
        machine.place_at_start()
    board.schedule([(machine.enter,) for machine in machines])
