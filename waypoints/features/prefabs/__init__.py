"""The built-in prefabs and materials. Prefabs are Python, since their pieces' places follow from their sizes."""

from waypoints.core.extensions import Extensions
from waypoints.features.prefabs import furniture, rooms
from waypoints.features.prefabs.materials import MATERIALS
from waypoints.features.prefabs.prefab import Prefab

_PREFABS: tuple[type[Prefab], ...] = (*rooms.PREFABS, *furniture.PREFABS)
BUILDERS = {prefab.name(): prefab for prefab in _PREFABS}
_TEMPLATES = {name: prefab.template() for name, prefab in BUILDERS.items()}


def register(extensions: Extensions) -> None:
    extensions.prefabs.update(_TEMPLATES)
    extensions.materials.update(MATERIALS)
