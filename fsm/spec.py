"""The models of a machine as it is written. Names, expressions and actions are checked in `compiling.py`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from fsm.source.nodes import Map, Seq, Text, adopt, is_empty
from fsm.source.scalars import Name, Named, Prose, Raw, one_of
from fsm.source.schema import Keyed, Many, Model


class BranchSpec(Model):
    """Of a list of these, the first whose `if` holds is taken."""

    noun = "a transition"
    shorthand = "to"

    guard: Prose | None = Field(None, alias="if")
    """A condition."""
    do: Many[Raw] = ()
    """Actions."""
    to: Prose | None = None
    """The next state, at any level. Without one, only the `do` runs."""
    history: Annotated[str, one_of("shallow", "deep")] | None = None
    """Go back to where that state was left: one level down, or all the way."""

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
    """Actions on entry. They may `wait`, and leaving the state cancels the rest."""
    exit: Many[Raw] = ()
    """Actions on leaving."""
    on: Transitions = {}
    """By event, or by several with commas between."""
    after: Transitions = {}
    """By duration since entry. Each is tried once, and cancelled by leaving."""
    when: Transitions = {}
    """By condition, taken as soon as it holds. It needs a `to`, and the first written wins."""
    then: Many[BranchSpec] = ()
    """Tried once, when `do` has finished."""
    states: Named["StateSpec"] = {}
    """The states inside it, by name. One of them is active while it is."""
    start: Prose | None = None
    """One of its `states`. The default is the first."""
    regions: Named["StateSpec"] = {}
    """By name, each with `states` of its own. All of them are active while it is."""
    final: bool = False
    """When its `do` has finished, the state around it takes its `done`."""
    done: Many[BranchSpec] = ()
    """Tried once, when the state inside it is `final`, or when that is so in all its regions."""

    def options(self) -> Mapping[Any, tuple[BranchSpec, ...]]:
        """Transitions that are taken on request, by label. A subclass decides how they are written."""
        return {}


class MachineSpec(Model):
    noun = "a machine"

    states: Named[StateSpec] = {}
    """By name."""
    start: Prose | None = None
    """A state. The default is the first."""
    regions: Named[StateSpec] = {}
    """In place of `states`: by name, each with `states` of its own. All of them are active at once."""
    on: Transitions = {}
    """By event. Tried in every state, when no state's own `on` takes a transition."""


def every_state(spec: Any) -> Iterator[tuple[Name, Any]]:
    """The states and regions inside a machine or a state, at every level, in written order."""
    for name, inner in (*spec.states.items(), *spec.regions.items()):
        yield name, inner
        yield from every_state(inner)
