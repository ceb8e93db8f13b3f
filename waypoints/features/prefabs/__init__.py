"""Prefabs and materials let a designer build and furnish rooms without a modelling program.

The built-in prefabs are written in Python, since the places of their pieces are worked out from their sizes.

- `prefab.py` has the base class.
- `rooms.py`, `furniture.py` and `locks.py` have the prefabs.
- `materials.py` and `textures/` have the materials.
"""

from waypoints.core.extensions import Extensions
from waypoints.features.prefabs import furniture, locks, rooms
from waypoints.features.prefabs.materials import MATERIALS
from waypoints.features.prefabs.prefab import Prefab

_PREFABS: tuple[type[Prefab], ...] = (*rooms.PREFABS, *furniture.PREFABS, *locks.PREFABS)
BUILDERS = {prefab.name(): prefab for prefab in _PREFABS}
_TEMPLATES = {name: prefab.template() for name, prefab in BUILDERS.items()}


def register(extensions: Extensions) -> None:
    extensions.prefabs.update(_TEMPLATES)
    extensions.materials.update(MATERIALS)
