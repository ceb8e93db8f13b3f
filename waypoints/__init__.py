"""Teleport-style games, written in YAML. `dir(waypoints)` lists what a program can import from here."""

import importlib
from typing import TYPE_CHECKING

from waypoints.core.import_shadowing import require_our_own

if TYPE_CHECKING:
    from waypoints.frontends.panda.embedding import attach as attach
    from waypoints.frontends.panda.visuals.base import WaypointVisual as WaypointVisual
    from waypoints.prover.budget import Budget as Budget
    from waypoints.prover.proof import Proof as Proof
    from waypoints.prover.proof import Question as Question
    from waypoints.prover.proof import Verdict as Verdict
    from waypoints.prover.proving import prove as prove
    from waypoints.public import *  # noqa: F403
else:
    # These need Panda3D or the prover's library, which are slow to import and may be missing.
    _HEAVY = {
        "attach": "waypoints.frontends.panda.embedding",
        "WaypointVisual": "waypoints.frontends.panda.visuals.base",
        "Budget": "waypoints.prover.budget",
        **dict.fromkeys(["Proof", "Question", "Verdict"], "waypoints.prover.proof"),
        "prove": "waypoints.prover.proving",
    }

    # On first use, so that the command can start, and explain itself, even when these cannot be imported.
    def __getattr__(name):
        if name[0] != "_" or name == "__all__":
            require_our_own()
            if hasattr(module := importlib.import_module(_HEAVY.get(name, "waypoints.public")), name):
                return getattr(module, name)
        raise AttributeError(f"module 'waypoints' has no attribute {name!r}")

    def __dir__():
        return [*__getattr__("__all__"), *_HEAVY]
