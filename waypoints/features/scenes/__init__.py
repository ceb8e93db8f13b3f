"""Scenes: each one's light, sky and sound, and which of them are loaded."""

from waypoints.core.extensions import Extensions
from waypoints.features.scenes import keys, loaded, loading


def register(extensions: Extensions) -> None:
    extensions.keys["scene"].append(keys.SceneSpec)
    extensions.loaders.append(loading.SceneLoader)
    extensions.slots.append(loaded.HELD_SCENES)
    extensions.parts.append(loaded.LoadedScenes)
    extensions.actions.include(loaded.ACTIONS)
