"""A loaded game: immutable, with every reference resolved to a full name such as `lobby/post`."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from blackboard import Value
from fsm import Model, Problem
from fsm.actions.steps import Steps
from fsm.chart import Chart
from fsm.expressions.statements import Interest, Message
from fsm.expressions.terms import Expression
from fsm.names import Names
from fsm.scope import Scope
from fsm.source.nodes import Place
from fsm.types import EventType, Variable
from waypoints.game.extensions import Extensions
from waypoints.game.fields import Point
from waypoints.game.geometry import Frame
from waypoints.game.kinds import Component, Kind, Ports
from waypoints.game.object_spec import ObjectSpec
from waypoints.game.spec import TriggerSpec
from waypoints.game.wiring import Connection, Emission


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
    emissions: tuple[Emission, ...]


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
class Response:
    guards: tuple[Expression, ...]
    do: Steps


@dataclass(frozen=True, slots=True)
class ObjectDefinition:
    name: str
    label: str
    chapter: str
    spec: ObjectSpec
    model: Path | None
    frame: Frame
    """Where it is written to be, in the world."""
    half_size: Point
    """Of the box round it that is aligned with the world."""
    kind: Kind
    components: Mapping[str, Component]
    ports: Ports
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
    sends: tuple[Message, ...]
    inputs: Mapping[str, tuple[Response, ...]]
    reactions: tuple[tuple[Interest, Response], ...]
    connections: tuple[tuple[Interest, Connection], ...]
    emissions: tuple[Emission, ...]
    resists: tuple[str, ...]
    feels: frozenset[str]
    """The stims that it responds to or resists."""


@dataclass(frozen=True, slots=True)
class TriggerDefinition:
    """A trigger, or a rule: a trigger that competes with the others `among` the same name."""

    name: str
    spec: TriggerSpec
    chapter: str
    interests: tuple[Interest, ...]
    event: EventType
    """The fields that all its events have."""
    guards: tuple[Expression, ...]
    do: Steps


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
    triggers: Mapping[str, TriggerDefinition]
    rules: Mapping[str, TriggerDefinition]
    strips: Mapping[str, str]
    """For each stim that has one, the stim that it strips from a defence."""
    pools: Mapping[str, int]
    initial: Mapping[str, Value]
    """The store of a new world."""
    names: Names
    extensions: Extensions
    warnings: tuple[Problem, ...] = ()

    def place_of(self, address: str) -> Place | None:
        """Where the sender of an event, such as `machine/lobby/mail`, is written."""
        kind, _, name = address.partition("/")
        if kind == "machine":
            return self.machines[name].chart.place
        tables: dict[str, Mapping[str, ObjectDefinition | TriggerDefinition]] = {
            "object": self.objects,
            "trigger": self.triggers,
            "rule": self.rules,
        }
        return tables[kind][name].spec.written_at if kind in tables else None

    def scope(self, scene: str = "") -> Scope:
        """For compiling something more against this game, as if it were written in `scene`."""
        return Scope(self.names, self.extensions.actions, self.extensions.functions, space=scene)


def registry_key(kind: str, name: str, chapter: str) -> str:
    scene, _, bare = name.rpartition("/")
    return "/".join(part for part in (kind, scene, chapter, bare) if part)
