"""The keys that any object may have. Its kind's keys and its own properties stand beside them."""

from typing import Annotated

from pydantic import Field

from fsm.source.nodes import Map, Node, Text, fold
from fsm.source.scalars import Named, Prose, Raw, Word, one_of
from fsm.source.schema import Keyed, Many, Model
from fsm.types import Identifier, TypeWord, VariableSpec
from waypoints.game.appearance import Lamp
from waypoints.game.fields import Color, Position, Rotation, Size

SHAPES = ("box", "sphere", "cylinder", "cone")
MAX_CAP = 1000


class PieceSpec(Model):
    noun = "a piece"

    shape: Annotated[str, one_of(*SHAPES)] | None = None
    at: Position = (0.0, 0.0, 0.0)
    size: Size = (1.0, 1.0, 1.0)
    rotate: Rotation = (0.0, 0.0, 0.0)
    color: Color | None = None
    material: Prose | None = None
    texture: Prose | None = None
    glow: bool = False


class ResponseSpec(Model):
    """Actions, or `{if, do}`."""

    noun = "a response"

    guard: Prose | None = Field(default=None, alias="if")
    do: Many[Raw] = ()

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


class OutputSpec(Model):
    shorthand = "value"

    value: TypeWord | None = None


class ObjectSpec(PieceSpec):
    """Each `Many` key gathers what all the object's prefabs give it, so some hold a list of mappings."""

    noun = "an object"

    model: Prose | None = None
    node: Prose | None = None
    clip: Prose | None = None
    light: Lamp | None = None
    text: Raw | None = None
    sound: Raw | None = None
    badge: bool = False
    label: Prose | None = None
    visible_if: Prose | None = None
    chapter: Prose | None = None
    exists_if: Prose | None = None
    pool: Prose | None = None
    cap: Annotated[int, Field(ge=1, le=MAX_CAP)] | None = None
    kind: Prose | None = None

    pieces: Many[PieceSpec] = ()
    groups: Many[Word] = ()
    sends: Many[Prose] = ()
    parts: Many[Named[Raw]] = ()
    properties: Many[Keyed[Identifier, VariableSpec]] = ()
    components: Many[Named[Raw]] = ()
    inputs: Many[Named[InputSpec]] = ()
    announces: Many[Named[OutputSpec]] = ()
    outputs: Many[Raw] = ()
    listens: Many[Keyed[Prose, Many[Raw]]] = ()
    on: Many[Keyed[Prose, ResponseSpec]] = ()
    emits: Many[Raw] = ()
    responds: Many[Keyed[Prose, ResponseSpec]] = ()
    resists: Many[Prose] = ()


JOINED_KEYS = frozenset(name for name, field in ObjectSpec.model_fields.items() if field.default == ())
