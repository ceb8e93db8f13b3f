"""Chapters divide a story into stages.

Each chapter has a waypoint to start at, and may reset items, links, variables or visits. Objects, waypoints,
machines and triggers can be limited to one chapter.

- `loading.py` has the keys, and works out where play starts, also in a game with no chapters.
- `changing.py` has the action and the function `chapter`, and carries out a change of chapter.
"""

from waypoints.core.extensions import Extensions
from waypoints.features.chapters import changing, loading


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(loading.ChapterKeys)
    extensions.loaders.append(loading.ChapterLoader)
    extensions.services.append(changing.Chapters)
    extensions.actions.include(changing.ACTIONS)
    extensions.functions.include(changing.FUNCTIONS)
