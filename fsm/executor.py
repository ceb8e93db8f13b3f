"""The adapter to the `transitions` library.

The library chooses transitions, tests guards, and orders exits and entries. A flat chart runs on its
`Machine`, and a nested chart on its `HierarchicalMachine`.

The library's machine holds no state of its own. Its model is an executor, whose `state` is a view of the
store, and its callbacks go to a `Runner`. Authors' strings reach the library only as names, never as
callbacks. States and transitions are added to it only when they are first needed, since most machines of a
large program never move.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple, Protocol, cast

import transitions
from transitions.extensions.nesting import HierarchicalMachine, NestedEventData, NestedState, NestedTransition

from fsm.chart import Branch, Chart, State, Transition
from fsm.context import Context
from fsm.expressions.terms import all_hold

_ROOT = "(machine)"
_OPTIONS: dict[str, Any] = {"model": None, "initial": None, "auto_transitions": False, "send_event": True}


class Step(NamedTuple):
    """One branch of a transition, out of one state."""

    source: State
    transition: Transition
    branch: Branch


class Runner(Protocol):
    """What a change of state does. The calls come in the order in which they stand here."""

    @property
    def configuration(self) -> str: ...
    def remembered_for(self, branch: Branch) -> Sequence[str]: ...
    def announce(self, step: Step, entered: Sequence[str]) -> None: ...
    def exit_state(self, name: str) -> None: ...
    def carry_out(self, branch: Branch, context: Context[Any], configuration: str | None) -> None: ...
    def enter_state(self, name: str) -> None: ...


class Executor:
    """Turns events and requests into the library's triggers."""

    def __init__(self, chart: Chart, runner: Runner, machine: transitions.Machine) -> None:
        self.runner = runner
        self._chart = chart
        self._machine = machine
        self._triggers: dict[tuple[object, str], str] = {}

    def hear(self, names: tuple[str, ...], configuration: str, context: Context[Any]) -> bool:
        """Offers an event, which has these names, to the active states. Returns whether any listens."""
        key = names, configuration
        if (trigger := self._triggers.get(key)) is None:
            trigger = self._triggers[key] = f"on {' '.join(names)}" * self._add_listeners(*key)
        if trigger:
            self._fire(trigger, context)
        return bool(trigger)

    def attempt(self, state: State, transition: Transition, context: Context[Any]) -> bool:
        """Takes the first branch whose guards hold. Returns whether there was one."""
        if (trigger := self._triggers.get(key := (transition.number, state.name))) is None:
            trigger = self._triggers[key] = f"transition {transition.number}"
            self._add(trigger, state, [transition])
        return self._fire(trigger, context)

    def _add_listeners(self, names: tuple[str, ...], configuration: str) -> bool:
        raise NotImplementedError

    def _add(self, trigger: str, state: State, written: Iterable[Transition]) -> None:
        raise NotImplementedError

    def _fire(self, trigger: str, context: Context[Any]) -> bool:
        raise NotImplementedError


def executor_for(chart: Chart, runner: Runner) -> Executor:
    return _FlatExecutor(chart, runner) if chart.is_flat else _NestedExecutor(chart, runner)


def _listening(state: State, names: Iterable[str]) -> list[Transition]:
    return sorted((found for name in names for found in state.on.get(name, ())), key=attrgetter("number"))


def _conditions(step: Step) -> list[Any]:
    guards, label = step.branch.guards, step.transition.label
    return [lambda data: all_hold(guards, data.args[0], label)] if guards else []


class _Callbacks:
    """Makes the library call the model at each point of a change of state."""

    def callbacks(self, funcs: Iterable[Any], event_data: Any) -> None:
        """Every callback here is a function, so the library's look-ups, imports and logging are skipped."""
        for func in funcs:
            func(event_data)

    def set_state(self, state: Any, model: Any = None) -> None:
        """The library calls this between the exits and the entries, which is where a `do` belongs."""
        model.change_to(state)


class _Reporting:
    value: Any

    def enter(self, event_data: Any) -> None:
        event_data.model.runner.enter_state(self.value)

    def exit(self, event_data: Any) -> None:
        event_data.model.runner.exit_state(self.value)


class _FlatState(_Reporting, transitions.State):
    pass


class _FlatMachine(_Callbacks, transitions.Machine):
    state_cls = _FlatState

    def get_state(self, state: Any) -> Any:
        """A plain look-up. The library's own allows for enums, and runs four times in each transition."""
        return self.states[state]


class _FlatExecutor(Executor):
    def __init__(self, chart: Chart, runner: Runner) -> None:
        super().__init__(chart, runner, _FlatMachine(**_OPTIONS))

    @property
    def state(self) -> str:
        return self.runner.configuration

    def change_to(self, state: str) -> None:
        self.runner.carry_out(*self._under_way, state)

    def _add_listeners(self, names: tuple[str, ...], configuration: str) -> bool:
        state = self._chart.states[configuration]
        listening = [*_listening(state, names), *_listening(self._chart.root, names)]
        self._add(f"on {' '.join(names)}", state, listening)
        return bool(listening)

    def _add(self, trigger: str, state: State, written: Iterable[Transition]) -> None:
        machine = self._machine
        for step in (Step(state, found, branch) for found in written for branch in found.branches):
            target = step.branch.to
            machine.add_states(
                [name for name in {state.name, target or state.name} if name not in machine.states]
            )
            begin = partial(self._begin, step)
            machine.add_transition(trigger, state.name, target, _conditions(step), before=begin)

    def _fire(self, trigger: str, context: Context[Any]) -> bool:
        return self._machine.events[trigger].trigger(self, context)

    def _begin(self, step: Step, data: Any) -> None:
        self._under_way = step.branch, data.args[0]
        self.runner.announce(step, ())
        if step.branch.to is None:
            self.runner.carry_out(*self._under_way, None)


class _NestedState(_Reporting, NestedState):
    separator = "/"


class _NestedMachine(_Callbacks, HierarchicalMachine):
    state_cls = _NestedState

    def __init__(self) -> None:
        super().__init__(**_OPTIONS)
        self.by_path: dict[str, _NestedState] = {}

    def get_state(self, state: Any, hint: Any = None) -> Any:
        """Every path here starts at the root, so there is no need to search scope by scope."""
        return self.by_path[state if isinstance(state, str) else "/".join(state)]


class _Change(NamedTuple):
    """A change of state, worked out once for each branch and each history that it goes back to."""

    transition: NestedTransition
    entered: list[str]
    initials: list[tuple[Any, list[str]]]
    left: Collection[str]
    """The states that are left, if they are active, with all that is inside them."""


class _NestedExecutor(Executor):
    """Takes an event in two rounds, so that the guards of every region see the same values.

    In the first round, the library finds the transitions whose guards hold. They are registered without
    targets, so nothing changes yet. In the second round, it carries each of them out.

    The library has no history, and does not enter the regions beside a deep target. So the executor points
    each state's `initial` towards the target, and then sends the library to the outermost state to enter.
    """

    def __init__(self, chart: Chart, runner: Runner) -> None:
        super().__init__(chart, runner, machine := _NestedMachine())
        self._states = {name: _NestedState(name or _ROOT) for name in ("", *chart.states)}
        self._order = {name: number for number, name in enumerate(chart.states)}
        self._leaves: dict[str, list[str]] = {}
        self._configurations: dict[str, str] = {}
        self._changes: dict[tuple[object, ...], _Change] = {}
        self._added: set[tuple[str, str]] = set()
        self._chosen: list[Step] = []
        for name, state in chart.states.items():
            self._states[state.parent].add_substate(self._states[name])
        machine.by_path |= {self._path(name): state for name, state in self._states.items()}
        machine.add_states(self._states[""])

    @property
    def state(self) -> list[str]:
        if (leaves := self._leaves.get(configuration := self.runner.configuration)) is None:
            names = (name for name in configuration.split() if not self._chart.states[name].children)
            leaves = self._leaves[configuration] = list(map(self._path, names))
        return leaves

    def change_to(self, leaves: Any) -> None:
        if (configuration := self._configurations.get(key := str(leaves))) is None:
            names = sorted(set(_names_in(leaves)), key=self._order.__getitem__)
            configuration = self._configurations[key] = " ".join(names)
        self.runner.carry_out(*self._under_way, configuration)

    def _path(self, name: str) -> str:
        return "/".join([_ROOT, *reversed(self._chart.lineage(name))])

    def _add_listeners(self, names: tuple[str, ...], configuration: str) -> bool:
        trigger, states = f"on {' '.join(names)}", (*self._chart.active(configuration), self._chart.root)
        listening = [(state, found) for state in states if (found := _listening(state, names))]
        for state, found in listening:
            if (trigger, state.name) not in self._added:
                self._added.add((trigger, state.name))
                self._add(trigger, state, found)
        return bool(listening)

    def _add(self, trigger: str, state: State, written: Iterable[Transition]) -> None:
        for step in (Step(state, found, branch) for found in written for branch in found.branches):
            choose = partial(self._choose, step)
            self._machine.add_transition(
                trigger, self._path(state.name), None, _conditions(step), after=choose
            )

    def _choose(self, step: Step, _: object) -> None:
        self._chosen.append(step)

    def _fire(self, trigger: str, context: Context[Any]) -> bool:
        self._chosen = []
        cast(HierarchicalMachine, self._machine).trigger_event(self, trigger, context)
        left: set[str] = set()
        for step in self._chosen:
            if not left or left.isdisjoint(["", *self._chart.lineage(step.source.name)]):
                left.update(self._take(step, context))
        return bool(self._chosen)

    def _take(self, step: Step, context: Context[Any]) -> Iterable[str]:
        """Returns the states that were left."""
        source, _, branch = step
        if branch.to is None:
            self.runner.announce(step, ())
            self.runner.carry_out(branch, context, None)
            return ()
        wanted = branch.to, *self.runner.remembered_for(branch)
        if (change := self._changes.get(key := (source.name, wanted))) is None:
            change = self._changes[key] = self._plan(source.name, wanted)
        for state, initial in change.initials:
            state.initial = initial
        self._under_way = branch, context
        self.runner.announce(step, change.entered)
        change.transition.execute(NestedEventData(None, None, self._machine, self, (), {}))
        return change.left

    def _plan(self, source: str, wanted: Sequence[str]) -> _Change:
        chart = self._chart
        top = chart.outermost_entered(source, wanted[0])
        entered = [top, *chart.entered_below(top, wanted)]
        initials: dict[str, list[str]] = {name: [] for name in entered}
        for name in entered[1:]:
            initials[chart.states[name].parent].append(name)
        around = chart.state(chart.state(top).parent)
        return _Change(
            NestedTransition(self._path(source), self._path(top)),
            entered,
            [(self._states[name], inside) for name, inside in initials.items() if inside],
            [top] if around.has_regions else around.children,
        )


def _names_in(paths: Any) -> Iterable[str]:
    """The states on the library's paths, which it gives as one text or as lists inside lists."""
    if isinstance(paths, str):
        return paths.split("/")[1:]
    return (name for inner in paths for name in _names_in(inner))
