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
    """One of the shapes that make up an object.

    With no `color`, `material` or `texture` of its own, it takes the object's.
    """

    noun = "a piece"

    shape: Annotated[str, one_of(*SHAPES)] | None = None
    """A simple shape. It is one metre across until you give a `size`."""
    at: Position = (0.0, 0.0, 0.0)
    """The position of a shape's centre, or of a model's origin."""
    size: Size = (1.0, 1.0, 1.0)
    """How much to scale the shape or the model. Give one number, or one each for X, Y and Z."""
    rotate: Rotation = (0.0, 0.0, 0.0)
    """How it is turned, in degrees. Give a heading, or `[heading, pitch, roll]`."""
    color: Color | None = None
    """A shape's colour, or a tint for a model."""
    material: Annotated[Text, ReadBy(_to_material_name)] | None = None
    """The name of a built-in material, or of one under `materials` in `game.yaml`."""
    texture: Prose | None = None
    """A PNG, JPEG or WebP file, stretched over each face."""
    glow: bool = False
    """Whether the shape is bright even in the dark."""


class ObjectSpec(PieceSpec):
    """A thing in a scene. To build one from prefabs, write `use` and `with`.

    Write the keys of its `kind`, and the starting values of its `properties`, beside the keys below.
    """

    noun = "an object"

    model: Prose | None = None
    """A `.glb` or `.gltf` file to draw instead of a shape."""
    node: Prose | None = None
    """The node that this object stands for, in the scene's model or in its owner's model."""
    clip: Prose | None = None
    """An animation in its model, which plays in a loop from the start."""
    light: Lamp | None = None
    """Makes the object give light."""
    particles: Many[Raw] = ()
    """Fire, smoke, dust or rain that comes from the object while it is visible.

    A `kind: light` must also be lit.
    """
    text: Raw | None = None
    """Text to write on the object's front."""
    sound: Raw | None = None
    """A sound that loops from the object while it is visible. A `kind: light` must also be lit."""
    badge: Annotated[str, ReadBy(_to_badge)] = ""
    """Draws an object that has no shape as a badge, while it can be clicked.

    Write `true`, `go`, `info` or `question`.
    """
    label: Prose | None = None
    """What the player sees it called, on pointing and in the terminal. The default is made from its name."""
    visible_if: Prose | None = None
    """The object is seen only while this condition holds. Its `visible` must be true as well."""
    chapter: Prose | None = None
    """It exists only in this chapter."""
    exists_if: Prose | None = None
    """The object exists only if this condition holds when the game, or the object's chapter, starts."""
    pool: Prose | None = None
    """The name of one of the game's `pools`. The object exists only if that pool picks it."""
    cap: Annotated[int, Field(ge=1, le=MAX_CAP)] | None = None
    """Makes this many copies of the object. None of them exists until the action `spawn` brings it in."""
    kind: Prose | None = None
    """A ready-made behaviour, such as `door`. It gives the object properties, inputs and outputs."""

    pieces: Many[PieceSpec] = ()
    """More shapes to draw as part of the object. They have no names, so rules cannot refer to them."""
    groups: Many[Word] = ()
    """The groups that the object belongs to.

    Anywhere in the game, a group's name stands for all its members.
    """
    parts: Many[Named[Raw]] = ()
    """Objects that are attached to this one, each under its name.

    Their `at` and `rotate` are relative to it. Its `size` does not scale them.
    """
    properties: Many[Keyed[Identifier, VariableSpec]] = ()
    """The object's own variables, each under its name. The action `set` can change them."""
    components: Many[Named[Raw]] = ()
    """Ready-made sets of data to add to the object, such as `gauge`, each under its name."""


class SceneObjectKeys(Model):
    objects: Named[Raw] = {}
    """The things in the scene, each under its name."""


class GameObjectKeys(Model):
    pools: Named[Annotated[int, Field(ge=0)]] = {}
    """Each pool's name, and how many of its objects are picked at random to exist."""
    materials: Named[Raw] = {}
    """The game's own materials, each under its name."""
