"""Names a next step towards winning."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from waypoints.core.inputs import Refused
from waypoints.core.interface_text import Words
from waypoints.features.game import Game
from waypoints.features.world import World
from waypoints.prover.budget import Budget
from waypoints.prover.exploration import endings
from waypoints.prover.model.timers import Timers
from waypoints.prover.play.shortening import open_links, steps_from, walk
from waypoints.prover.play.simulator import RouteStep, Simulator, Snapshot
from waypoints.prover.proof import PACE, Question
from waypoints.prover.queries import NotFound, exploring, find_route, searching

SECONDS_FOR_A_HINT = 30


class Hint(NamedTuple):
    text: str
    wait: int = 0
    """Milliseconds, if it says to wait."""


class Hints:
    """It keeps to one plan for as long as that works. Two fresh plans could send the player to and fro."""

    def __init__(self, game: Game, pace: int = PACE) -> None:
        """`pace` is 0 where time stands still between inputs, as it does in the terminal."""
        self._game = game
        self._pace = pace
        self._plan: Sequence[RouteStep] = ()

    def ask(self, state: Snapshot, budget: Budget) -> Hint:
        """In the player's language. `state` is a snapshot at rest."""
        game, question = self._game, Question(pace=self._pace, origin=state)
        try:
            self._plan = self._rest_of_the_plan(state, budget) or self._new_plan(question, budget)
        except NotFound:
            return Hint(game.translate(Words.NO_HINT))
        if not self._plan:
            return Hint(game.translate(Words.HOPELESS))
        if isinstance(first := self._plan[0].act, int):
            return Hint(game.translate(Words.WAIT_FOR, seconds=f"{first / 1000:g}"), first)
        world = World(game)
        world.restore(state)
        return Hint(_first_step(world, self._plan))

    def _new_plan(self, question: Question, budget: Budget) -> Sequence[RouteStep]:
        wins = endings(self._game, winning=True)
        with exploring(self._game, budget, question) as exploration:
            route = find_route(exploration, lambda found: [found.arena.at(wins)])
        return route.moves if route else ()

    def _rest_of_the_plan(self, state: Snapshot, budget: Budget) -> list[RouteStep]:
        """The shortest end of it that still wins, from wherever the player has got to."""
        if not self._plan:
            return []
        with searching(self._game, budget):
            subject = Question(pace=self._pace).subject(self._game, budget)
            simulator = Simulator(subject, Timers({}, self._pace, by_state=False))
            simulator.pace, start = self._pace, simulator.adopt(state)
            ends = (self._plan[first:] for first in reversed(range(len(self._plan))))
            return next(filter(None, (_winning_play(simulator, start, moves) for moves in ends)), [])


def _winning_play(simulator: Simulator, start: Snapshot, moves: Sequence[RouteStep]) -> list[RouteStep]:
    """The moves, with the walk to the first of them, if they win. Otherwise none."""
    world = simulator.world
    simulator.restore(start)
    place = "" if isinstance(moves[0].act, int) else moves[0].at
    with suppress(Refused):
        played, _ = simulator.play_all([*walk(world, place), *moves])
        if world.ending and world.ending.win:
            return played
    return []


def _first_step(world: World, plan: Sequence[RouteStep]) -> str:
    """Walking is skipped over while it goes by the shortest way, and to places with labels of their own."""
    game, place = world.game, world.here
    steps = steps_from(place, open_links(world))
    namesakes = Counter(waypoint.label for waypoint in game.waypoints.values())
    for walked, (act, _, at, _) in enumerate(plan):
        if at != place or isinstance(act, int):
            break
        if walked and namesakes[game.waypoints[place].label] > 1:
            break
        if act.verb != "go":
            step = world.verbs[act.verb].hint(*act.arguments)
            if walked and world.verbs[act.verb].is_local:
                return game.translate(Words.STEP_AT, step=step, place=game.waypoints[place].label)
            return step
        onward = act.arguments[0]
        if walked and (steps.get(onward) != walked + 1 or namesakes[game.waypoints[onward].label] > 1):
            break
        place = onward
    return game.translate(Words.GO, place=game.waypoints[place].label)
