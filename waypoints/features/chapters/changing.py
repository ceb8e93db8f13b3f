"""Changes the chapter. That happens during a move to the new chapter's start, while the screen is dark.

The old chapter is stopped first, then the slots are reset, and then the new chapter is started.
"""

from typing import Annotated

from fsm import Arguments, Call, Type, action_catalogue
from fsm.catalogue import function_catalogue
from fsm.scope import reference
from waypoints.core.progress import CHAPTER, Move, MoveRequest
from waypoints.core.records import Changed
from waypoints.core.world import BaseWorld, Run, WorldService
from waypoints.features.chapters.loading import CHAPTERS
from waypoints.features.movement.agent import Agent

ACTIONS = action_catalogue()
FUNCTIONS = function_catalogue()


class StartChapter(Arguments):
    shorthand = "name"

    name: Annotated[str, reference("chapter", role="begun")]


@ACTIONS.add("chapter", StartChapter, "Start that chapter. If it is the present chapter, it starts again.")
def start_chapter(run: Run, chapter: StartChapter) -> None:
    start = CHAPTERS.of(run.host.game)[chapter.name].start
    Agent.of(run.host).request(MoveRequest(start, chapter=chapter.name, asked_at=chapter.written_at))


class CurrentChapter(Call):
    may_fail = False

    def result_type(self) -> Type:
        return Type(str, "chapter")


@FUNCTIONS.add("chapter", CurrentChapter, "The name of the present chapter.")
def current_chapter(run: Run, _: CurrentChapter) -> str:
    return run.host.chapter


class Chapters(WorldService):
    def __init__(self, world: BaseWorld) -> None:
        super().__init__(world)
        Agent.of(world).stage_hooks.append(self._change)

    def _change(self, move: Move) -> None:
        world = self.world
        if move.stage == "continue" and move.chapter:
            stopping = world.hooks("stop_chapter", world.chapter)[::-1]
            starting = world.hooks("start_chapters", move.chapter)
            world.board.schedule([*stopping, (self._enter, move.chapter), *starting])

    def _enter(self, name: str) -> None:
        world, groups = self.world, CHAPTERS.of(self.world.game)[name].reset
        CHAPTER.set(world.store, to=name)
        world.trace.add(Changed("chapter", name))
        for slot in world.game.extensions.slots:
            if slot.reset in groups:
                slot.restore_initial(world.store)
        world.board.schedule(world.hooks("slots_were_reset", groups))
