"""Triggers, which run actions when an event comes, and rules, which are triggers that compete for it."""

from waypoints.core.extensions import Extensions
from waypoints.features.triggers import actions, keys, loading, triggers


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(keys.TriggerKeys)
    extensions.keys["scene"].append(keys.TriggerKeys)
    extensions.loaders.append(loading.TriggerLoader)
    extensions.slots.extend([*triggers.TRIGGER_SLOTS["trigger"], *triggers.TRIGGER_SLOTS["rule"]])
    extensions.parts.append(triggers.Triggers)
    extensions.actions.include(actions.ACTIONS)
