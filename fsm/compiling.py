"""Compiles a machine as it is written into a chart, with every name resolved and every expression typed."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import count, pairwise
from typing import TypeVar

from fsm.actions import compile_actions
from fsm.chart import Branch, Chart, State, Transition, state_kind
from fsm.expressions.statements import compile_interest
from fsm.expressions.terms import Expression
from fsm.names import Names
from fsm.reactions import compile_reaction
from fsm.scope import Scope
from fsm.source.nodes import SourceLocation, Text, fold
from fsm.source.problems import Invalid, repeated
from fsm.source.scalars import Name, to_milliseconds
from fsm.spec import BranchSpec, MachineSpec, StateSpec
from fsm.types import UNKNOWN_EVENT

T = TypeVar("T")
Branches = tuple[BranchSpec, ...]


def declare_machine(name: str, spec: MachineSpec | None, names: Names) -> None:
    """Declare all machines before compiling any: they may ask for one another's states."""
    names.declare("machine", name)
    for state in spec.states if spec else ():
        names.declare(state_kind(name), str(state))


def compile_chart(name: str, spec: MachineSpec, scope: Scope) -> Chart:
    return _ChartCompiler(name, scope).chart(spec)


class _ChartCompiler:
    def __init__(self, name: str, scope: Scope) -> None:
        self._name = name
        self._scope = scope
        self._problems = scope.problems
        self._numbers = count()
        self._topics: set[tuple[str, str]] = set()

    def chart(self, spec: MachineSpec) -> Chart:
        if not spec.states:
            self._problems.error(spec.written_at, "A machine needs at least one state under 'states'.")
        states = {str(name): self._state(name, state) for name, state in spec.states.items()}
        start = self._target(spec.start) or next(iter(states), "")
        on = self._on(spec.on)  # Numbered last, so that a state's own are tried first.
        return Chart(self._name, states, start, on, frozenset(self._topics), spec.written_at)

    def _state(self, name: Name, spec: StateSpec) -> State:
        scope = self._scope
        after = self._unique(spec.after, _delay, lambda delay: delay)
        options = self._unique(spec.options(), _label, fold)
        return State(
            name=str(name),
            do=compile_actions(spec.do, scope.but(may_wait=True)) if spec.do else (),
            exit=compile_actions(spec.exit, scope),
            on=self._on(spec.on),
            after={delay: self._transition(f"after {key}", key.place, found) for key, delay, found in after},
            when=tuple(self._when(condition, branches) for condition, branches in spec.when.items()),
            then=self._transition("then", spec.then[0].written_at, spec.then) if spec.then else None,
            options={label: self._transition(label, key.place, found) for key, label, found in options},
            place=name.place,
        )

    def _on(self, written: Mapping[Text, Branches]) -> dict[str, tuple[Transition, ...]]:
        on: dict[str, tuple[Transition, ...]] = {}
        interests = self._unique(
            written, lambda key: compile_interest(key, self._scope), lambda heard: (heard.name, heard.subject)
        )
        for key, (name, event, _, only), branches in interests:
            self._topics.add((name, self._scope.address if event.addressed else ""))
            transition = self._transition(
                key, key.place, branches, [only] if only else [], self._scope.but(event=event)
            )
            on[name] = (*on.get(name, ()), transition)
        return on

    def _when(self, condition: Text, branches: Branches) -> Transition:
        for branch in branches:
            if branch.to is None:
                self._problems.error(
                    condition.place, "A 'when' needs a 'to': it would hold again at once, for ever."
                )
        guards = compile_reaction([condition], (), self._scope).guards
        return self._transition(f"when {condition}", condition.place, branches, guards)

    def _transition(
        self,
        label: str,
        place: SourceLocation,
        specs: Branches,
        shared: Sequence[Expression] = (),
        scope: Scope | None = None,
    ) -> Transition:
        scope = scope or self._scope
        self._warn_of_split_branches(specs)
        branches = []
        for spec in specs:
            own = compile_reaction([spec.guard], spec.do, scope)
            branches.append(Branch((*shared, *own.guards), own.do, self._target(spec.to), spec.written_at))
        return Transition(next(self._numbers), str(label), tuple(branches), place, len(shared))

    def _warn_of_split_branches(self, specs: Branches) -> None:
        """Actions need a '-' each, so authors often put one before each key of a transition too."""
        advice = "If the two are one transition, remove the '-' between them."
        for first, second in pairwise(specs):
            if first.guard is None:
                message = f"This is never tried: the transition above has no 'if'. {advice}"
                self._problems.warn(second.written_at, message)
            elif not first.do and first.to is None and second.guard is None:
                message = f"This 'if' does not guard the transition below, but blocks it. {advice}"
                self._problems.warn(first.written_at, message)

    def _target(self, state: Text | None) -> str | None:
        if state is not None:
            with self._problems.at(state.place):
                return self._scope.resolve(state_kind(self._name), state)
        return None

    def _unique(
        self, written: Mapping[Text, Branches], read: Callable[[Text], T], identity: Callable[[T], Hashable]
    ) -> Iterator[tuple[Text, T, Branches]]:
        """Yields each entry with its parsed key. Keys that are invalid or repeated are reported instead."""
        first_lines: dict[Hashable, int] = {}
        for key, branches in written.items():
            value = None
            with self._problems.at(key.place):
                value = read(key)
            if value is None:
                # Its branches may hold mistakes of their own.
                self._transition(key, key.place, branches, scope=self._scope.but(event=UNKNOWN_EVENT))
            elif identity(value) in first_lines:
                self._problems.error(key.place, repeated(key, first_lines[identity(value)]))
            else:
                first_lines[identity(value)] = key.place.line
                yield key, value, branches


def _label(key: Text) -> str:
    if key in BranchSpec.known_keys():
        raise Invalid(f"'{key}' stands where a choice's text should. Indent it under the choice above.")
    return str(key)


def _delay(key: Text) -> int:
    if (delay := to_milliseconds(key)) == 0:
        raise Invalid("An 'after' must be above zero. To go on at once, use 'then'.")
    return delay
