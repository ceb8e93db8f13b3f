"""A chart is a compiled state machine. It never changes, so any number of live machines can share it.

What does change while a machine runs is kept in the slots that are declared here.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from blackboard import Slot
from fsm.actions import Actions
from fsm.context import Context
from fsm.expressions.terms import Expression
from fsm.reactions import Reaction
from fsm.source.nodes import SourceLocation

STATE = Slot[str]("state", str, ("machine",))
"""Each machine's current state. It holds nothing while the machine is not running."""
WAITING_AT = Slot[int]("paused", int, ("machine",))
"""While a state's `do` waits: the index of its next action."""
THEN_IS_DUE = Slot[bool]("then", bool, ("machine",))
"""True from the end of a state's `do` until its `then` is tried."""


def state_kind(machine: str) -> str:
    """The kind that a machine's states are declared under."""
    return f"state of '{machine}'"


@dataclass(frozen=True, slots=True)
class Branch(Reaction):
    to: str | None
    place: SourceLocation


@dataclass(frozen=True, slots=True)
class Transition:
    """Of its branches, the first whose guards all hold is taken."""

    number: int
    """Unique in its machine. Of two that could take one event, the lower is tried first."""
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
    do: Actions
    exit: Actions
    on: Mapping[str, tuple[Transition, ...]]
    after: Mapping[int, Transition]
    when: tuple[Transition, ...]
    then: Transition | None
    options: Mapping[str, Transition]
    place: SourceLocation

    def transitions(self) -> Iterator[Transition]:
        for listening in self.on.values():
            yield from listening
        yield from (*self.after.values(), *self.when, *self.options.values())
        if self.then:
            yield self.then


@dataclass(frozen=True, eq=False)
class Chart:
    name: str
    states: Mapping[str, State]
    start: str
    on: Mapping[str, tuple[Transition, ...]]
    topics: frozenset[tuple[str, str]]
    """Each event that some state listens to, with the address it is heard at."""
    place: SourceLocation

    def transitions_from(self, state: str) -> Iterator[Transition]:
        yield from self.states[state].transitions()
        for listening in self.on.values():
            yield from listening

    def has_a_way_out(self, state: str) -> bool:
        return bool(_targets(self.transitions_from(state)) - {state})

    def unreachable_states(self) -> list[State]:
        anywhere = (found for listening in self.on.values() for found in listening)
        reached = {self.start, *_targets(anywhere)}
        frontier = list(reached)
        while frontier:
            frontier += (new := _targets(self.states[frontier.pop()].transitions()) - reached)
            reached |= new
        return [state for name, state in self.states.items() if name not in reached]


def _targets(transitions: Iterator[Transition]) -> set[str]:
    return {branch.to for transition in transitions for branch in transition.branches if branch.to}
