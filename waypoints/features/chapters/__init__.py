"""Chapters: where play starts, and what is stopped, reset and started when the story moves on."""

from waypoints.core.extensions import Extensions
from waypoints.features.chapters.changing import Chapters, CurrentChapter, StartChapter, start_chapter
from waypoints.features.chapters.loading import ChapterKeys, ChapterLoader


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(ChapterKeys)
    extensions.loaders.append(ChapterLoader)
    extensions.parts.append(Chapters)
    extensions.actions.add("chapter", StartChapter, "Start that chapter, or start it again.")(start_chapter)
    extensions.functions.add("chapter", CurrentChapter, "The present chapter.")(
        lambda run, _: run.host.chapter
    )
