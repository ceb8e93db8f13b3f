"""Finds the lamps that shine from an object."""

from waypoints.core.geometry import ORIGIN, subtract
from waypoints.features.objects.appearance import Lamp
from waypoints.features.objects.definitions import ObjectDefinition
from waypoints.features.objects.surfaces import Objects, own_nodes


def lamps_of(objects: Objects, thing: ObjectDefinition) -> list[Lamp]:
    """The object's own `light`, or else the lamps in its model. Their places are relative to the object."""
    body = thing.body
    if thing.spec.light:
        return [thing.spec.light]
    lamps = []
    for node in own_nodes(objects, thing):
        if (light := node.light) and not light.is_sun:
            frame = body.model_frame.inner(node.frame).unscaled()
            at, ahead = (body.frame.local(frame.child((0, y, 0), ORIGIN).origin) or ORIGIN for y in (0, 1))
            keys = {"color": light.color, "range": light.range, "strength": light.strength}
            lamps.append(
                Lamp.model_construct(
                    None, **keys, at=at, towards=subtract(ahead, at), cone=light.cone, softness=light.softness
                )
            )
    return lamps
