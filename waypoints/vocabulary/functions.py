"""The functions of a game's expressions."""

from collections.abc import Callable
from typing import Any

from fsm import Call, Catalogue, Context
from fsm.types import Type
from waypoints.engine.world import World
from waypoints.game import keys
from waypoints.game.fields import ItemName, WaypointName

FUNCTIONS: Catalogue[Callable[..., Any]] = Catalogue("function")


class OfItem(Call):
    item: ItemName


class OfWaypoint(Call):
    waypoint: WaypointName


class CurrentChapter(Call):
    def result_type(self) -> Type:
        return Type(str, "chapter")


@FUNCTIONS.add("has", OfItem)
def has(run: Context[World], call: OfItem) -> bool:
    return call.item in run.host.inventory


@FUNCTIONS.add("at", OfWaypoint)
def at(run: Context[World], call: OfWaypoint) -> bool:
    # Reads one waypoint's flag, so a move rechecks only the `when`s about its two ends.
    return bool(run.store.get(keys.flag(keys.AT, call.waypoint)))


@FUNCTIONS.add("visited", OfWaypoint)
def visited(run: Context[World], call: OfWaypoint) -> bool:
    return bool(run.store.get(keys.flag(keys.VISITED, call.waypoint)))


@FUNCTIONS.add("chapter", CurrentChapter)
def chapter(run: Context[World], _: CurrentChapter) -> str:
    return run.host.chapter
