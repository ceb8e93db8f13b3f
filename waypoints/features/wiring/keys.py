"""The keys that wire an object to others."""

from pydantic import Field

from fsm import Many, Map, Model, Node, Prose, Raw, Text, fold
from fsm.source.scalars import Named
from fsm.source.schema import Keyed
from fsm.types import TypeWord


class ResponseSpec(Model):
    """What an object does when something happens. If it needs no `if`, write just the list of actions."""

    noun = "a response"

    guard: Prose | None = Field(default=None, alias="if")
    """The actions run only if this condition holds."""
    do: Many[Raw] = ()
    """The actions to run."""

    @classmethod
    def long_form(cls, node: Node) -> Node:
        if isinstance(node, Map) and any(
            fold(key) in ("do", "value") or (fold(key) == "if" and isinstance(value, Text))
            for key, value in node.items()
        ):
            return node
        return Map([(Text("do"), node)], node.place)


class InputSpec(ResponseSpec):
    noun = "an object's own input"

    value: TypeWord | None = None
    """The type of value that the input takes, if any. Its actions read the value as `event.value`."""


class OutputSpec(Model):
    noun = "an object's own output"
    shorthand = "value"

    value: TypeWord | None = None
    """The type of value that the output carries, if any."""


class WiringKeys(Model):
    inputs: Many[Named[InputSpec]] = ()
    """The object's own inputs, each under its name.

    If one has the name of a built-in input, it runs after the built-in one.
    """
    announces: Many[Named[OutputSpec]] = ()
    """The object's own outputs, each under its name. The action `announce` sends them."""
    outputs: Many[Raw] = ()
    """Connections from this object's outputs to the inputs of other objects."""
    listens: Many[Keyed[Prose, Many[Raw]]] = ()
    """For each event, which of this object's inputs it gives.

    Write an input's name, or `{input, value, if, after, times}`, or a list of those.
    """
    on: Many[Keyed[Prose, ResponseSpec]] = ()
    """What the object does when an event happens, under the name of each event."""
