"""What the rules need to know of a glTF model: its nodes, lights and clips. Also why one may be refused."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from fsm import Invalid, Text, fold
from fsm.source.problems import suggest
from waypoints.core.geometry import Box, Frame, Point, enclosing


class BadModel(Exception):
    """A model cannot be used. The message finishes a sentence that starts with the file's name."""


class Damaged(BadModel):
    def __init__(self, what: str) -> None:
        super().__init__(f"is damaged: {what}. Export it again.")


class TooLarge(BadModel):
    def __init__(self, limit: str) -> None:
        super().__init__(f"is over the limit of {limit}.")


@dataclass(frozen=True)
class GltfLight:
    is_sun: bool
    color: Point
    strength: float
    range: float
    cone: float | None
    """For a spot lamp, in degrees from edge to edge. It points along its node's Y."""
    softness: float


@dataclass(frozen=True)
class GltfNode:
    index: int
    label: str
    name: str
    """The label as a name: "Door.001" is `door_001`."""
    parent: int | None
    frame: Frame
    """In the model's space, with Z up. The axes carry the scale."""
    box: Box | None
    """The box round the node's own mesh, if it has a mesh."""
    light: GltfLight | None
    is_empty: bool
    """Whether it is an "empty": a node with no mesh, light, camera or children, and not a bone."""
    is_rig: bool
    is_bone: bool
    is_animated: bool
    """Whether a clip moves it or one of its ancestors, or it is skinned."""


@dataclass(frozen=True, eq=False)
class GltfFile:
    path: Path
    files: Mapping[str, Path]
    """Each URI in the model, with the file that the URI leads to."""
    nodes: Mapping[int, GltfNode]
    """The nodes by index, parents first."""
    clips: Mapping[str, int]
    """Each clip's index, by its folded name."""
    left_out: tuple[str, ...]
    """A description of each thing in the model that is not drawn."""

    @cached_property
    def children_of(self) -> Mapping[int | None, list[GltfNode]]:
        children: dict[int | None, list[GltfNode]] = {}
        for node in self.nodes.values():
            children.setdefault(node.parent, []).append(node)
        return children

    def box(self) -> Box | None:
        return enclosing(node.box for node in self.nodes.values() if node.box)


def name_for(label: str) -> str:
    return "".join(letter if f"_{letter}".isidentifier() else "_" for letter in fold(label)) or "_"


def find_clip(model: GltfFile | None, reference: Text) -> str:
    if model is None:
        raise Invalid("Only an object with a 'model', or a node of one, has clips.", reference.place)
    if fold(reference) not in model.clips:
        hint = suggest(fold(reference), model.clips) or " It has none."
        raise Invalid(f"{model.path.name} has no clip called '{reference}'.{hint}", reference.place)
    return fold(reference)
