"""The keys of a conversation, and of an option in its script."""

from pydantic import Field

from fsm import Invalid, Many, Map, Model, Node, Prose, Raw, Text
from fsm.source.scalars import Named, Word
from fsm.source.schema import Keyed
from waypoints.features.machines.scripted import ScriptedSpec


class OptionSpec(Model):
    """Something that the player can say in a conversation. If it needs only `do`, write just the script."""

    noun = "an option"
    shorthand = "do"

    do: Many[Raw] = ()
    """The script that follows when the player chooses this option."""
    guard: Prose | None = Field(None, alias="if")
    """The option is offered only while this condition holds."""
    topic: Word | None = None
    """The option is offered only after the action `unlock_topic` has unlocked this topic."""
    once: bool = False
    """The option disappears once it has been heard to its end. This is the default under `topics`."""
    sticky: bool = False
    """The option stays after it has been heard.

    This is the default under `options`, and for an option that ends in `leave`.
    """
    name: Word | None = None
    """The name by which `goto` and saves know the option. The default is made from its first five words."""
    on: Many[Prose] = ()
    """Events that start the conversation with this option's script."""

    @classmethod
    def long_form(cls, node: Node) -> Node:
        """Also accepts a script of one step that is written among the option's own keys."""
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
    """What is said and done: lines, actions, and the steps `options`, `topics`, `goto` and `leave`."""


class ConversationKeys(Model):
    conversations: Named[ConversationSpec] = {}
    """The conversations that take place here, each under its name."""
