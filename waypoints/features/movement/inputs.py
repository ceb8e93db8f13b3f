"""The input `go`, with which the player follows a link to another waypoint."""

from collections.abc import Iterable

from blackboard.board import Task
from fsm import Model
from waypoints.core.fields import WaypointName
from waypoints.core.interface_text import Words
from waypoints.core.progress import MoveRequest
from waypoints.core.world import WorldVerb
from waypoints.features.movement.agent import Agent
from waypoints.features.movement.waypoint import LINKS, WAYPOINTS, WRITTEN_LINKS, Waypoints


class GoStep(Model):
    shorthand = "waypoint"
    waypoint: WaypointName


class Go(WorldVerb):
    def candidates(self) -> Iterable[tuple[str, ...]]:
        """The links that exist now. The written links are not enough, since a plug-in can make any link."""
        return ((name,) for name in LINKS.names(self.world.store, self.world.here))

    def tests(self, waypoint: str) -> list[Task]:
        return [*Waypoints.of(self.world).lock_tests(), (self.why_not, waypoint)]

    def why_not(self, waypoint: str) -> str:
        here, destination = self.world.here, Waypoints.of(self.world).all[waypoint]
        if not destination.exists:
            return f"it exists only in chapter '{destination.definition.chapter}'"
        if LINKS.get(self.world.store, here, waypoint):
            return ""
        if place := WRITTEN_LINKS.of(self.world.game).get(here, {}).get(waypoint):
            return f"the link from {here}, which is written at {place}, is not there now"
        return f"no link leads there from {here}"

    def make(self, waypoint: str) -> None:
        Agent.of(self.world).request(MoveRequest(waypoint, follows_a_link=True))

    def label(self, waypoint: str) -> str:
        return self.translate(
            Words.GO, place=WAYPOINTS.of(self.world.game)[waypoint].label(self.world.context)
        )

    def describe(self, waypoint: str) -> str:
        return f"go to {waypoint}"

    def doing(self, waypoint: str) -> str:
        return f"going to {waypoint}"

    def alternatives(self, _: str) -> tuple[str, Iterable[str]]:
        return "Shown", Waypoints.of(self.world).shown()
