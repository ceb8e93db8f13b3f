"""Presentation is what the player only sees and hears: text, sound, animation and waypoint markers.

Its state is cosmetic, so no rule can depend on it. Its actions only write that state and add records to the
trace, from which the presenter works out what to show.

- `cards.py` has `read`, and `text.py` has `hud`. Spoken lines are in the feature `speech`.
- `sound.py` has `play` and `stop`, and `music.py` has `music`.
- `animation.py` has `move`, `tint`, `shader`, `animate`, `fade` and `face`.
- `ongoing.py` keeps the lines, sounds and glides that are under way, for saves and for pausing.
- `visuals.py` chooses how each waypoint is drawn, and `built_in_visuals.py` lists the ready-made choices.
"""

from waypoints.core.extensions import Extensions
from waypoints.features.presentation import (
    animation,
    built_in_visuals,
    cards,
    music,
    ongoing,
    sound,
    text,
    visuals,
)


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(visuals.GameVisualKeys)
    extensions.keys["scene"].append(visuals.SceneVisualKeys)
    extensions.keys["waypoint"].append(visuals.WaypointVisualKeys)
    extensions.loaders.append(visuals.LookLoader)
    extensions.slots.extend([text.LIVE_LINES, text.FALLIBLE_LINES])
    extensions.slots.extend([ongoing.PAUSED_AT, animation.CUTSCENE_GLIDES.slot])
    extensions.slots.extend([animation.CHANNELS, *sound.SLOTS, music.MUSIC, visuals.LOOKS])
    extensions.services.append(text.LiveLines)
    extensions.services.append(sound.SceneSounds)
    extensions.actions.include(cards.ACTIONS, text.ACTIONS)
    extensions.actions.include(animation.ACTIONS, sound.ACTIONS, music.ACTIONS, visuals.ACTIONS)
    extensions.actions.advice["sound"] = "Did you mean 'play'?"
    extensions.visuals.include(built_in_visuals.VISUALS)
    extensions.shader_inputs.update(glow=0, opacity=1)
