"""Defines waypoints, both as loaded and in play.

The waypoint that the player stands on shows the waypoints that it links to, and hides them when the player
leaves.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from blackboard import Access, Event, Slot
from blackboard.board import Task
from fsm import Label, SourceLocation
from waypoints.core.game import Table
from waypoints.core.geometry import Point, heading_towards
from waypoints.core.inputs import first_reason
from waypoints.core.names import scene_of
from waypoints.core.progress import AT
from waypoints.core.records import Changed
from waypoints.core.services import RestRank
from waypoints.core.world import BaseWorld, WorldService
from waypoints.features.objects.channels import centre_as_drawn
from waypoints.features.objects.lifecycle import Lifecycle
from waypoints.features.scenes.keys import Panorama


@dataclass(frozen=True, slots=True)
class WaypointDefinition:
    name: str
    label: Label
    chapter: str
    at: Point
    facing: float | str | None
    pitches: Mapping[str, float]
    """The pitch to arrive with.

    The key "" is for this waypoint, and the others are for its links' destinations.
    """
    enables: tuple[str, ...]
    panorama: Panorama | None
    place: SourceLocation


WAYPOINTS = Table[WaypointDefinition]()
HOTSPOTS = Table[str]()
"""For each object that belongs to a panorama, parts included: that panorama's waypoint."""
WRITTEN_LINKS = Table[dict[str, SourceLocation]]()
"""By source and destination: where each link is written, in a waypoint, an action or a door."""

Marker = tuple[Point | None, float | str | None]
VISITED = Slot[bool]("visited", bool, ("waypoint",), reset="visited", reads_are_known=True)
LINKS = Slot[bool]("link", bool, ("waypoint", "waypoint"), reset="links")
MARKERS = Slot[Marker]("marker", Marker, ("waypoint", "waypoint"), cosmetic=True, reset="links")
"""A link's own `at` and `facing`."""


class Visual(Protocol):
    """The interface of whatever draws a waypoint."""

    def show(self, shown: bool) -> None: ...


class Waypoints(WorldService):
    def __init__(self, world: BaseWorld) -> None:
        super().__init__(world)
        self.all = {name: Waypoint(found, self) for name, found in WAYPOINTS.of(world.game).items()}
        self.locks: list[Callable[[], list[Task]]] = []
        """Each returns tests that can stop the player from moving at all. Other features add them."""
        self._current: Waypoint | None = None
        for name, waypoint in self.all.items():
            world.add_to_registry("waypoint", name, waypoint.definition.chapter, waypoint)
        world.board.at_rest(self._update_markers, rank=RestRank.OBSERVERS, observes_only=True)

    def shown(self) -> list[str]:
        return self.all[here].offered() if (here := self.world.here) else []

    def lock_tests(self) -> list[Task]:
        return [test for tests in self.locks for test in tests()]

    def slots_were_reset(self, groups: tuple[str, ...]) -> None:
        VISITED.set(self.world.store, self.world.here, to=True)

    def _update_markers(self) -> None:
        left, self._current = self._current, self.all.get(self.world.here)
        for waypoint in dict.fromkeys((left, self._current)):
            if waypoint is not None:
                waypoint.update_shown_links()


class Waypoint:
    def __init__(self, definition: WaypointDefinition, others: Waypoints) -> None:
        self.definition = definition
        self.name = definition.name
        self.scene = scene_of(self.name)
        self.visual: Visual | None = None
        self.shown = False
        self._others = others
        self._world = others.world
        self._showing: list[str] = []

    @property
    def label(self) -> str:
        return self.definition.label(self._world.context)

    @property
    def exists(self) -> bool:
        return self.definition.chapter in ("", self._world.chapter)

    def register(self, visual: Visual) -> None:
        """Makes this the waypoint's visual, and hides the previous one."""
        if self.visual is not None and self.visual is not visual:
            self.visual.show(False)
        self.visual = visual
        visual.show(self.shown)

    def show(self, shown: bool) -> None:
        self.shown = shown
        if self.visual is not None:
            self.visual.show(shown)

    def links(self) -> list[str]:
        """Where this waypoint leads now."""
        return [name for name in LINKS.names(self._world.store, self.name) if self._others.all[name].exists]

    def set_link(self, destination: str, linked: bool) -> None:
        LINKS.set(self._world.store, self.name, destination, to=linked or None)
        self._world.trace.add(Changed(f"link {self.name} -> {destination}", linked))

    def marker_of(self, destination: str) -> tuple[Point, float | str | None]:
        """Where a linked waypoint is drawn, seen from here, and the link's own `facing`."""
        at, facing = MARKERS.get(self._world.store, self.name, destination) or (None, None)
        return at or self._others.all[destination].definition.at, facing

    def heading(self, facing: float | str | None = None) -> float | None:
        """In degrees, for a player who stands here: `facing`, or else the waypoint's own, if it has one."""
        facing = self.definition.facing if facing is None else facing
        if isinstance(facing, str):
            return heading_towards(self.definition.at, Lifecycle.of(self._world).objects[facing].box.centre)
        return facing

    def shown_heading(self, facing: float | str | None = None) -> float | None:
        """As `heading`, but towards where an object is drawn at this instant. It is only for display."""
        facing = self.definition.facing if facing is None else facing
        if isinstance(facing, str):
            thing = Lifecycle.of(self._world).objects[facing]
            centre = self._world.store.call_as(Access.COSMETIC, centre_as_drawn, thing)
            return heading_towards(self.definition.at, centre)
        return facing

    def offered(self) -> list[str]:
        """The waypoints that this one shows now."""
        is_here = not self._world.why_no_input() and AT.get(self._world.store, self.name)
        return self.links() if is_here and not first_reason(self._others.lock_tests()) else []

    def update_shown_links(self) -> None:
        """Tell the waypoints that this one has started or stopped showing."""
        before, self._showing = self._showing, self.offered()
        for name in sorted(set(before).symmetric_difference(self._showing)):
            self._others.all[name].show(name not in before)

    def notify(self, side: str, stage: str, event: Event) -> None:
        """Pass a stage of a move on to this waypoint's machines. `side` is "leave" or "arrive"."""
        self._world.board.post(event._replace(name=f"{side}.{stage}", to=self.name))
