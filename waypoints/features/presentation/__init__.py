"""Presentation: what is only seen and heard. Its slots are cosmetic, so no rule can depend on it."""

from waypoints.core.extensions import Extensions
from waypoints.features.presentation import animation, sound, text, visuals
from waypoints.features.presentation.animation import CHANNELS
from waypoints.features.presentation.built_in_visuals import VISUALS
from waypoints.features.presentation.sound import LOOPS
from waypoints.features.presentation.text import LIVE_LINES, RISKY_LINES, LiveLines
from waypoints.features.presentation.visuals import (
    LOOKS,
    GameVisualKeys,
    LookLoader,
    SceneVisualKeys,
    WaypointVisualKeys,
)


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(GameVisualKeys)
    extensions.keys["scene"].append(SceneVisualKeys)
    extensions.keys["waypoint"].append(WaypointVisualKeys)
    extensions.loaders.append(LookLoader)
    extensions.slots.extend([LIVE_LINES, RISKY_LINES, CHANNELS, LOOPS, LOOKS])
    extensions.parts.append(LiveLines)
    extensions.actions.include(text.ACTIONS, animation.ACTIONS, sound.ACTIONS, visuals.ACTIONS)
    extensions.visuals.include(VISUALS)
    extensions.shader_inputs.update(glow=0, opacity=1)
