"""The keys that wire an object to others."""

from pydantic import Field

from fsm import Many, Map, Model, Node, Prose, Raw, Text, fold
from fsm.source.scalars import Named
from fsm.source.schema import Keyed
from fsm.types import TypeWord


class ResponseSpec(Model):
    """A list of actions can stand for its `do`."""

    noun = "a response"

    guard: Prose | None = Field(default=None, alias="if")
    """A condition."""
    do: Many[Raw] = ()
    """Actions."""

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
    """The type of its `event.value`, if it takes one."""


class OutputSpec(Model):
    noun = "an object's own output"
    shorthand = "value"

    value: TypeWord | None = None
    """The type of its value, if it has one."""


class WiringKeys(Model):
    inputs: Many[Named[InputSpec]] = ()
    """Its own, by name. One with a built-in input's name runs after that."""
    announces: Many[Named[OutputSpec]] = ()
    """Its own outputs, by name, for `announce`."""
    outputs: Many[Raw] = ()
    """From its outputs to other objects' inputs."""
    listens: Many[Keyed[Prose, Many[Raw]]] = ()
    """By event: one of its own inputs, or `{input, value, if, after, times}`, or a list."""
    on: Many[Keyed[Prose, ResponseSpec]] = ()
    """By event."""
