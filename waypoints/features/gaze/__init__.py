"""Gaze lets rules react to what the player looks at.

The player looks at one object at a time, or at none. Only the objects whose gaze some rule hears or tests
take part. The engine alone decides which of them are in sight, and a front end says only where the head
points. So a proof, a playthrough and a player all have the same looks to choose from.

- `loading.py` declares the events, and finds the objects that take part.
- `sight.py` works out what lies between a waypoint and an object.
- `looking.py` starts and ends looks, and has the function `looking_at`.
- `inputs.py` has the inputs `look` and `look_away`.
"""

from waypoints.core.extensions import Extensions
from waypoints.features.gaze import inputs, loading, looking


def register(extensions: Extensions) -> None:
    extensions.loaders.append(loading.GazeLoader)
    extensions.slots.append(looking.LOOKING_AT)
    extensions.services.append(looking.Gaze)
    extensions.functions.include(looking.FUNCTIONS)
    extensions.inputs.add("look", inputs.LookStep, "Look at an object that is in sight.")(inputs.Look)
    extensions.inputs.add("look_away", inputs.LookStep, "Stop looking at an object.")(inputs.LookAway)
