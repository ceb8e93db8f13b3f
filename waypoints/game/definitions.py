"""A loaded game: immutable, with every reference resolved to a full name such as `lobby/post`."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from blackboard import Value
from fsm import Model, Problem
from fsm.chart import Chart
from fsm.expressions.statements import Message
from fsm.expressions.terms import Expression
from fsm.names import Names
from fsm.scope import Scope
from fsm.source.nodes import Place
from fsm.types import Variable
from waypoints.game.extensions import Extensions
from waypoints.game.fields import Point
from waypoints.game.spec import ObjectSpec


def scene_of(name: str) -> str:
    """The scene in a full name, or "" for something game-wide."""
    return name.rpartition("/")[0]


@dataclass(frozen=True, slots=True)
class Look:
    """A waypoint visual with its options."""

    visual: str
    options: Model


@dataclass(frozen=True, slots=True)
class Item:
    label: str
    made_from: frozenset[str]


@dataclass(frozen=True, slots=True)
class Ending:
    name: str
    text: str
    win: bool


@dataclass(frozen=True, slots=True)
class Chapter:
    start: str
    reset: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Scene:
    beside: tuple[str, ...]
    objects: tuple[str, ...]
    ambient: Point
    sky: Point


@dataclass(frozen=True, slots=True)
class ObjectDefinition:
    name: str
    label: str
    chapter: str
    spec: ObjectSpec
    model: Path | None
    properties: Mapping[str, Variable]
    visible_if: Expression | None
    sends: tuple[Message, ...]


@dataclass(frozen=True, slots=True)
class WaypointDefinition:
    name: str
    label: str
    chapter: str
    at: Point
    facing: float | str | None
    enables: tuple[str, ...]
    place: Place


@dataclass(frozen=True, slots=True)
class MachineDefinition:
    chart: Chart
    home: str
    """The waypoint or scene that it is on, or "" for the game."""
    chapter: str
    on_arrival: bool
    enables: Mapping[str, tuple[str, ...]]
    """By state, the machine's own `enables` included."""
    locking_states: frozenset[str]

    @property
    def name(self) -> str:
        return self.chart.name

    @property
    def matters_in_reach(self) -> bool:
        has_choices = any(state.options for state in self.chart.states.values())
        return has_choices or bool(self.locking_states) or any(self.enables.values())


@dataclass(frozen=True)
class Game:
    """Mappings are in written order."""

    folder: Path
    title: str
    start: str
    chapters: Mapping[str, Chapter]
    items: Mapping[str, Item]
    endings: Mapping[str, Ending]
    scenes: Mapping[str, Scene]
    objects: Mapping[str, ObjectDefinition]
    waypoints: Mapping[str, WaypointDefinition]
    machines: Mapping[str, MachineDefinition]
    initial: Mapping[str, Value]
    """The store of a new world."""
    names: Names
    extensions: Extensions
    warnings: tuple[Problem, ...] = ()

    def scope(self, scene: str = "") -> Scope:
        """For compiling something more against this game, as if it were written in `scene`."""
        return Scope(self.names, self.extensions.actions, self.extensions.functions, space=scene)


def registry_key(kind: str, name: str, chapter: str) -> str:
    scene, _, bare = name.rpartition("/")
    return "/".join(part for part in (kind, scene, chapter, bare) if part)
