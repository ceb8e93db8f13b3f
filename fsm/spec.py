"""The models of a machine as it is written. Names, expressions and actions are checked in `compiling.py`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from fsm.source.nodes import Map, Seq, Text, adopt, is_empty
from fsm.source.scalars import Name, Named, Prose, Raw, one_of
from fsm.source.schema import Keyed, Many, Model


class BranchSpec(Model):
    """A transition says what a machine does next. In a list of them, the first whose `if` holds is taken."""

    noun = "a transition"
    shorthand = "to"

    guard: Prose | None = Field(None, alias="if")
    """The transition is taken only if this condition holds."""
    do: Many[Raw] = ()
    """The actions to run when the transition is taken."""
    to: Prose | None = None
    """The state to go to, which may be at any level. Without it, only the `do` runs."""
    history: Annotated[str, one_of("shallow", "deep")] | None = None
    """Returns to what was active inside the `to` state when it was last left.

    `shallow` restores one level, and `deep` restores every level.
    """

    def conditions(self) -> Sequence[Text | None]:
        return [self.guard]


def _at_least_one(value: Any) -> Any:
    """An empty transition is one that does nothing, not an empty list of them."""
    node = adopt(value)
    return Seq([Map((), node.place)], node.place) if is_empty(node) or node in ({}, []) else node


TransitionSpec = Annotated[Many[BranchSpec], BeforeValidator(_at_least_one)]
Transitions = Keyed[Prose, TransitionSpec]


class StateSpec(Model):
    noun = "a state"

    do: Many[Raw] = ()
    """The actions to run on entering the state.

    They may `wait`. Leaving the state cancels any that are left.
    """
    exit: Many[Raw] = ()
    """The actions to run on leaving the state."""
    on: Transitions = {}
    """A transition for each event that the state listens to. Put commas between events that share one."""
    after: Transitions = {}
    """A transition for each delay, such as `5s`, counted from entering the state.

    Each is tried once. Leaving the state cancels it.
    """
    when: Transitions = {}
    """A transition for each condition, taken as soon as the condition holds.

    Each needs a `to`. If several hold, the first that is written wins.
    """
    then: Many[BranchSpec] = ()
    """A transition that is tried once, when `do` has finished."""
    states: Named["StateSpec"] = {}
    """The states inside this state, each under its name. One of them is active at a time."""
    start: Prose | None = None
    """Which of its `states` is entered first. The default is the first that is written."""
    regions: Named["StateSpec"] = {}
    """Groups of states that run side by side inside this state. Each has a name, and `states` of its own."""
    final: bool = False
    """Marks a last state. When its `do` has finished, the state around it tries its `done`."""
    done: Many[BranchSpec] = ()
    """A transition that is tried once, when a `final` state inside this one has finished.

    With `regions`, every region must have finished.
    """

    def options(self) -> Mapping[Any, tuple[BranchSpec, ...]]:
        """Transitions that are taken on request, by label. A subclass decides how they are written."""
        return {}


class MachineSpec(Model):
    noun = "a machine"

    states: Named[StateSpec] = {}
    """The machine's states, each under its name."""
    start: Prose | None = None
    """The state that the machine starts in. The default is the first that is written."""
    regions: Named[StateSpec] = {}
    """Use this instead of `states` for groups of states that run side by side.

    Each has a name, and `states` of its own.
    """
    on: Transitions = {}
    """A transition for each event that the machine listens to in every state.

    It is tried only if no active state takes a transition of its own.
    """


def every_state(spec: Any) -> Iterator[tuple[Name, Any]]:
    """The states and regions inside a machine or a state, at every level, in written order."""
    for name, inner in (*spec.states.items(), *spec.regions.items()):
        yield name, inner
        yield from every_state(inner)
