"""A chart is a compiled state machine. It never changes, so any number of live machines can share it.

States form a tree under the chart's `root`. The states that are active together are a *configuration*, which
is written as their names in written order, with spaces between. A flat chart's is just one name.

What does change while a machine runs is kept in the slots that are declared here.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from blackboard import Slot
from fsm.actions import Actions
from fsm.context import Context
from fsm.expressions.terms import Expression
from fsm.reactions import Reaction
from fsm.source.nodes import SourceLocation

STATE = Slot[str]("state", str, ("machine",))
"""Each machine's configuration. It holds nothing while the machine is not running."""
HISTORY = Slot[str]("state history", str, ("machine", ""))
"""For a state that has been left, and that a `history` returns to: the states that were active inside it."""
# The keys of these three are a machine's name and a state's `suffix`.
WAITING_AT = Slot[int]("paused", int, ("machine",))
"""While a state's `do` waits: the index of its next action."""
THEN_IS_DUE = Slot[bool]("then", bool, ("machine",))
"""True from the end of a state's `do` until its `then` is tried."""
DONE_IS_DUE = Slot[bool]("done is due", bool, ("machine",))
"""True from when a state's inside has finished until its `done` is tried."""
MACHINE_SLOTS: tuple[Slot[Any], ...] = STATE, HISTORY, WAITING_AT, THEN_IS_DUE, DONE_IS_DUE


def state_kind(machine: str) -> str:
    """The kind that a machine's states are declared under."""
    return f"state of '{machine}'"


@dataclass(frozen=True, slots=True)
class Branch(Reaction):
    to: str | None
    place: SourceLocation
    history: str = ""
    """"shallow" or "deep", if it goes back to where its target was left."""


@dataclass(frozen=True, slots=True)
class Transition:
    """Of its branches, the first whose guards all hold is taken."""

    number: int
    """Decides the order: of two transitions that could take an event, the lower number is tried first.

    A transition that is written for several events is compiled once for each, all under the same number.
    """
    label: str
    branches: tuple[Branch, ...]
    place: SourceLocation
    shared_guards: int
    """How many of each branch's guards come from the label, and not from its `if`."""

    @property
    def guards(self) -> list[Expression]:
        return [guard for branch in self.branches for guard in branch.guards]

    def holds(self, context: Context[Any]) -> bool:
        return any(all(guard(context) for guard in branch.guards) for branch in self.branches)


@dataclass(frozen=True, slots=True)
class State:
    name: str
    place: SourceLocation
    on: Mapping[str, tuple[Transition, ...]]
    do: Actions = ()
    exit: Actions = ()
    after: Mapping[int, Transition] = field(default_factory=dict)
    when: tuple[Transition, ...] = ()
    then: Transition | None = None
    done: Transition | None = None
    options: Mapping[str, Transition] = field(default_factory=dict)
    is_final: bool = False
    parent: str = ""
    children: tuple[str, ...] = ()
    start: str = ""
    """The child that is entered by default. It is empty if there is none, or if the children are regions."""
    suffix: str = ""
    """Keeps this state's keys and timers apart from those of other active states.

    It is empty for a top-level state.
    """

    @property
    def has_regions(self) -> bool:
        return bool(self.children) and not self.start

    def transitions(self) -> Iterator[Transition]:
        for listening in self.on.values():
            yield from listening
        yield from (*self.after.values(), *self.when, *self.options.values())
        yield from filter(None, (self.then, self.done))


@dataclass(frozen=True, eq=False)
class Chart:
    name: str
    root: State
    """Stands for the whole machine, and has the machine's own `on`. Its name is empty."""
    states: Mapping[str, State]
    """The states of every level, in written order."""
    topics: frozenset[tuple[str, str]]
    """Each event that some state listens to, with the address it is heard at."""
    remembered: Mapping[str, str]
    """The states that a `history` returns to, each with the deepest kind of history that does so."""
    _active: dict[str, tuple[State, ...]] = field(default_factory=dict, init=False)

    @property
    def place(self) -> SourceLocation:
        return self.root.place

    @property
    def is_flat(self) -> bool:
        return not self.root.has_regions and len(self.root.children) == len(self.states)

    def state(self, name: str) -> State:
        return self.states[name] if name else self.root

    def transitions(self) -> Iterator[Transition]:
        return (found for state in (*self.states.values(), self.root) for found in state.transitions())

    @cached_property
    def by_number(self) -> Mapping[int, Transition]:
        return {transition.number: transition for transition in self.transitions()}

    def lineage(self, name: str) -> list[str]:
        """The state, and then each state that it is inside, outwards. The root is left out."""
        names = []
        while name:
            names.append(name)
            name = self.states[name].parent
        return names

    def active(self, configuration: str) -> tuple[State, ...]:
        """A configuration's states, the deepest first, and in written order within each level."""
        if (found := self._active.get(configuration)) is None:
            names = sorted(configuration.split(), key=lambda name: -len(self.lineage(name)))
            found = self._active[configuration] = tuple(self.states[name] for name in names)
        return found

    def innermost(self, configuration: str) -> str:
        """The deepest active state outside any regions. With regions, that is the state that has them."""
        state = self.root
        for name in configuration.split():
            if state.has_regions:
                break
            state = self.states[name]
        return state.name

    def entered_below(self, top: str, wanted: Iterable[str] = ()) -> list[str]:
        """The states that are active inside `top` once it is entered on the way to the `wanted` ones."""
        chosen = {self.states[name].parent: name for target in wanted for name in self.lineage(target)}

        def below(state: State) -> Iterator[str]:
            for name in (chosen.get(state.name, state.start),) if state.start else state.children:
                yield name
                yield from below(self.states[name])

        return list(below(self.state(top)))

    def history_of(self, outer: str, configuration: str, depth: str) -> list[str]:
        """The states of a configuration that a "shallow" or a "deep" history of `outer` goes back to.

        Regions do not count as a level, since all of them are always entered.
        """
        inside, open_states = [], {outer}
        for name in configuration.split():
            if (parent := self.states[name].parent) in open_states:
                inside.append(name)
                if depth == "deep" or self.states[parent].has_regions:
                    open_states.add(name)
        return inside

    def outermost_entered(self, source: str, target: str) -> str:
        """The outermost state that a transition enters. If that state is active, it is left first."""
        around_source, around_target = self.lineage(source), self.lineage(target)
        if source in around_target or target in around_source:
            return source if source in around_target else target
        top = next(name for name in reversed(around_target) if name not in around_source)
        parent = self.state(self.states[top].parent)
        # To get from one region into another, the state that has them both is left and entered again.
        return parent.name if source and parent.has_regions else top
