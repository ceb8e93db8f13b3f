"""Clicking: which objects the player can click where they stand, and what a click does."""

from waypoints.core.extensions import Extensions
from waypoints.features.clicking.inputs import Click, ClickStep
from waypoints.features.clicking.interactables import Interactables
from waypoints.features.clicking.loading import ClickKeys, ClickLoader


def register(extensions: Extensions) -> None:
    extensions.keys["object"].append(ClickKeys)
    extensions.loaders.append(ClickLoader)
    extensions.parts.append(Interactables)
    extensions.inputs.add("click", ClickStep, "Click an object.")(Click)
