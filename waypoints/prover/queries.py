"""Uses the model for things other than a proof: a real play to a waypoint or a win, and the puzzle chart."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from waypoints.features.game import Game
from waypoints.features.world import World
from waypoints.prover.budget import Budget, OutOfTime
from waypoints.prover.exploration import Exploration, endings
from waypoints.prover.model.bdd import OutOfMemory
from waypoints.prover.model.frames import UNBOUNDED, here_in
from waypoints.prover.model.graph import Region
from waypoints.prover.model.slicing import UnprovableRead
from waypoints.prover.play.replay import Replay
from waypoints.prover.play.simulator import Route
from waypoints.prover.proof import Question
from waypoints.prover.solving.objectives import Objective
from waypoints.prover.solving.puzzle_order import Puzzle, puzzles
from waypoints.prover.solving.reachability import BackwardSearch

_UNBOUNDED_VARIABLE = "a variable seems to be unbounded"


class NotFound(Exception):
    """The search gave up. Its message says why."""


@contextmanager
def searching(game: Game, budget: Budget) -> Iterator[None]:
    """Raises NotFound in place of whatever cuts the search short."""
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
    """Explores a game for a query, even if some of its plays end in an error. Raises NotFound."""
    with searching(game, budget):
        exploration = Exploration(question.sliced(game, budget), past_failures=True)
        if exploration.failure:
            raise NotFound("the game fails as it starts")
        yield exploration


def play_to(game: Game, waypoint: str, budget: Budget) -> World | None:
    """Returns the world after a short play to the waypoint, or None if no play gets there.

    The play leaves the game winnable if it can.
    """

    def targets(exploration: Exploration) -> list[Region]:
        system = exploration.system
        there = system.at(frame for frame in system.frames if here_in(frame) == waypoint)
        winnable = BackwardSearch(system, system.at(endings(game, winning=True))).region
        return [{frame: winnable[frame] for frame in there if frame in winnable}, there]

    with exploring(game, budget, Question(pace=0)) as exploration:
        route = find_route(exploration, targets)
        return route and Replay(exploration.sliced, route).world


def chart_puzzles(game: Game, budget: Budget) -> list[Puzzle]:
    """Returns the game's milestones, each with those that must come before it. Raises NotFound."""
    with exploring(game, budget, Question(pace=0)) as exploration:
        if UNBOUNDED in exploration.graph.reached:
            raise NotFound(_UNBOUNDED_VARIABLE)
        budget.begin("Finding what must come before what")
        return puzzles(exploration.system, exploration.starts())


def find_route(exploration: Exploration, targets: Callable[[Exploration], list[Region]]) -> Route | None:
    """Finds a real play to the first of the targets that it can, refining the model as needed.

    Returns None only if it is certain that there is no such play. Otherwise it raises NotFound.
    """
    finest: Exploration | None = exploration
    while finest:
        undecided: Region = {}
        for region in filter(None, targets(finest)):
            objective = Objective(finest.system, region)
            if route := finest.route_with(objective, exploration.sliced.pace):
                return route
            if finest.system.common(finest.starts(), objective.possible):
                undecided = objective.undecided()
        if UNBOUNDED in finest.graph.reached:
            raise NotFound(_UNBOUNDED_VARIABLE)
        if not undecided:
            return None
        clocks = finest.finer_clocks(undecided)
        finest = Exploration(exploration.sliced, clocks, past_failures=True) if clocks else None
    raise NotFound("its timing is too tangled")
