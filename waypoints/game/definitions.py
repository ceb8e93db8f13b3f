"""A loaded game: immutable, with every reference resolved to a full name such as `lobby/post`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from blackboard import Value
from fsm import Model, Problem
from fsm.actions.running import Actions
from fsm.chart import Chart
from fsm.expressions.interpolation import Phrase
from fsm.expressions.statements import Interest, Message
from fsm.expressions.terms import Expression
from fsm.names import Names
from fsm.scope import Mention, Scope
from fsm.source.nodes import SourceLocation, Text, composed
from fsm.types import EventType, Variable
from waypoints.core.assets import Asset, AssetFolder
from waypoints.core.fields import Point
from waypoints.core.geometry import Box, Frame
from waypoints.core.gltf import GltfFile, GltfNode
from waypoints.game.appearance import Fog, Lamp, Loop, Panorama, Piece, Sign, Sun
from waypoints.game.extensions import Extensions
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
    text: Phrase | None
    """What examining it shows."""
    made_from: frozenset[str]
    emissions: tuple[Emission, ...]
    place: SourceLocation


@dataclass(frozen=True, slots=True)
class Ending:
    name: str
    text: str
    win: bool
    place: SourceLocation


@dataclass(frozen=True, slots=True)
class Chapter:
    start: str
    reset: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Scene:
    beside: tuple[str, ...]
    objects: tuple[str, ...]
    model: GltfFile | None
    ambient: Point
    sky: Point
    sun: Sun
    fog: Fog | None
    ambience: Loop | None
    music: Loop | None


@dataclass(frozen=True, slots=True)
class Body:
    """Where an object is written to be, and what is seen and heard of it."""

    base: Frame
    """What its written positions are relative to."""
    frame: Frame
    box: Box
    pieces: tuple[Piece, ...]
    model: GltfFile | None
    """Its own, or the one that its `node` is in."""
    model_frame: Frame
    node: GltfNode | None
    lamp: Lamp | None
    sign: Sign | None
    loop: Loop | None
    clip: str

    @property
    def is_drawn(self) -> bool:
        return bool(self.pieces or self.model)


@dataclass(frozen=True, slots=True)
class Response:
    guards: tuple[Expression, ...]
    do: Actions


@dataclass(frozen=True, slots=True)
class ObjectDefinition:
    name: str
    label: str
    chapter: str
    spec: ObjectSpec
    body: Body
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
    do: Actions


@dataclass(frozen=True, slots=True)
class WaypointDefinition:
    name: str
    label: str
    chapter: str
    at: Point
    facing: float | str | None
    enables: tuple[str, ...]
    panorama: Panorama | None
    place: SourceLocation


@dataclass(frozen=True)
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

    @cached_property
    def choices(self) -> dict[str, bool]:
        """Each text that some state offers, and whether asking if it is on offer can fail."""
        choices: dict[str, bool] = {}
        for state in self.chart.states.values():
            for text, transition in state.options.items():
                choices[text] = choices.get(text) or any(guard.may_fail for guard in transition.guards)
        return choices

    @cached_property
    def ever_enabled(self) -> dict[str, None]:
        return dict.fromkeys(name for names in self.enables.values() for name in names)

    @property
    def matters_in_reach(self) -> bool:
        return bool(self.locking_states or any(self.enables.values()) or self.choices)


@dataclass(frozen=True)
class Game:
    """Mappings are in written order."""

    folder: Path
    id: str
    title: str
    hints: bool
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
    renamed: Mapping[str, str]
    initial: Mapping[str, Value]
    """The store of a new world."""
    names: Names
    extensions: Extensions
    assets: AssetFolder
    font: Asset | None
    translations: Mapping[str, Text]
    mentions: tuple[Mention, ...]
    warnings: tuple[Problem, ...] = ()

    @cached_property
    def gives_hints(self) -> bool:
        can_search = find_spec("oxidd") is not None  # A packed game may lack it.
        return self.hints and can_search and any(ending.win for ending in self.endings.values())

    @cached_property
    def written_links(self) -> Mapping[str, Mapping[str, SourceLocation]]:
        """By source and destination: where each link is written that play could have."""
        links: dict[str, dict[str, SourceLocation]] = {}
        for role, destination, place, source in self.mentions:
            if role == "linked":
                links.setdefault(source, {})[destination] = place
        return links

    def translate(self, prose: str, **blanks: object) -> str:
        """A choice, or the interface's own `Words` with their blanks filled, in the player's language."""
        text = self.translations.get(composed(prose), prose)
        return re.sub(r"\{(\w+)\}", lambda blank: str(blanks.get(blank[1], blank[0])), text)

    def place_of(self, address: str) -> SourceLocation | None:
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
        return Scope(
            self.names, self.extensions.actions, self.extensions.functions, host=self.assets, space=scene
        )


def registry_key(kind: str, name: str, chapter: str) -> str:
    scene, _, bare = name.rpartition("/")
    return "/".join(part for part in (kind, scene, chapter, bare) if part)
