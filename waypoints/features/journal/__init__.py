"""The journal lists the player's objectives, and the clues that they have learned.

- `loading.py` declares and loads both.
- `actions.py` has `learn`, `complete`, `knows` and `completed`.
- `codes.py` says which inputs need a clue, for proofs and hints. A player may always guess.
"""

from waypoints.core.extensions import Extensions
from waypoints.features.journal import actions, codes, loading


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(loading.JournalKeys)
    extensions.loaders.extend([loading.JournalLoader, codes.CodeLoader])
    extensions.slots.extend([loading.KNOWN, loading.COMPLETED])
    extensions.actions.include(actions.ACTIONS)
    extensions.functions.include(actions.FUNCTIONS)
