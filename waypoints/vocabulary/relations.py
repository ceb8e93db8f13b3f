"""`near`, `behind` and `above`: conditions on where objects, waypoints and the player logically are."""

import math
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, NamedTuple

from fsm import Call, Catalogue, Context
from fsm.scope import Scope, compiled
from fsm.source.nodes import Map, Node, Text, fold
from fsm.source.scalars import to_text
from waypoints.core import geometry
from waypoints.core.fields import Length, Point, object_or_waypoint
from waypoints.engine.space import box_of
from waypoints.engine.world import World
from waypoints.game.definitions import scene_of

FUNCTIONS: Catalogue[Callable[..., Any]] = Catalogue("function")

_HALF_A_PERSON = (0.25, 0.25, 0.85)


class Body(NamedTuple):
    scene: str
    box: geometry.Box
    forward: Point


def _standing_at(name: str, world: World) -> Body | None:
    """A person on a waypoint, facing its `facing`. Where the player really looks is no part of the rules."""
    if not name:
        return None
    waypoint = world.waypoints[name]
    frame = geometry.Frame().child(waypoint.definition.at, (waypoint.heading() or 0, 0, 0))
    box = geometry.Box(geometry.add(frame.origin, (0, 0, _HALF_A_PERSON[2])), _HALF_A_PERSON)
    return Body(scene_of(name), box, frame.axes[1])


def _object(name: str, world: World) -> Body | None:
    thing = world.objects[name]
    return Body(thing.scene, box_of(thing), thing.definition.body.frame.axes[1]) if thing.exists else None


def _player(world: World) -> Body | None:
    return _standing_at(world.here, world)


def _locator(node: Node, scope: Scope) -> Callable[[World], Body | None]:
    text = to_text(node, "a name")
    if fold(text) == "player":
        return _player
    kind, name = object_or_waypoint(text, scope)
    return partial(_object if kind == "object" else _standing_at, name)


Locator = Annotated[Callable[[World], Body | None], compiled(_locator)]


class Relation(Call):
    may_fail = False

    thing: Locator
    other: Locator = _player


class Nearness(Relation):
    metres: Length = 3

    @classmethod
    def long_form(cls, node: Node) -> Node:
        """In `near('bell', 2)` the number is the distance."""
        assert isinstance(node, Map)
        is_number = isinstance(other := node.get(Text("other")), Text) and not other.quoted
        return Map(
            ((Text("metres") if is_number and key == "other" else key, value) for key, value in node.items()),
            node.place,
        )


def _holds(test: Callable[[Body, Body, Any], bool], run: Context[World], call: Relation) -> bool:
    one, other = call.thing(run.host), call.other(run.host)
    return bool(
        one and other and one.scene in run.host.stims.neighbours[other.scene] and test(one, other, call)
    )


def _near(one: Body, other: Body, call: Nearness) -> bool:
    return one.box.gap_to(other.box) <= call.metres


def _behind(one: Body, other: Body, _: Relation) -> bool:
    way = geometry.subtract(one.box.centre, other.box.centre)
    return round(math.fsum(a * b for a, b in zip(way, other.forward, strict=True)), 6) < 0


def _above(one: Body, other: Body, _: Relation) -> bool:
    return one.box.centre[2] > other.box.centre[2] + other.box.half[2]


FUNCTIONS.add(
    "near", Nearness, "Whether their boxes are that close. `near('a', 2)` is the player's distance."
)(partial(_holds, _near))
FUNCTIONS.add("behind", Relation, "Whether it is behind the way that the other faces.")(
    partial(_holds, _behind)
)
FUNCTIONS.add("above", Relation, "Whether its centre is higher than the other's top.")(
    partial(_holds, _above)
)
