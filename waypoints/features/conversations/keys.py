"""The keys of a conversation, and of an option in its script."""

from pydantic import Field

from fsm import Invalid, Many, Map, Model, Node, Prose, Raw, Text
from fsm.source.scalars import Named, Word
from fsm.source.schema import Keyed
from waypoints.features.machines.scripted import ScriptedSpec


class OptionSpec(Model):
    """A script can stand for its `do`."""

    noun = "an option"
    shorthand = "do"

    do: Many[Raw] = ()
    """The script that follows when it is chosen."""
    guard: Prose | None = Field(None, alias="if")
    """It is offered only while this holds."""
    topic: Word | None = None
    """It is offered only once `unlock_topic` has named this."""
    once: bool = False
    """It is gone once it has been heard to its end. That is the default under `topics`."""
    sticky: bool = False
    """It stays. That is the default under `options`, and for one that ends in `leave`."""
    name: Word | None = None
    """For `goto`, and for saves. The default is its first five words."""
    on: Many[Prose] = ()
    """Events that start the conversation with this option's script."""

    @classmethod
    def long_form(cls, node: Node) -> Node:
        """A lone step may stand among the option's own keys."""
        if not isinstance(node, Map):
            return super().long_form(node)
        own, step = node.separate(*cls.known_keys())
        if len(step) != 1 or own.separate("do")[0]:
            return node
        return Map([*own.items(), (Text("do"), step)], node.place)

    def after_reading(self, _: object) -> None:
        if self.once and self.sticky:
            raise Invalid("An option cannot be both 'once' and 'sticky'.", self.written_at)


class Options(Model):
    whole = "by_text"
    by_text: Keyed[Prose, OptionSpec]


class ConversationSpec(ScriptedSpec):
    noun = "a conversation"

    script: Many[Raw]
    """Lines and other actions, and the steps `options`, `topics`, `goto` and `leave`."""


class ConversationKeys(Model):
    conversations: Named[ConversationSpec] = {}
    """By name."""
