"""Uses the model for things other than a proof: a real play to a waypoint or a win, a hint map and the puzzle
chart.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from waypoints.features.game import Game
from waypoints.features.world import World
from waypoints.prover.budget import Budget
from waypoints.prover.exploration import Exploration, endings
from waypoints.prover.hint_map import HintMap, StoredGuide, StoredLayer, StoredStates
from waypoints.prover.model.frames import UNBOUNDED, here_in
from waypoints.prover.model.snapshots import Snapshot
from waypoints.prover.model.state_space import Region
from waypoints.prover.play.replay import Replay
from waypoints.prover.play.simulator import Route, RouteStep
from waypoints.prover.proof import Question
from waypoints.prover.searching import NotFound, searching
from waypoints.prover.solving.objectives import Objective
from waypoints.prover.solving.puzzle_order import Puzzle, puzzles
from waypoints.prover.solving.reachability import BackwardSearch, Ranking

_UNBOUNDED_VARIABLE = "a variable seems to be unbounded"


@contextmanager
def exploring(
    game: Game, budget: Budget, question: Question, *, drops_dead_keys: bool = True
) -> Iterator[Exploration]:
    """Explores a game for a query, even if some of its plays end in an error. Raises NotFound."""
    with searching(game, budget):
        (sliced := question.sliced(game, budget)).drops_dead_keys = drops_dead_keys
        exploration = Exploration(sliced, past_failures=True)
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
    # A milestone is a fact about keys, which stays true after they have played their part.
    with exploring(game, budget, Question(pace=0), drops_dead_keys=False) as exploration:
        if UNBOUNDED in exploration.graph.reached:
            raise NotFound(_UNBOUNDED_VARIABLE)
        budget.begin("Finding what must come before what")
        return puzzles(exploration.system, exploration.starts())


def plan_a_win(
    game: Game, state: Snapshot, pace: int, budget: Budget
) -> tuple[Sequence[RouteStep], HintMap | None]:
    """Returns a short play from a snapshot to a win, which is empty if there is none. Raises NotFound.

    It also returns a map of the states that can follow, so that later hints need no exploring.
    """
    with exploring(game, budget, Question(pace=pace, origin=state)) as exploration:
        if (found := _search(exploration, _wins)) is None:
            return (), None
        route, objective = found
        # It calls no state hopeless, since an earlier save may differ in a key that cannot change from here.
        return route.moves, _written_out(objective, list(islice(objective.paced_rankings(), 1)), {})


def make_hint_map(game: Game, budget: Budget) -> HintMap:
    """Raises NotFound."""
    with exploring(game, budget, Question()) as exploration:
        if (found := _search(exploration, _wins)) is None:
            raise NotFound("the game cannot be won")
        system = (objective := found[1]).system
        hopeless = system.minus(system.in_play(), objective.optimistic)
        return _written_out(objective, list(objective.paced_rankings()), hopeless)


def _written_out(objective: Objective, rankings: list[Ranking], hopeless: Region) -> HintMap:
    system, graph = objective.system, objective.system.graph
    system.budget.begin("Writing out the way to a win")
    layers = [layer for ranking in rankings for own in ranking.layers.values() for layer in own]
    roots = [*hopeless.values(), *(layer.states for layer in layers)]
    diagrams, numbers = graph.bdds.write_out(roots)
    number_of, states = dict(zip(roots, numbers, strict=True)), StoredStates(diagrams, graph.sliced.precision)

    def stored(ranking: Ranking) -> StoredGuide:
        by_frame = {
            frame: [
                StoredLayer(it.rank, it.edge.cause if it.edge else None, number_of[it.states]) for it in own
            ]
            for frame, own in ranking.layers.items()
        }
        slots = ranking.system.slots
        return StoredGuide(states, by_frame, slots, graph.timers.cooldown in slots)

    lost = {frame: number_of[found] for frame, found in hopeless.items()}
    return HintMap(graph.sliced.pace, graph.timers, states, [*map(stored, rankings)], lost)


def _wins(exploration: Exploration) -> list[Region]:
    return [exploration.system.at(endings(exploration.sliced.game, winning=True))]


def find_route(exploration: Exploration, targets: Callable[[Exploration], list[Region]]) -> Route | None:
    """Finds a real play to the first of the targets that it can, refining the model as needed.

    Returns None only if it is certain that there is no such play. Otherwise it raises NotFound.
    """
    found = _search(exploration, targets)
    return found[0] if found else None


def _search(
    exploration: Exploration, targets: Callable[[Exploration], list[Region]]
) -> tuple[Route, Objective] | None:
    finest: Exploration | None = exploration
    while finest:
        undecided: Region = {}
        for region in filter(None, targets(finest)):
            objective = Objective(finest.system, region)
            if route := finest.route_with(objective, exploration.sliced.pace):
                return route, objective
            if finest.system.common(finest.starts(), objective.possible):
                undecided = objective.undecided()
        if UNBOUNDED in finest.graph.reached:
            raise NotFound(_UNBOUNDED_VARIABLE)
        if not undecided:
            return None
        clocks = finest.finer_clocks(undecided)
        finest = Exploration(exploration.sliced, clocks, past_failures=True) if clocks else None
    raise NotFound("its timing is too tangled")
