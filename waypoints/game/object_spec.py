"""The keys that any object may have. Its kind's keys and its own properties stand beside them."""

from typing import Annotated

from pydantic import Field

from fsm.source.nodes import Map, Node, Text, fold
from fsm.source.scalars import Named, Prose, Raw, Word, one_of
from fsm.source.schema import Keyed, Many, Model
from fsm.types import Identifier, TypeWord, VariableSpec
from waypoints.core.fields import Color, Position, Rotation, Size
from waypoints.game.appearance import Lamp

SHAPES = ("box", "sphere", "cylinder", "cone")
MAX_CAP = 1000


class PieceSpec(Model):
    """One of an object's several shapes. With no surface of its own, it has the object's."""

    noun = "a piece"

    shape: Annotated[str, one_of(*SHAPES)] | None = None
    """It is one metre across."""
    at: Position = (0.0, 0.0, 0.0)
    """A shape's centre, or a model's origin."""
    size: Size = (1.0, 1.0, 1.0)
    """One number or three, which scale the shape or the model."""
    rotate: Rotation = (0.0, 0.0, 0.0)
    """A heading, or `[heading, pitch, roll]`."""
    color: Color | None = None
    """A shape's colour, or a tint for a model."""
    material: Prose | None = None
    """A built-in one, or one of the game's."""
    texture: Prose | None = None
    """A PNG or JPEG file, stretched over each face."""
    glow: bool = False
    """A shape is bright even in the dark."""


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


class ObjectSpec(PieceSpec):
    """Its kind's keys and its own properties stand beside these. `use` and `with` build it from prefabs."""

    noun = "an object"

    model: Prose | None = None
    """Instead of a shape: a `.glb` or `.gltf` file."""
    node: Prose | None = None
    """The node that it is, in the scene's model or its owner's."""
    clip: Prose | None = None
    """One of its model's clips, which loops from the start."""
    light: Lamp | None = None
    """It shines."""
    text: Raw | None = None
    """Written live on its front."""
    sound: Raw | None = None
    """Loops from it while it is visible, and lit if it is a light."""
    badge: bool = False
    """An object with no shape is drawn as a badge while it can be clicked."""
    label: Prose | None = None
    """Shown on hover and in the terminal. The default is made from its name."""
    visible_if: Prose | None = None
    """It is seen only while this condition holds, and `visible` too."""
    chapter: Prose | None = None
    """It exists only in this chapter."""
    exists_if: Prose | None = None
    """It exists only if this condition holds as the game, or its chapter, starts."""
    pool: Prose | None = None
    """It exists only if this pool draws it."""
    cap: Annotated[int, Field(ge=1, le=MAX_CAP)] | None = None
    """It is so many copies, which wait for `spawn`."""
    kind: Prose | None = None
    """Gives it properties, inputs and outputs."""

    pieces: Many[PieceSpec] = ()
    """Further shapes. They have no names, and cost the rules nothing."""
    groups: Many[Word] = ()
    """Game-wide names for several objects."""
    sends: Many[Prose] = ()
    """Events that a click sends, written as for `send`."""
    parts: Many[Named[Raw]] = ()
    """Objects by name, whose `at` and `rotate` are relative to it. Its `size` does not scale them."""
    properties: Many[Keyed[Identifier, VariableSpec]] = ()
    """Its own, by name. `set` can change them."""
    components: Many[Named[Raw]] = ()
    """Typed data, by the component's name."""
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
    emits: Many[Raw] = ()
    """Strikes what it reaches."""
    responds: Many[Keyed[Prose, ResponseSpec]] = ()
    """By stim."""
    resists: Many[Prose] = ()
    """Stims that it cancels, one for one."""


JOINED_KEYS = frozenset(name for name, field in ObjectSpec.model_fields.items() if field.default == ())
"""Each gathers what all the object's prefabs give it, so some hold a list of mappings."""
