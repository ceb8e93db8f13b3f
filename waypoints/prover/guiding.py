"""What else the model is good for: a way to a waypoint, and a chart of the puzzles."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from waypoints.engine.world import World
from waypoints.game.definitions import Game
from waypoints.prover.budget import Budget, OutOfTime
from waypoints.prover.model.frames import BEYOND, here_in
from waypoints.prover.model.graph import Region
from waypoints.prover.model.space import OutOfMemory
from waypoints.prover.model.subject import ReadsTheClock
from waypoints.prover.play.replay import Replay
from waypoints.prover.play.trial import Route
from waypoints.prover.proof import Question
from waypoints.prover.solving.dependencies import Puzzle, puzzles
from waypoints.prover.solving.prospects import Prospects
from waypoints.prover.solving.reaching import Reaching
from waypoints.prover.survey import Survey, endings

_UNBOUNDED = "a variable seems to be unbounded"

T = TypeVar("T")


class NotFound(Exception):
    """The search gave up. Its message says why."""


@contextmanager
def searching(game: Game, budget: Budget) -> Iterator[None]:
    """Turns each way that a search can be cut short into NotFound."""
    if not all(game.extensions.logic_from.values()):
        raise NotFound("a plug-in does not declare USES_ONLY_THE_STORE")
    try:
        yield
    except OutOfTime:
        raise NotFound(f"the search takes more than {budget.seconds:g} s") from None
    except (OutOfMemory, MemoryError):
        raise NotFound(f"the search takes more than {budget.megabytes:,} MB") from None
    except ReadsTheClock:
        raise NotFound("a plug-in reads the clock") from None


def surveying(game: Game, budget: Budget, question: Question, work: Callable[[Survey], T]) -> T:
    """For what is worth having even of a game that can fail. Raises NotFound."""
    with searching(game, budget):
        survey = Survey(question.subject(game, budget), past_failures=True)
        if survey.failure:
            raise NotFound("the game fails as it starts")
        return work(survey)


def play_to(game: Game, waypoint: str, budget: Budget) -> World | None:
    """As a short play leaves it, with the game still winnable if it can be. None if no play gets there."""

    def targets(survey: Survey) -> list[Region]:
        there = survey.arena.at(frame for frame in survey.arena.frames if here_in(frame) == waypoint)
        hope = Reaching(survey.arena, survey.arena.at(endings(game, winning=True))).region
        return [{frame: hope[frame] for frame in there if frame in hope}, there]

    def work(survey: Survey) -> World | None:
        route = find_route(survey, targets)
        return route and Replay(survey.subject, route).world

    return surveying(game, budget, Question(pace=0), work)


def chart_puzzles(game: Game, budget: Budget) -> list[Puzzle]:
    def work(survey: Survey) -> list[Puzzle]:
        if BEYOND in survey.graph.reached:
            raise NotFound(_UNBOUNDED)
        budget.begin("Finding what must come before what")
        return puzzles(survey.arena, survey.starts())

    return surveying(game, budget, Question(pace=0), work)


def find_route(survey: Survey, targets: Callable[[Survey], list[Region]]) -> Route | None:
    """To the first of the targets that a real play is found to. None only if there surely is none."""
    finest: Survey | None = survey
    while finest:
        doubt: Region = {}
        for region in filter(None, targets(finest)):
            if route := finest.route_with(prospects := Prospects(finest.arena, region), survey.subject.pace):
                return route
            if finest.arena.common(finest.starts(), prospects.possible):
                doubt = prospects.doubt()
        if BEYOND in finest.graph.reached:
            raise NotFound(_UNBOUNDED)
        if not doubt:
            return None
        clocks = finest.finer_clocks(doubt)
        finest = Survey(survey.subject, clocks, past_failures=True) if clocks else None
    raise NotFound("its timing is too tangled")
