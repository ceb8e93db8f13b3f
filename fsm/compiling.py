"""Compiles a machine as it is written into a chart, with every name resolved and every expression typed."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, pairwise
from typing import TypeVar

from fsm.actions import compile_actions
from fsm.chart import Branch, Chart, State, Transition, state_kind
from fsm.expressions.statements import compile_interests, shared_event
from fsm.expressions.terms import Expression
from fsm.names import Names, NeverEqual, bare_name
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

    def declare_inside(outer: MachineSpec | StateSpec, is_in_a_region: bool) -> None:
        for state, inner in (*outer.states.items(), *outer.regions.items()):
            is_hidden = is_in_a_region or bool(outer.regions)
            cure = f"Write in_state('{bare_name(name)}', '{state}')."
            why = NeverEqual(f"state() gives only the innermost state, outside any regions. {cure}")
            names.declare(state_kind(name), str(state), why if is_hidden or inner.states else None)
            declare_inside(inner, is_hidden)

    if spec:
        declare_inside(spec, False)


def compile_chart(name: str, spec: MachineSpec, scope: Scope) -> Chart:
    return _ChartCompiler(name, scope).chart(spec)


class _ChartCompiler:
    def __init__(self, name: str, scope: Scope) -> None:
        self._name = name
        self._scope = scope
        self._problems = scope.problems
        self._numbers = count()
        self._topics: set[tuple[str, str]] = set()
        self._states: dict[str, State] = {}
        self._returning: list[Branch] = []
        """The branches that have a `history`."""

    def chart(self, spec: MachineSpec) -> Chart:
        if not (spec.states or spec.regions):
            self._problems.error(spec.written_at, "A machine needs at least one state under 'states'.")
        children, start = self._add_inside(spec, "")
        on = self._on(spec.on)  # Numbered last, so that a state's own transitions are tried first.
        root = State("", spec.written_at, on, children=children, start=start)
        remembered = {}
        for branch in sorted(self._returning, key=lambda branch: branch.history == "deep"):
            if branch.to in self._states and self._states[branch.to].children:
                remembered[branch.to] = branch.history
            else:
                self._problems.error(branch.place, "'history' needs a 'to' that has 'states' or 'regions'.")
        return Chart(self._name, root, self._states, frozenset(self._topics), remembered)

    def _add_inside(self, spec: MachineSpec | StateSpec, parent: str) -> tuple[tuple[str, ...], str]:
        """Compiles what is inside a machine or a state. Returns its children, and the child to start in."""
        if not (spec.states or spec.regions or spec.start):
            return (), ""
        if spec.states and spec.regions:
            cure = "Put the states in a region of their own."
            self._problems.error(spec.written_at, f"This has both 'states' and 'regions'. {cure}")
        children = []
        for name, inner in (*spec.states.items(), *spec.regions.items()):
            if name in self._states:
                line = self._states[name].place.line
                self._problems.error(name.place, f"This machine has another '{name}', on line {line}.")
                continue
            if name in spec.regions and not (inner.states or inner.regions):
                self._problems.error(name.place, f"The region '{name}' needs 'states' of its own.")
            self._add_state(name, inner, parent, f".{name}" if parent or spec.regions else "")
            children.append(str(name))
        if (start := self._target(spec.start)) and spec.start and start not in spec.states:
            self._problems.error(spec.start.place, "'start' must be one of the 'states' just beside it.")
        return tuple(children), start or str(next(iter(spec.states), ""))

    def _add_state(self, name: Name, spec: StateSpec, parent: str, suffix: str) -> None:
        scope = self._scope
        after = self._unique(spec.after, _delay, lambda delay: delay)
        options = self._unique(spec.options(), _label, fold)
        self._states[str(name)] = state = State(
            name=str(name),
            place=name.place,
            do=compile_actions(spec.do, scope.but(may_wait=True)) if spec.do else (),
            exit=compile_actions(spec.exit, scope),
            on=self._on(spec.on),
            after={delay: self._transition(f"after {key}", key.place, found) for key, delay, found in after},
            when=tuple(self._when(condition, branches) for condition, branches in spec.when.items()),
            then=self._transition("then", spec.then[0].written_at, spec.then) if spec.then else None,
            done=self._transition("done", spec.done[0].written_at, spec.done) if spec.done else None,
            options={label: self._transition(label, key.place, found) for key, label, found in options},
            is_final=spec.final,
            parent=parent,
            suffix=suffix,
        )
        children, start = self._add_inside(spec, state.name)
        if children:
            self._states[state.name] = replace(state, children=children, start=start)
        if spec.final and children:
            self._problems.error(name.place, "A 'final' state can have no states inside it.")
        if spec.done and not _can_finish(spec):
            where = "in each of its regions" if spec.regions else "among its 'states'"
            message = f"This 'done' is never tried. It needs a state with 'final: true' {where}."
            self._problems.warn(spec.done[0].written_at, message)

    def _on(self, written: Mapping[Text, Branches]) -> dict[str, tuple[Transition, ...]]:
        on: dict[str, tuple[Transition, ...]] = {}
        keys = self._unique(
            written,
            lambda key: compile_interests(key, self._scope),
            lambda interests: frozenset((heard.name, heard.subject) for heard in interests),
        )
        for key, interests, branches in keys:
            scope = self._scope.but(event=shared_event(interests))
            transition = self._transition(key, key.place, branches, scope)
            for name, event, _, only in interests:
                self._topics.add((name, self._scope.address if event.addressed else ""))
                on[name] = (*on.get(name, ()), _guarded(transition, [only] if only else []))
        return on

    def _when(self, condition: Text, branches: Branches) -> Transition:
        for branch in branches:
            if branch.to is None:
                self._problems.error(
                    condition.place, "A 'when' needs a 'to': it would hold again at once, for ever."
                )
        guards = compile_reaction([condition], (), self._scope).guards
        return _guarded(self._transition(f"when {condition}", condition.place, branches), guards)

    def _transition(
        self,
        label: str,
        place: SourceLocation,
        specs: Branches,
        scope: Scope | None = None,
    ) -> Transition:
        scope = scope or self._scope
        self._warn_of_split_branches(specs)
        branches = []
        for spec in specs:
            own, target = compile_reaction(spec.conditions(), spec.do, scope), self._target(spec.to)
            branches.append(Branch(own.guards, own.do, target, spec.written_at, spec.history or ""))
            if spec.history and (target or spec.to is None):
                self._returning.append(branches[-1])
        return Transition(next(self._numbers), str(label), tuple(branches), place, 0)

    def _warn_of_split_branches(self, specs: Branches) -> None:
        """Actions need a '-' each, so authors often put one before each key of a transition too."""
        advice = "If the two are one transition, remove the '-' between them."
        for first, second in pairwise(specs):
            if all(condition is None for condition in first.conditions()):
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
                # The key is wrong, but its branches may hold mistakes that should be reported too.
                self._transition(key, key.place, branches, scope=self._scope.but(event=UNKNOWN_EVENT))
            elif identity(value) in first_lines:
                self._problems.error(key.place, repeated(key, first_lines[identity(value)]))
            else:
                first_lines[identity(value)] = key.place.line
                yield key, value, branches


def _guarded(transition: Transition, guards: Sequence[Expression]) -> Transition:
    """The transition with these guards before each branch's own."""
    if not guards:
        return transition
    branches = tuple(replace(branch, guards=(*guards, *branch.guards)) for branch in transition.branches)
    return replace(transition, branches=branches, shared_guards=len(guards))


def _can_finish(spec: StateSpec) -> bool:
    if spec.regions:
        return all(map(_can_finish, spec.regions.values()))
    return any(state.final for state in spec.states.values())


def _label(key: Text) -> str:
    if key in ("if", "do", "to"):
        raise Invalid(f"'{key}' stands where a choice's text should. Indent it under the choice above.")
    return str(key)


def _delay(key: Text) -> int:
    if (delay := to_milliseconds(key)) == 0:
        raise Invalid("An 'after' must be above zero. To go on at once, use 'then'.")
    return delay
