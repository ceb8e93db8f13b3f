"""What else the model is good for: a way to a waypoint, and a chart of the puzzles."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from waypoints.features.game import Game
from waypoints.features.world import World
from waypoints.prover.budget import Budget, OutOfTime
from waypoints.prover.exploration import Exploration, endings
from waypoints.prover.model.bdd import OutOfMemory
from waypoints.prover.model.frames import BEYOND, here_in
from waypoints.prover.model.graph import Region
from waypoints.prover.model.slicing import UnprovableRead
from waypoints.prover.play.replay import Replay
from waypoints.prover.play.simulator import Route
from waypoints.prover.proof import Question
from waypoints.prover.solving.prospects import Prospects
from waypoints.prover.solving.puzzle_order import Puzzle, puzzles
from waypoints.prover.solving.reaching import Reaching

_UNBOUNDED = "a variable seems to be unbounded"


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
    except UnprovableRead as read:
        cause = "a plug-in reads the clock" if read.is_the_clock else f"a rule reads '{read.key}'"
        raise NotFound(cause) from None


@contextmanager
def exploring(game: Game, budget: Budget, question: Question) -> Iterator[Exploration]:
    """For what is worth having even of a game that can fail. Raises NotFound."""
    with searching(game, budget):
        exploration = Exploration(question.subject(game, budget), past_failures=True)
        if exploration.failure:
            raise NotFound("the game fails as it starts")
        yield exploration


def play_to(game: Game, waypoint: str, budget: Budget) -> World | None:
    """As a short play leaves it, with the game still winnable if it can be. None if no play gets there."""

    def targets(exploration: Exploration) -> list[Region]:
        arena = exploration.arena
        there = arena.at(frame for frame in arena.frames if here_in(frame) == waypoint)
        hope = Reaching(arena, arena.at(endings(game, winning=True))).region
        return [{frame: hope[frame] for frame in there if frame in hope}, there]

    with exploring(game, budget, Question(pace=0)) as exploration:
        route = find_route(exploration, targets)
        return route and Replay(exploration.subject, route).world


def chart_puzzles(game: Game, budget: Budget) -> list[Puzzle]:
    with exploring(game, budget, Question(pace=0)) as exploration:
        if BEYOND in exploration.graph.reached:
            raise NotFound(_UNBOUNDED)
        budget.begin("Finding what must come before what")
        return puzzles(exploration.arena, exploration.starts())


def find_route(exploration: Exploration, targets: Callable[[Exploration], list[Region]]) -> Route | None:
    """To the first of the targets that a real play is found to. None only if there surely is none."""
    finest: Exploration | None = exploration
    while finest:
        doubt: Region = {}
        for region in filter(None, targets(finest)):
            prospects = Prospects(finest.arena, region)
            if route := finest.route_with(prospects, exploration.subject.pace):
                return route
            if finest.arena.common(finest.starts(), prospects.possible):
                doubt = prospects.doubt()
        if BEYOND in finest.graph.reached:
            raise NotFound(_UNBOUNDED)
        if not doubt:
            return None
        clocks = finest.finer_clocks(doubt)
        finest = Exploration(exploration.subject, clocks, past_failures=True) if clocks else None
    raise NotFound("its timing is too tangled")
