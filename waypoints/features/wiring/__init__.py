"""Wiring: an object's own inputs and outputs, the connections between objects, and their responses to events."""

from waypoints.core.extensions import Extensions
from waypoints.features.wiring import actions, keys, listeners, loading


def register(extensions: Extensions) -> None:
    extensions.keys["object"].append(keys.WiringKeys)
    extensions.loaders.append(loading.WiringLoader)
    extensions.slots.append(listeners.TIMES_FIRED)
    extensions.parts.append(listeners.Wires)
    extensions.actions.include(actions.ACTIONS)
