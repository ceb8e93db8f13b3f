"""Runs a chart on a blackboard. A machine keeps all its state in the store, and none in itself."""

from operator import attrgetter
from typing import Any

from blackboard import Blackboard, Event
from fsm.actions import run_actions
from fsm.chart import STATE, THEN_IS_DUE, WAITING_AT, Branch, Chart, State, Transition
from fsm.context import Context
from fsm.executor import Executor
from fsm.records import Missed, Switched, Took
from fsm.waiting import Waiter

AFTER, MACHINE_RESUME, _OPTION = "machine.after", "machine.resume", "machine.option"


class Machine:
    """Create machines in written order: that is the order they hear events and take automatic transitions."""

    def __init__(self, chart: Chart, context: Context[Any], rank: int = 0) -> None:
        self.chart = chart
        self.name = chart.name
        self._address = f"machine/{chart.name}"
        self._context = context.of(self._address)
        self._board = board = context.board
        self._store = board.store
        self._state_key = STATE.key(chart.name)
        self._waiter = Waiter(self._context, MACHINE_RESUME, WAITING_AT.key(chart.name))
        self._then_key = THEN_IS_DUE.key(chart.name)
        self._executor = Executor(self)
        self._watcher = board.watch((), self._recheck, self._address, rank)
        board.subscribe((), self._hear, rank=rank, listener=None).extend(chart.topics)
        board.subscribe(
            (AFTER, MACHINE_RESUME, _OPTION), self._hear_own_event, address=self._address, listener=None
        )

    @property
    def state(self) -> str:
        """Empty while the machine is not running."""
        return self._store.get(self._state_key) or ""

    @state.setter
    def state(self, name: str) -> None:
        self._store.set(self._state_key, name or None)

    def place_at_start(self) -> None:
        """Sets the first state. `enter` comes later, so machines that start together see each other."""
        self.state = self.chart.start
        self._board.trace.add(Switched(self.name, self.chart.start))

    def enter(self) -> None:
        state = self.chart.states[self.state]
        for delay in state.after:
            name, event = after_timer(self.name, delay)
            self._board.clock.set(delay, event, name)
        if (state.do or state.then) and self._waiter.run(state.do):
            self._do_has_ended(state)
        if state.when:
            self._board.mark(self._watcher)

    def stop(self) -> None:
        if self.state:
            self._board.trace.add(Switched(self.name, ""))
            self._leave(self.chart.states[self.state])
            self.state = ""

    def options(self) -> list[str]:
        """The labels that can be requested now."""
        return list(filter(self.offers, self.chart.states[self.state].options)) if self.state else []

    def offers(self, label: str) -> bool:
        found = self.chart.states[self.state].options.get(label) if self.state else None
        return found is not None and not self._waiter.is_waiting and found.holds(self._context)

    def request(self, label: str, sender: str) -> None:
        self._board.post(Event(_OPTION, (("label", label),), sender, self._address))

    def take(self, state: str, transition: Transition, branch: Branch, context: Context[Any]) -> None:
        if self._board.trace:
            which = [found is branch for found in transition.branches].index(True)
            self._board.trace.add(
                Took(self.name, transition.label, state, branch.to, transition.number, which)
            )
        if branch.to is not None:
            self._leave(self.chart.states[state])
        run_actions(branch.do, context)

    def _hear(self, event: Event) -> None:
        state = self.state
        listening: list[Transition] = []
        if state:
            for name in (event.name, *event.aliases):
                listening += self.chart.states[state].on.get(name, ()) + self.chart.on.get(name, ())
        if not listening:
            if self._board.trace:
                cause = f"it does not listen in {state}" if state else "it is not running"
                self._board.trace.add(Missed(self._address, cause))
            return
        if event.aliases:
            listening.sort(key=attrgetter("number"))
        context = self._context.of(self._address, event)
        for transition in listening:
            if self._executor.attempt(state, transition, context):
                return

    def _hear_own_event(self, event: Event) -> None:
        state = self.chart.states[self.state]
        if event.name == MACHINE_RESUME:
            if self._waiter.resume(state.do, event):
                self._do_has_ended(state)
        elif event.name == AFTER:
            self._executor.attempt(state.name, state.after[event.data["ms"]], self._context)
        else:
            self._executor.attempt(state.name, state.options[event.data["label"]], self._context)

    def _recheck(self) -> str | bool:
        """Take one automatic transition, if any is due, and say which."""
        if not self.state:
            return False
        state = self.chart.states[self.state]
        if state.then and self._store.get(self._then_key):
            self._store.set(self._then_key, None)
            self._board.mark(self._watcher)
            was_taken = self._executor.attempt(state.name, state.then, self._context)
            return was_taken and f"takes 'then' in {state.name}"
        with self._store.recording() as reads:
            due = next((when for when in state.when if when.holds(self._context)), None)
        # The watched keys only grow, so they are still enough after a rollback.
        self._watcher.extend(reads)
        if due is None or not self._executor.attempt(state.name, due, self._context):
            return False
        return f"takes '{due.label}' in {state.name}"

    def _do_has_ended(self, state: State) -> None:
        if state.then:
            self._store.set(self._then_key, True)
            self._board.mark(self._watcher)

    def _leave(self, state: State) -> None:
        for delay in state.after:
            self._board.clock.cancel(after_timer(self.name, delay)[0])
        if state.do:
            self._waiter.cancel()
        if state.then:
            self._store.set(self._then_key, None)
        if state.exit:
            run_actions(state.exit, self._context)


def after_timer(machine: str, delay: int) -> tuple[str, Event]:
    """The name and the event of the timer for an `after`."""
    return f"machine/{machine}/after/{delay}", Event(AFTER, (("ms", delay),), to=f"machine/{machine}")


def start_together(board: Blackboard, machines: list[Machine]) -> None:
    for machine in machines:
        machine.place_at_start()
    board.schedule([(machine.enter,) for machine in machines])
