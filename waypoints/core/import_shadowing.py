"""Checks that no module of the user's hides `fsm` or `blackboard`, which are common names."""

import sys
from importlib.util import find_spec
from pathlib import Path

HOME = Path(__file__).resolve().parents[2]
"""The folder that the three packages are in."""


def require_our_own() -> None:
    """Raises ImportError if another module hides either package. That module's code is not run."""
    for name in ("blackboard", "fsm") if not hasattr(sys, "frozen") else ():
        spec = find_spec(name)
        if spec and spec.origin and (found := Path(spec.origin).resolve()).parent != HOME / name:
            raise ImportError(
                f"{found} hides the package '{name}', which is a part of panda3d-waypoints."
                " Give it another name, or uninstall it."
            )
