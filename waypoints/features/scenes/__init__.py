"""Scenes: each one's light, sky and sound, and which of them are loaded."""

from waypoints.core.extensions import Extensions
from waypoints.features.scenes.keys import SceneSpec
from waypoints.features.scenes.loaded import ACTIONS, HELD_SCENES, LoadedScenes
from waypoints.features.scenes.loading import SceneLoader


def register(extensions: Extensions) -> None:
    extensions.keys["scene"].append(SceneSpec)
    extensions.loaders.append(SceneLoader)
    extensions.slots.append(HELD_SCENES)
    extensions.parts.append(LoadedScenes)
    extensions.actions.include(ACTIONS)
