"""A spot is somewhere that an action can send an object: a position, an object or a waypoint.

Each such action also notes its spot at load, so that `check` and gaze know every place an object can be in.
"""

from collections.abc import Iterable
from itertools import islice, product
from typing import Annotated, NamedTuple

from fsm import Invalid, Model, Node, Scope, to_text
from fsm.scope import compiled
from fsm.source.nodes import Seq
from waypoints.core.fields import Position, object_or_waypoint
from waypoints.core.game import BaseGame
from waypoints.core.geometry import ORIGIN, Point, add, subtract
from waypoints.core.names import scene_of
from waypoints.core.world import BaseWorld
from waypoints.features.movement.waypoint import WAYPOINTS
from waypoints.features.objects.definitions import OBJECTS
from waypoints.features.objects.lifecycle import Lifecycle

# Limits the combinations of a part's places with its owners' places.
_MAX_PLACES = 1000


class Spot(NamedTuple):
    at: Point = ORIGIN
    object: str = ""
    waypoint: str = ""
    scene: str = ""

    def find(self, world: BaseWorld) -> tuple[Point, str]:
        """The spot's position now, and its scene. The scene is "" for a bare position."""
        if self.object:
            thing = Lifecycle.of(world).objects[self.object]
            return thing.position, thing.scene
        return self.fixed_in(world.game)

    def fixed_in(self, game: BaseGame) -> tuple[Point, str]:
        """Like `find`, for a spot that is not an object."""
        if self.waypoint:
            return WAYPOINTS.of(game)[self.waypoint].at, scene_of(self.waypoint)
        return self.at, self.scene


class _Point(Model):
    whole = "at"
    at: Position


def to_spot(node: Node, scope: Scope) -> Spot:
    if isinstance(node, Seq):
        if (point := scope.validate(_Point, node)) is None:
            raise Invalid
        return Spot(point.at)
    kind, name = object_or_waypoint(to_text(node, "a position, an object or a waypoint"), scope)
    return Spot(object=name) if kind == "object" else Spot(waypoint=name)


WrittenSpot = Annotated[Spot, compiled(to_spot)]


def note_spots(scope: Scope, name: str, spots: Iterable[Spot]) -> None:
    """Notes that a rule can send this object to these spots."""
    known: dict[Spot, None] = scope.names.all("spots").get(name, {})
    known |= dict.fromkeys(spots)
    scope.names.declare("spots", name, known)


def possible_displacements(game: BaseGame, name: str, _asking: tuple[str, ...] = ()) -> list[Point]:
    """Every displacement that the rules can give an object, also through its owners. The first is zero."""
    thing = OBJECTS.of(game)[name]
    slides = [ORIGIN, *filter(None, [thing.kind.slide(thing)])]
    carried = possible_displacements(game, thing.owner, _asking) if thing.owner else [ORIGIN]
    placed = [ORIGIN]
    for spot in game.names.all("spots").get(name, ()) if name not in _asking else ():
        points = [spot.fixed_in(game)[0]]
        if spot.object:
            origin = OBJECTS.of(game)[spot.object].body.frame.origin
            # Objects can be placed at one another, so only the first link of such a chain is followed.
            ways = [ORIGIN] if _asking else possible_displacements(game, spot.object, (name,))
            points = [add(origin, way) for way in ways]
        placed += (subtract(point, thing.kind.anchor(thing)) for point in points)
    combined = islice(product(placed, slides, carried), _MAX_PLACES)
    return list(dict.fromkeys(add(add(a, b), c) for a, b, c in combined))
