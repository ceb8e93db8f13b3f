"""A waypoint governs itself: the one the player stands on shows its links, and hides them when left."""

from typing import TYPE_CHECKING, Protocol

from blackboard import Event
from fsm import Machine
from waypoints.core.fields import Point, heading_towards
from waypoints.engine.records import Changed
from waypoints.engine.space import box_of
from waypoints.game import keys
from waypoints.game.definitions import Look, WaypointDefinition, scene_of

if TYPE_CHECKING:
    from waypoints.engine.objects import GameObject
    from waypoints.engine.world import World


class Visual(Protocol):
    """All that a waypoint knows of what draws it."""

    def show(self, shown: bool) -> None: ...


class Waypoint:
    def __init__(self, definition: WaypointDefinition, world: "World") -> None:
        self.definition = definition
        self.name = definition.name
        self.scene = scene_of(self.name)
        self.machines: list[Machine] = []
        self.regions: list[GameObject] = []
        self.visual: Visual | None = None
        self.shown = False
        self._world = world
        self._store = world.store
        self._showing: list[str] = []

    @property
    def exists(self) -> bool:
        return self.definition.chapter in ("", self._world.chapter)

    @property
    def look(self) -> Look:
        """The nearest `visual`: its own, its scene's or the game's."""
        name = next(filter(None, (self._store.get(keys.look(home)) for home in (self.name, self.scene, ""))))
        look: Look = self._world.game.names.all("look")[name]
        return look

    def register(self, visual: Visual) -> None:
        """Make a visual the active one. The one before it is hidden."""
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
        linked = self._store.names_in(keys.links_from(self.name))
        return [name for name in linked if self._world.waypoints[name].exists]

    def set_link(self, destination: str, linked: bool) -> None:
        self._store.set(keys.flag(keys.links_from(self.name), destination), linked or None)
        self._world.trace.add(Changed(f"link {self.name} -> {destination}", linked))

    def marker_of(self, destination: str) -> tuple[Point, float | str | None]:
        """Where a linked waypoint is drawn, seen from here, and the link's own `facing`."""
        at, facing = self._store.for_show.get(keys.marker(self.name, destination)) or (None, None)
        return at or self._world.game.waypoints[destination].at, facing

    def heading(self, facing: float | str | None = None) -> float | None:
        """In degrees, for a player who stands here: `facing`, or else the waypoint's own, if it has one."""
        facing = self.definition.facing if facing is None else facing
        if isinstance(facing, str):
            return heading_towards(self.definition.at, box_of(self._world.objects[facing]).centre)
        return facing

    def offered(self) -> list[str]:
        """The waypoints that this one shows now."""
        reach = self._world.reach
        return self.links() if self._world.here == self.name and not reach.why_not_moving() else []

    def govern(self) -> None:
        """Tell the waypoints that this one has started or stopped showing."""
        before, self._showing = self._showing, self.offered()
        for name in sorted(set(before).symmetric_difference(self._showing)):
            self._world.waypoints[name].show(name not in before)

    def notify(self, side: str, stage: str, event: Event) -> None:
        """Pass a stage of a move on to this waypoint's machines. `side` is "leave" or "arrive"."""
        self._world.board.post(event._replace(name=f"{side}.{stage}", to=self.name))

    def cross_regions(self, source: "Waypoint | None") -> None:
        """The player has arrived here."""
        left = [region for region in (source.regions if source else ()) if region not in self.regions]
        for regions, inside in ((left, False), (self.regions, True)):
            for region in regions:
                if region.exists:
                    region.note_the_player(inside=inside)


def build_waypoints(world: "World") -> dict[str, Waypoint]:
    waypoints = {name: Waypoint(found, world) for name, found in world.game.waypoints.items()}
    for name, machine in world.game.machines.items():
        if machine.home in waypoints:
            waypoints[machine.home].machines.append(world.machines[name])
    for thing in world.objects.values():
        for name in thing.kind.covers():
            waypoints[name].regions.append(thing)
    return waypoints
