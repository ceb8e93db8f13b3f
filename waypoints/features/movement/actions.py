"""The actions that link waypoints and teleport the player, and the functions that ask where the player is."""

from typing import Annotated

from pydantic import Field

from fsm import Arguments, Call, Invalid, Node, Scope, action_catalogue, to_text
from fsm.catalogue import function_catalogue
from fsm.scope import Mention, compiled, reference
from waypoints.core.fields import Facing, Position, WaypointName
from waypoints.core.progress import AT, MoveRequest
from waypoints.core.world import Run
from waypoints.features.movement.agent import Agent
from waypoints.features.movement.waypoint import MARKERS, VISITED, Waypoints

ACTIONS = action_catalogue()
FUNCTIONS = function_catalogue()


def _origin(node: Node | str, scope: Scope) -> str:
    if isinstance(node, Node):
        return scope.resolve("waypoint", to_text(node, "a name"))
    if not scope.address:
        raise Invalid("This is not on a waypoint, so it must say where the link starts: {from: ..., to: ...}")
    return scope.address


class Unlink(Arguments):
    noun = "'unlink'"
    shorthand = "to"

    to: WaypointName
    origin: Annotated[str, compiled(_origin)] = Field("", alias="from", validate_default=True)
    one_way: bool = False

    def directions(self) -> list[tuple[str, str]]:
        return [(self.origin, self.to)] + [(self.to, self.origin)] * (not self.one_way)


class Link(Unlink):
    noun = "'link'"

    at: Position | None = None
    facing: Facing | None = None

    def after_reading(self, scope: Scope) -> None:
        if self.at:
            scope.names.declare("marker", MARKERS.key(self.origin, self.to), self.at)
        for source, destination in self.directions():
            scope.mentions.append(Mention("linked", destination, self.written_at, source))


@ACTIONS.add(
    "link",
    Link,
    "Link two waypoints. On a waypoint's machine, `from` is that waypoint unless you give another.",
)
def link(run: Run, link: Link) -> None:
    for source, destination in link.directions():
        Waypoints.of(run.host).all[source].set_link(destination, True)
    if link.at or link.facing is not None:
        MARKERS.set(run.store, link.origin, link.to, to=(link.at, link.facing))


@ACTIONS.add("unlink", Unlink, "Remove the link between two waypoints.")
def unlink(run: Run, link: Unlink) -> None:
    for source, destination in link.directions():
        Waypoints.of(run.host).all[source].set_link(destination, False)


class Teleport(Arguments):
    noun = "'teleport'"
    shorthand = "to"

    to: Annotated[str, reference("waypoint", role="teleported to")]
    facing: Facing | None = None


@ACTIONS.add(
    "teleport",
    Teleport,
    "Move the player to a waypoint. It needs no link, and may be where the player already stands.",
)
def teleport(run: Run, teleport: Teleport) -> None:
    Agent.of(run.host).request(MoveRequest(teleport.to, teleport.facing, asked_at=teleport.written_at))


class OfWaypoint(Call):
    may_fail = False
    waypoint: WaypointName


class OfVisit(OfWaypoint):
    def after_reading(self, scope: Scope) -> None:
        scope.mentions.append(Mention("tested", VISITED.key(self.waypoint), self.written_at, scope.owner))


@FUNCTIONS.add(
    "at",
    OfWaypoint,
    "Whether the player is at that waypoint. This changes midway through a move, at Continue.",
)
def at(run: Run, call: OfWaypoint) -> bool:
    return bool(AT.get(run.store, call.waypoint))


@FUNCTIONS.add(
    "visited",
    OfVisit,
    "Whether the player has been to that waypoint. This changes midway through a move, at Continue.",
)
def visited(run: Run, call: OfVisit) -> bool:
    return bool(VISITED.get(run.store, call.waypoint))
