"""Finds the objects that no rule can change.

A renderer can draw them in one batch, and `check` counts them as obstacles.
"""

from collections.abc import Callable

from waypoints.core.game import BaseGame
from waypoints.features.objects.definitions import OBJECTS, ObjectDefinition
from waypoints.features.objects.kinds import Kind


def static_objects(game: BaseGame) -> set[str]:
    """The objects that no rule names, and that cannot change by themselves or through their owner."""
    return _unnamed(game, lambda thing: type(thing.kind) is Kind and not thing.body.sign)


def batchable_objects(game: BaseGame) -> set[str]:
    """The static objects, plus the signs and lights that no rule names, whose shapes never change."""
    return _unnamed(game, lambda thing: type(thing.kind) is Kind or str(thing.spec.kind) == "light")


def _unnamed(game: BaseGame, qualifies: Callable[[ObjectDefinition], bool]) -> set[str]:
    named = {mention.name for mention in game.mentions_as("named")}
    found: set[str] = set()
    for name, thing in OBJECTS.of(game).items():
        if (
            name not in named
            and qualifies(thing)
            and _stays(thing)
            and (not thing.owner or thing.owner in found)
        ):
            found.add(name)
    return found


def _stays(thing: ObjectDefinition) -> bool:
    body = thing.body
    varies = thing.chapter or thing.spawned or thing.pool or thing.exists_if or thing.visible_if
    is_animated = body.clip or (body.node and (body.node.is_animated or body.node.is_rig))
    return thing.kind.visible and not (varies or is_animated)
