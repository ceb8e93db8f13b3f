"""The functions of a game's expressions."""

from collections.abc import Callable
from typing import Annotated, Any

from fsm import Call, Catalogue, Context
from fsm.scope import reference
from fsm.types import Type
from waypoints.core.fields import ItemName, WaypointName
from waypoints.engine.world import World
from waypoints.game import keys

FUNCTIONS: Catalogue[Callable[..., Any]] = Catalogue("function")


class BuiltIn(Call):
    may_fail = False


class OfItem(BuiltIn):
    item: ItemName


class OfWaypoint(BuiltIn):
    waypoint: WaypointName


class OfVisit(BuiltIn):
    waypoint: Annotated[str, reference("waypoint", role="visit tested")]


class CurrentChapter(BuiltIn):
    def result_type(self) -> Type:
        return Type(str, "chapter")


@FUNCTIONS.add("has", OfItem, "Whether the player holds it.")
def has(run: Context[World], call: OfItem) -> bool:
    return call.item in run.host.inventory


@FUNCTIONS.add("at", OfWaypoint, "Whether the player is there, from the move's Continue on.")
def at(run: Context[World], call: OfWaypoint) -> bool:
    # Reads one waypoint's flag, so a move rechecks only the `when`s about its two ends.
    return bool(run.store.get(keys.flag(keys.AT, call.waypoint)))


@FUNCTIONS.add("visited", OfVisit, "Whether the player has been there, from Continue on.")
def visited(run: Context[World], call: OfVisit) -> bool:
    return bool(run.store.get(keys.flag(keys.VISITED, call.waypoint)))


@FUNCTIONS.add("chapter", CurrentChapter, "The present chapter.")
def chapter(run: Context[World], _: CurrentChapter) -> str:
    return run.host.chapter
