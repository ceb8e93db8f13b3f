"""A machine as it is written. Names, expressions and actions are checked later, in `compiling`."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from fsm.source.nodes import Map, Seq, adopt, is_empty
from fsm.source.scalars import Named, Prose, Raw
from fsm.source.schema import Keyed, Many, Model


class BranchSpec(Model):
    noun = "a transition"
    shorthand = "to"

    guard: Prose | None = Field(None, alias="if")
    do: Many[Raw] = ()
    to: Prose | None = None


def _at_least_one(value: Any) -> Any:
    """An empty transition is one that does nothing, not an empty list of them."""
    node = adopt(value)
    return Seq([Map((), node.place)], node.place) if is_empty(node) or node in ({}, []) else node


TransitionSpec = Annotated[Many[BranchSpec], BeforeValidator(_at_least_one)]
Transitions = Keyed[Prose, TransitionSpec]


class StateSpec(Model):
    noun = "a state"

    do: Many[Raw] = ()
    exit: Many[Raw] = ()
    on: Transitions = {}
    after: Transitions = {}
    when: Transitions = {}
    then: Many[BranchSpec] = ()

    def options(self) -> Mapping[Any, tuple[BranchSpec, ...]]:
        """Transitions that are taken on request, by label. A subclass decides how they are written."""
        return {}


class MachineSpec(Model):
    noun = "a machine"

    states: Named[StateSpec]
    start: Prose | None = None
    on: Transitions = {}
