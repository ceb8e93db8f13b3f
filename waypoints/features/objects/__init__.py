"""Objects: their shapes, kinds, properties and parts, and when they exist."""

from waypoints.core.extensions import Extensions
from waypoints.features.objects.actions import ACTIONS
from waypoints.features.objects.game_object import NOTES, PLACED, PROPERTIES, TRAVELLED
from waypoints.features.objects.keys import GameObjectKeys, ObjectSpec, SceneObjectKeys
from waypoints.features.objects.lifecycle import Lifecycle
from waypoints.features.objects.loading import ObjectLoader
from waypoints.features.objects.systems import Systems


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(GameObjectKeys)
    extensions.keys["scene"].append(SceneObjectKeys)
    extensions.keys["object"].append(ObjectSpec)
    extensions.loaders.append(ObjectLoader)
    extensions.slots.extend([PROPERTIES, NOTES, PLACED, TRAVELLED])
    extensions.parts.extend([Lifecycle, Systems])
    extensions.actions.include(ACTIONS)
