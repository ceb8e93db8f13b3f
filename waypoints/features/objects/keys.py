"""The keys that declare objects, and those that any object may have."""

from typing import Annotated

from pydantic import Field, TypeAdapter

from fsm import Invalid, Map, Node, Raw, Text, fold, to_text
from fsm.source.problems import suggest
from fsm.source.scalars import Named, Prose, Word, one_of
from fsm.source.schema import Keyed, Many, Model, ReadBy
from fsm.types import Identifier, VariableSpec
from waypoints.core.fields import Color, Position, Rotation, Size
from waypoints.features.objects.appearance import Lamp

SHAPES = ("box", "sphere", "cylinder", "cone")
MAX_CAP = 1000
ICONS = ("go", "info", "question")
PLAIN_BADGE = "plain"


def _to_badge(node: Node) -> str:
    if (word := fold(to_text(node))) in ICONS:
        return word
    try:
        return PLAIN_BADGE * TypeAdapter(bool).validate_python(word)
    except ValueError:
        raise Invalid(f"'{node}' is not a badge.{suggest(word, ('true', 'false', *ICONS))}") from None


def _to_material_name(node: Node) -> Text:
    if isinstance(node, Map):
        raise Invalid("Write this material under 'materials' in game.yaml, and put its name here.")
    return to_text(node, "a material's name")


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
    material: Annotated[Text, ReadBy(_to_material_name)] | None = None
    """A built-in one, or one of the game's."""
    texture: Prose | None = None
    """A PNG, JPEG or WebP file, stretched over each face."""
    glow: bool = False
    """A shape is bright even in the dark."""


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
    particles: Many[Raw] = ()
    """Fire, smoke, dust or rain comes from it while it is visible, and lit if it is a light."""
    text: Raw | None = None
    """Written live on its front."""
    sound: Raw | None = None
    """Loops from it while it is visible, and lit if it is a light."""
    badge: Annotated[str, ReadBy(_to_badge)] = ""
    """An object with no shape is drawn as a badge while it can be clicked: `true`, `go`, `info` or
    `question`.
    """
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
    parts: Many[Named[Raw]] = ()
    """Objects by name, whose `at` and `rotate` are relative to it. Its `size` does not scale them."""
    properties: Many[Keyed[Identifier, VariableSpec]] = ()
    """Its own, by name. `set` can change them."""
    components: Many[Named[Raw]] = ()
    """Typed data, by the component's name."""


class SceneObjectKeys(Model):
    objects: Named[Raw] = {}
    """By name."""


class GameObjectKeys(Model):
    pools: Named[Annotated[int, Field(ge=0)]] = {}
    """By name: how many of its objects each draws."""
    materials: Named[Raw] = {}
    """The game's own, by name."""
