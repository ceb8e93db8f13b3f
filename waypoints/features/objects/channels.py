"""Holds what cosmetic actions have done to objects, and works out where an object is drawn.

No rule may read any of it.
"""

from typing import Any

from blackboard import Slot
from waypoints.core.geometry import ORIGIN, Point, add
from waypoints.features.objects.game_object import GameObject

CHANNELS = Slot[tuple[Any, ...]]("channel", tuple[Any, ...], ("object", ""), cosmetic=True, reset="object")
"""By object ("" for the screen) and channel: "offset", "turn", "tint", "clip", "fade" or "shader/NAME"."""


def centre_as_shown(thing: GameObject) -> Point:
    """The object's centre, after any `move` of it or of its owners."""
    centre = thing.box.centre
    for moved in thing.with_owners():
        centre = add(centre, CHANNELS.get(thing.world.store, moved.name, "offset") or ORIGIN)
    return centre


def centre_as_drawn(thing: GameObject) -> Point:
    """Like `centre_as_shown`, but partway along any walk or mover's travel that is under way."""
    centre = centre_as_shown(thing)
    for moved in thing.with_owners():
        centre = add(centre, moved.kind.drift(moved))
    return centre
