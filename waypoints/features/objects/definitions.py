"""Defines an object as it is after loading. A definition never changes in play."""

from collections.abc import Mapping
from dataclasses import dataclass

from fsm import Label
from fsm.expressions.terms import Expression
from fsm.types import Variable
from waypoints.core.game import Table
from waypoints.core.geometry import Box, Frame
from waypoints.core.gltf.outline import GltfFile, GltfNode
from waypoints.features.objects.appearance import Piece, Sign
from waypoints.features.objects.keys import ObjectSpec
from waypoints.features.objects.kinds import Component, Kind
from waypoints.features.objects.particles import Particles
from waypoints.features.scenes.keys import Loop


@dataclass(frozen=True, slots=True)
class Body:
    """Where an object is written to be, and what is seen and heard of it."""

    base: Frame
    """The frame that the object's written positions are relative to."""
    frame: Frame
    box: Box
    pieces: tuple[Piece, ...]
    model: GltfFile | None
    """The object's own model, or the model that its `node` is in."""
    model_frame: Frame
    node: GltfNode | None
    particles: tuple[Particles, ...]
    sign: Sign | None
    loop: Loop | None
    clip: str

    @property
    def is_drawn(self) -> bool:
        return bool(self.pieces or self.model)


@dataclass(frozen=True, slots=True)
class ObjectDefinition:
    name: str
    label: Label
    chapter: str
    spec: ObjectSpec
    body: Body
    kind: Kind
    components: Mapping[str, Component]
    properties: Mapping[str, Variable]
    groups: tuple[str, ...]
    owner: str
    """The object that it is a part of, if any."""
    parts: tuple[str, ...]
    spawned: bool
    """Whether it is one of the copies that wait for a `spawn`."""
    exists_if: Expression | None
    pool: str
    visible_if: Expression | None

    @property
    def is_a_light(self) -> bool:
        return type(self.kind).shines is not Kind.shines


OBJECTS = Table[ObjectDefinition]()
POOLS = Table[int]()
"""By pool: how many of its objects are drawn at random to exist."""
