"""Clicking lets the player act on objects.

An object can be clicked while it is visible, and the player's waypoint or a nearby machine `enables` it. A
click announces `clicked`, sends the events under `sends`, and may work the object, as with a button.

- `loading.py` loads `sends`, and warns of objects that nothing enables.
- `interactables.py` works out what can be clicked now.
- `inputs.py` has the input `click`.
"""

from waypoints.core.extensions import Extensions
from waypoints.features.clicking import inputs, interactables, loading


def register(extensions: Extensions) -> None:
    extensions.keys["object"].append(loading.ClickKeys)
    extensions.loaders.append(loading.ClickLoader)
    extensions.services.append(interactables.Interactables)
    extensions.inputs.add("click", inputs.ClickStep, "Click an object.")(inputs.Click)
