"""Characters are objects that walk: along a route, at a pace, and from one scene into another.

For the rules a character is at the last point of its route that it has reached, and each leg is one timer. So
it has few positions, and a proof stays small. Only the display shows it between two points.

- `walking.py` has the kind `character`, which carries out a walk.
- `actions.py` has `walk`.
"""

from waypoints.core.extensions import Extensions
from waypoints.features.characters import actions, walking


def register(extensions: Extensions) -> None:
    extensions.kinds["character"] = walking.Character
    extensions.slots.extend([walking.WALKS, walking.HEADINGS])
    extensions.loaders.append(actions.CharacterChecker)
    extensions.services.append(walking.Walks)
    extensions.actions.include(actions.ACTIONS)
