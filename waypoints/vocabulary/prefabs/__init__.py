"""The built-in prefabs. They are Python because their pieces' places are worked out from their sizes."""

from waypoints.vocabulary.prefabs import furniture, rooms

BUILDERS = {prefab.name(): prefab for prefab in (*rooms.PREFABS, *furniture.PREFABS)}
PREFABS = {name: prefab.template() for name, prefab in BUILDERS.items()}
