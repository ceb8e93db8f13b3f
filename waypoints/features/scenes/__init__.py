"""A scene is one place in a game, written in one file, with its own light, sky and sound.

Only some scenes are loaded at a time: the player's, those that it is `with`, and those that `load` holds.

- `keys.py` has the keys of a scene's surroundings.
- `panoramas.py` says how a panorama's picture lies, for a scene or a waypoint.
- `loading.py` reads each scene's model and surroundings when the game is loaded.
- `streaming.py` tracks which scenes are loaded in play, and has the actions `load` and `unload`.
"""

from waypoints.core.extensions import Extensions
from waypoints.features.scenes import keys, loading, streaming


def register(extensions: Extensions) -> None:
    extensions.keys["scene"].append(keys.SceneSpec)
    extensions.loaders.append(loading.SceneLoader)
    extensions.slots.append(streaming.HELD_SCENES)
    extensions.services.append(streaming.LoadedScenes)
    extensions.actions.include(streaming.ACTIONS)
