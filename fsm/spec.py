"""The models of a machine as it is written. Names, expressions and actions are checked in `compiling.py`."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from fsm.source.nodes import Map, Seq, adopt, is_empty
from fsm.source.scalars import Named, Prose, Raw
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
    """The next state. Without one, only the `do` runs."""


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
    """By event."""
    after: Transitions = {}
    """By duration since entry. Each is tried once, and cancelled by leaving."""
    when: Transitions = {}
    """By condition, taken as soon as it holds. It needs a `to`, and the first written wins."""
    then: Many[BranchSpec] = ()
    """Tried once, when `do` has finished."""

    def options(self) -> Mapping[Any, tuple[BranchSpec, ...]]:
        """Transitions that are taken on request, by label. A subclass decides how they are written."""
        return {}


class MachineSpec(Model):
    noun = "a machine"

    states: Named[StateSpec]
    """By name."""
    start: Prose | None = None
    """A state. The default is the first."""
    on: Transitions = {}
    """By event. Tried in every state, when the state's own `on` takes no transition."""
