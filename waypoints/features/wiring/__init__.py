"""Wiring: an object's own inputs and outputs, the connections between objects, and their responses to events."""

from waypoints.core.extensions import Extensions
from waypoints.features.wiring.actions import ACTIONS
from waypoints.features.wiring.keys import WiringKeys
from waypoints.features.wiring.listeners import TIMES_FIRED, Wires
from waypoints.features.wiring.loading import WiringLoader


def register(extensions: Extensions) -> None:
    extensions.keys["object"].append(WiringKeys)
    extensions.loaders.append(WiringLoader)
    extensions.slots.append(TIMES_FIRED)
    extensions.parts.append(Wires)
    extensions.actions.include(ACTIONS)
