"""A conversation is a script of lines and options, which is compiled to a machine.

- `keys.py` has the keys of a conversation and of an option.
- `script.py` turns a script into states.
- `loading.py` adds the machines to the game.
- `actions.py` has `talk`, `cancel` and `unlock_topic`, and the function `topic_unlocked`.
"""

from waypoints.core.extensions import Extensions
from waypoints.features.conversations import actions, keys, loading


def register(extensions: Extensions) -> None:
    for section in ("game", "scene", "waypoint"):
        extensions.keys[section].append(keys.ConversationKeys)
    extensions.loaders.append(loading.ConversationLoader)
    extensions.slots.append(actions.UNLOCKED_TOPICS)
    extensions.actions.include(actions.ACTIONS)
    extensions.functions.include(actions.FUNCTIONS)
