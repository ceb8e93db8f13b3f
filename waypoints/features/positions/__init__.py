"""Positions let rules put objects in places, and ask where things are.

- `placing.py` has the actions `spawn` and `place`.
- `spots.py` reads where they send an object, and lists all the places that one can be in.
- `relations.py` has the functions `near`, `behind` and `above`.
"""

from waypoints.core.extensions import Extensions
from waypoints.features.positions import placing, relations


def register(extensions: Extensions) -> None:
    extensions.actions.include(placing.ACTIONS)
    extensions.functions.include(relations.FUNCTIONS)
