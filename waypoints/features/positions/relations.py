"""The functions `near`, `behind` and `above`, which compare objects, waypoints and the player.

They use the positions that the rules know, and never what is drawn.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, NamedTuple

from fsm import Call, Map, Node, Scope, Text, fold, to_text
from fsm.catalogue import function_catalogue
from fsm.scope import compiled
from waypoints.core import geometry
from waypoints.core.fields import Length, object_or_waypoint
from waypoints.core.geometry import Point
from waypoints.core.names import scene_of
from waypoints.core.world import BaseWorld, Run
from waypoints.features.movement.waypoint import Waypoints
from waypoints.features.objects.lifecycle import Lifecycle
from waypoints.features.scenes.streaming import share_space

FUNCTIONS = function_catalogue()

_HALF_A_PERSON = (0.25, 0.25, 0.85)


class Volume(NamedTuple):
    scene: str
    box: geometry.Box
    forward: Point


def _standing_at(name: str, world: BaseWorld) -> Volume | None:
    """A person on a waypoint, facing its `facing`. Where the player really looks is no part of the rules."""
    if not name:
        return None
    waypoint = Waypoints.of(world).all[name]
    frame = geometry.Frame().child(waypoint.definition.at, (waypoint.heading() or 0, 0, 0))
    box = geometry.Box(geometry.add(frame.origin, (0, 0, _HALF_A_PERSON[2])), _HALF_A_PERSON)
    return Volume(scene_of(name), box, frame.axes[1])


def _object(name: str, world: BaseWorld) -> Volume | None:
    thing = Lifecycle.of(world).objects[name]
    return Volume(thing.scene, thing.box, thing.kind.forward(thing)) if thing.exists else None


def _player(world: BaseWorld) -> Volume | None:
    return _standing_at(world.here, world)


def _locator(node: Node, scope: Scope) -> Callable[[BaseWorld], Volume | None]:
    text = to_text(node, "a name")
    if fold(text) == "player":
        return _player
    kind, name = object_or_waypoint(text, scope)
    return partial(_object if kind == "object" else _standing_at, name)


Locator = Annotated[Callable[[BaseWorld], Volume | None], compiled(_locator)]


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
        renamed = {"other": Text("metres")} if is_number else {}
        return Map(((renamed.get(key, key), value) for key, value in node.items()), node.place)


def _holds(test: Callable[[Volume, Volume, Any], bool], run: Run, call: Relation) -> bool:
    one, other = call.thing(run.host), call.other(run.host)
    if not (one and other and share_space(run.host.game, one.scene, other.scene)):
        return False
    return test(one, other, call)


def _near(one: Volume, other: Volume, call: Nearness) -> bool:
    return one.box.gap_to(other.box) <= call.metres


def _behind(one: Volume, other: Volume, _: Relation) -> bool:
    way = geometry.subtract(one.box.centre, other.box.centre)
    return round(math.fsum(a * b for a, b in zip(way, other.forward, strict=True)), 6) < 0


def _above(one: Volume, other: Volume, _: Relation) -> bool:
    return one.box.centre[2] > other.box.centre[2] + other.box.half[2]


FUNCTIONS.add(
    "near",
    Nearness,
    "Whether two things are within `metres` (3) of each other, edge to edge. `other` is the player "
    "unless you name one, as in `near('bell', 2)`.",
)(partial(_holds, _near))
FUNCTIONS.add(
    "behind",
    Relation,
    "Whether `thing` is behind `other`, which is the player unless you name one. The player counts as "
    "looking along the waypoint's `facing`.",
)(partial(_holds, _behind))
FUNCTIONS.add(
    "above",
    Relation,
    "Whether the centre of `thing` is above the top of `other`, which is the player unless you name one.",
)(partial(_holds, _above))
