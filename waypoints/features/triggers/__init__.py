"""Triggers, which run actions when an event comes, and rules, which are triggers that compete for it."""

from waypoints.core.extensions import Extensions
from waypoints.features.triggers.actions import ACTIONS
from waypoints.features.triggers.keys import TriggerKeys
from waypoints.features.triggers.loading import TriggerLoader
from waypoints.features.triggers.triggers import TRIGGER_SLOTS, Triggers


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(TriggerKeys)
    extensions.keys["scene"].append(TriggerKeys)
    extensions.loaders.append(TriggerLoader)
    extensions.slots.extend([*TRIGGER_SLOTS["trigger"], *TRIGGER_SLOTS["rule"]])
    extensions.parts.append(Triggers)
    extensions.actions.include(ACTIONS)
