"""Objects: their shapes, kinds, properties and parts, and when they exist."""

from waypoints.core.extensions import Extensions
from waypoints.features.objects import actions, game_object, keys, lifecycle, loading, systems


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(keys.GameObjectKeys)
    extensions.keys["scene"].append(keys.SceneObjectKeys)
    extensions.keys["object"].append(keys.ObjectSpec)
    extensions.loaders.append(loading.ObjectLoader)
    extensions.slots.extend(
        [game_object.PROPERTIES, game_object.NOTES, game_object.PLACED, game_object.TRAVELLED]
    )
    extensions.parts.extend([lifecycle.Lifecycle, systems.Systems])
    extensions.actions.include(actions.ACTIONS)
