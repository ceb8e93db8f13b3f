"""A conversation is a script of lines and options, which is compiled to a machine.

- `keys.py` has the keys of a conversation and of an option.
- `steps.py` recognises a script's steps, and `script.py` turns them into states.
- `loading.py` adds the machines to the game.
- `waiting.py` lets a playthrough wait for the lines before its next input.
- `actions.py` has `talk`, `cancel` and `unlock_topic`, and the function `topic_unlocked`.
"""

from waypoints.core.extensions import Extensions
from waypoints.features.conversations import actions, keys, loading
from waypoints.features.speech.loading import SCRIPT_WORDS


def register(extensions: Extensions) -> None:
    for section in ("game", "scene", "waypoint"):
        extensions.keys[section].append(keys.ConversationKeys)
    extensions.loaders.append(loading.ConversationLoader)
    extensions.slots.append(actions.UNLOCKED_TOPICS)
    extensions.actions.include(actions.ACTIONS)
    where = "It is a step of a conversation's 'script', and cannot stand inside 'random' or another action."
    extensions.actions.advice.update(dict.fromkeys(SCRIPT_WORDS, where))
    extensions.functions.include(actions.FUNCTIONS)
