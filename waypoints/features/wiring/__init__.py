"""Wiring connects objects: one object's output, such as `pressed`, gives another an input, such as `open`.

An object can also declare inputs and outputs of its own, and respond to any event with actions.

- `keys.py` and `loading.py` declare and compile the wiring.
- `relay_types.py` infers the type of value that each relay passes on.
- `listeners.py` runs connections and responses in play.
- `actions.py` has `fire` and `announce`, and `event_targets.py` the targets that come from an event.
"""

from waypoints.core.extensions import Extensions
from waypoints.features.wiring import actions, keys, listeners, loading


def register(extensions: Extensions) -> None:
    extensions.keys["object"].append(keys.WiringKeys)
    extensions.loaders.append(loading.WiringLoader)
    extensions.slots.append(listeners.TIMES_FIRED)
    extensions.services.append(listeners.Wires)
    extensions.actions.include(actions.ACTIONS)
