"""Stims: influences such as heat or water, which travel from whatever emits them to whatever responds."""

from waypoints.core.extensions import Extensions
from waypoints.features.stims.actions import ACTIONS
from waypoints.features.stims.keys import GameStimKeys, ObjectStimKeys
from waypoints.features.stims.loading import StimLoader
from waypoints.features.stims.propagation import Stims


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(GameStimKeys)
    extensions.keys["object"].append(ObjectStimKeys)
    extensions.loaders.append(StimLoader)
    extensions.parts.append(Stims)
    extensions.actions.include(ACTIONS)
