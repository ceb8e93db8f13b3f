"""Chapters: where play starts, and what is stopped, reset and started when the story moves on."""

from waypoints.core.extensions import Extensions
from waypoints.features.chapters import changing, loading


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(loading.ChapterKeys)
    extensions.loaders.append(loading.ChapterLoader)
    extensions.parts.append(changing.Chapters)
    extensions.actions.include(changing.ACTIONS)
    extensions.functions.include(changing.FUNCTIONS)
