"""A cutscene is a timeline of actions, which is compiled to a machine.

The timeline becomes one list of actions with waits between. Pausing a cutscene pauses the timer of that list.
Skipping it only lets the game's time pass, so it cannot give another state than watching does.

- `loading.py` has the keys, and adds the machines to the game.
- `playing.py` has the actions `cutscene`, `pause` and `resume`, holds the player still, and skips.
"""

from waypoints.core.extensions import Extensions
from waypoints.features.cutscenes import loading, playing


def register(extensions: Extensions) -> None:
    for section in ("game", "scene", "waypoint"):
        extensions.keys[section].append(loading.CutsceneKeys)
    extensions.loaders.append(loading.CutsceneLoader)
    extensions.slots.append(playing.PLAYING_NOW)
    extensions.services.append(playing.Cutscenes)
    extensions.actions.include(playing.ACTIONS)
