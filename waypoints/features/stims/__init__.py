"""Stims: influences such as heat or water, which travel from whatever emits them to whatever responds."""

from waypoints.core.extensions import Extensions
from waypoints.features.stims import actions, keys, loading, propagation


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(keys.GameStimKeys)
    extensions.keys["object"].append(keys.ObjectStimKeys)
    extensions.loaders.append(loading.StimLoader)
    extensions.parts.append(propagation.Stims)
    extensions.actions.include(actions.ACTIONS)
