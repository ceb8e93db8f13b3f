"""A trigger runs a list of actions when an event comes and its conditions hold.

A rule is a trigger that competes with other rules: of those that fit an event, only the most specific runs.

- `keys.py` and `loading.py` declare and compile triggers and rules.
- `triggers.py` runs them.
- `actions.py` has `run_trigger`, `enable_trigger` and `disable_trigger`.
"""

from waypoints.core.extensions import Extensions
from waypoints.features.triggers import actions, keys, loading, triggers


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(keys.TriggerKeys)
    extensions.keys["scene"].append(keys.TriggerKeys)
    extensions.loaders.append(loading.TriggerLoader)
    extensions.slots.extend([*triggers.TRIGGER_SLOTS["trigger"], *triggers.TRIGGER_SLOTS["rule"]])
    extensions.services.append(triggers.Triggers)
    extensions.actions.include(actions.ACTIONS)
