"""Clicking: which objects the player can click where they stand, and what a click does."""

from waypoints.core.extensions import Extensions
from waypoints.features.clicking import inputs, interactables, loading


def register(extensions: Extensions) -> None:
    extensions.keys["object"].append(loading.ClickKeys)
    extensions.loaders.append(loading.ClickLoader)
    extensions.parts.append(interactables.Interactables)
    extensions.inputs.add("click", inputs.ClickStep, "Click an object.")(inputs.Click)
