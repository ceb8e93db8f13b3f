"""A game for players who have no Python.

Panda3D's `build_apps` makes the program: Python, its standard library and Panda3D. All else lies beside it
as ordinary files, in `lib` and `game`, so that libraries find their own data.
"""

from waypoints.tools.pack.bundle import SIGNATURE, pack_game
from waypoints.tools.pack.platforms import PLATFORMS, CannotPack, this_platform

__all__ = ["PLATFORMS", "SIGNATURE", "CannotPack", "pack_game", "this_platform"]
