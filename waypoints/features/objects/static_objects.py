"""Finds the objects that no rule can change.

A renderer can draw them in one batch, and `check` counts them as obstacles.
"""

from waypoints.core.game import BaseGame
from waypoints.features.objects.definitions import OBJECTS, ObjectDefinition
from waypoints.features.objects.kinds import Kind


def static_objects(game: BaseGame) -> set[str]:
    """The objects that no rule names, and that cannot change by themselves or through their owner."""
    named = {mention.name for mention in game.mentions_as("named")}
    static: set[str] = set()
    for name, thing in OBJECTS.of(game).items():
        if name not in named and _is_plain(thing) and (not thing.owner or thing.owner in static):
            static.add(name)
    return static


def _is_plain(thing: ObjectDefinition) -> bool:
    body = thing.body
    varies = thing.chapter or thing.spawned or thing.pool or thing.exists_if or thing.visible_if
    is_lively = body.sign or body.clip or (body.node and (body.node.is_animated or body.node.is_rig))
    return type(thing.kind) is Kind and thing.kind.visible and not (varies or is_lively)
