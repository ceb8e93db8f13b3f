"""Loads the chapters, and works out which waypoint play starts at."""

from dataclasses import dataclass
from typing import Annotated

from fsm import Many, Model, Prose, Text
from fsm.source.scalars import Named, one_of
from waypoints.core.game import BaseGame, Table
from waypoints.core.loading.loader import Loader, Warnings, full_name, unmentioned
from waypoints.core.progress import CHAPTER
from waypoints.features.movement.waypoint import WAYPOINTS


class ChapterSpec(Model):
    noun = "a chapter"
    shorthand = "start"

    start: Prose
    """The waypoint where the chapter starts."""
    reset: Many[Annotated[str, one_of("items", "journal", "links", "variables", "visited")]] = ()
    """What is put back to how the game began, when this chapter starts."""


class ChapterKeys(Model):
    chapters: Named[ChapterSpec] = {}
    """The stages of the story, each under its name. The game starts with the first."""


@dataclass(frozen=True, slots=True)
class Chapter:
    start: str
    reset: tuple[str, ...]


CHAPTERS = Table[Chapter]()


class ChapterLoader(Loader):
    def declare(self) -> None:
        self.draft.declare("chapter", self.draft.game.chapters)

    def finish(self) -> None:
        draft, spec, chapters = self.draft, self.draft.game, CHAPTERS.of(self.draft)
        for name, written in spec.chapters.items():
            chapters[str(name)] = Chapter(self._start(written.start, name), written.reset)
        if chapters:
            draft.initial[CHAPTER.key()] = first = next(iter(chapters))
            draft.start = chapters[first].start
            if spec.start is not None:
                self.problems.error(
                    spec.start.place, "Remove 'start': with 'chapters', the first one starts the game."
                )
        elif spec.start is not None:
            draft.start = self._start(spec.start, "")
        elif "" not in self.names.unreadable:
            example = next(iter(WAYPOINTS.of(draft)), "lobby/entrance")
            self.problems.error(
                spec.written_at, f"The game needs a waypoint to start at, as in 'start: {example}'."
            )
        # Starting a chapter teleports the player, so its start counts as a waypoint that can be reached.
        begun = [found for found in self.scope.mentions if found.role == "begun"]
        self.scope.mentions.extend(
            found._replace(role="teleported to", name=chapters[found.name].start) for found in begun
        )

    def check(self, game: BaseGame) -> Warnings:
        later_chapters = list(self.draft.game.chapters)[1:]
        return unmentioned(game, later_chapters, "begun", "No 'chapter' action starts the chapter '{}'.")

    def _start(self, reference: Text | None, chapter: str) -> str:
        name = full_name("waypoint", reference, self.scope)
        if reference and name and (only := WAYPOINTS.of(self.draft)[name].chapter) not in ("", chapter):
            self.problems.error(
                reference.place, f"Play cannot start at {name}: it exists only in chapter '{only}'."
            )
        return name
