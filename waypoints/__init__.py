"""Teleport-style games, written in YAML. `waypoints.public` lists what to import from here."""

import importlib
from typing import TYPE_CHECKING

from waypoints.core.import_shadowing import require_our_own

if TYPE_CHECKING:
    from waypoints.frontends.panda.visuals.base import WaypointVisual as WaypointVisual
    from waypoints.public import *  # noqa: F403
else:
    # On first use, so that the command can start, and explain itself, even when these cannot be imported.
    def __getattr__(name):
        if name[0] != "_" or name == "__all__":
            require_our_own()
            home = (
                "waypoints.frontends.panda.visuals.base" if name == "WaypointVisual" else "waypoints.public"
            )
            if hasattr(module := importlib.import_module(home), name):
                return getattr(module, name)
        raise AttributeError(f"module 'waypoints' has no attribute {name!r}")
