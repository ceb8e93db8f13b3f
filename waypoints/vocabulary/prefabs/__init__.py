"""The built-in prefabs. They are Python because their pieces' places are worked out from their sizes."""

from waypoints.vocabulary.prefabs import furniture, rooms

PREFABS = {prefab.name(): prefab.template() for prefab in (*rooms.PREFABS, *furniture.PREFABS)}
