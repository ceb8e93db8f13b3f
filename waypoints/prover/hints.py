"""Gives the player a hint: it finds a real play from their state to a win, and describes its first step."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec
from typing import NamedTuple

from waypoints.core.inputs import Input, Refused
from waypoints.core.interface_text import Words
from waypoints.core.precomputed import precomputed
from waypoints.features.game import Game
from waypoints.features.journal.codes import CODES, CodesWithClues
from waypoints.features.world import World
from waypoints.prover.budget import Budget
from waypoints.prover.hint_map import HINT_MAP, HintMap
from waypoints.prover.model.snapshots import Differences, Snapshot
from waypoints.prover.model.timers import Timers
from waypoints.prover.play.shortening import distances_from, open_links, walk
from waypoints.prover.play.simulator import RouteStep, Simulator
from waypoints.prover.proof import PACE, Question
from waypoints.prover.searching import NotFound, searching

SECONDS_FOR_A_HINT = 30


class Hint(NamedTuple):
    text: str
    wait: int = 0
    """How many milliseconds to wait, if the hint is to wait."""


class Hints:
    """Keeps to one plan for as long as it works, since two fresh plans could send the player to and fro."""

    def __init__(self, game: Game, pace: int = PACE) -> None:
        """`pace` is 0 where time stands still between inputs, as it does in the terminal."""
        self._game = game
        self._pace = pace
        self._plan: Sequence[RouteStep] = ()

    @cached_property
    def _map(self) -> HintMap | None:
        """A packed game has one from the start. Any other gets one with its first hint."""
        return precomputed(HINT_MAP, lambda: None)

    def ask(self, state: Snapshot, budget: Budget) -> Hint:
        """Returns a hint in the player's language. `state` is a snapshot at rest."""
        game = self._game
        try:
            self._plan = self._rest_of_the_plan(state, budget) or self._new_plan(state, budget)
        except NotFound:
            return Hint(game.translate(Words.NO_HINT))
        if not self._plan:
            return Hint(game.translate(Words.HOPELESS))
        if isinstance(first := self._plan[0].action, int):
            return Hint(game.translate(Words.WAIT_FOR, seconds=f"{first / 1000:g}"), first)
        world = World(game)
        world.restore(state)
        return Hint(_first_step(world, self._plan))

    def _new_plan(self, state: Snapshot, budget: Budget) -> Sequence[RouteStep]:
        if self._map and self._map.pace == self._pace:
            with searching(self._game, budget):
                if (plan := self._map.plan(self._game, state, budget)) is not None:
                    return plan
        if not find_spec("oxidd"):
            raise NotFound("a browser cannot explore")
        from waypoints.prover.queries import plan_a_win

        plan, newer = plan_a_win(self._game, state, self._pace, budget)
        self._map = newer or self._map
        return plan

    def _rest_of_the_plan(self, state: Snapshot, budget: Budget) -> list[RouteStep]:
        """Returns the shortest tail of the last plan that still wins from this state, or an empty list."""
        if not self._plan:
            return []
        with searching(self._game, budget):
            sliced = Question(pace=self._pace).sliced(self._game, budget)
            simulator = Simulator(sliced, Timers({}, self._pace, set(), by_state=False))
            simulator.pace, start = self._pace, simulator.adopt(state)
            ends = (self._plan[first:] for first in reversed(range(len(self._plan))))
            return next(filter(None, (_winning_play(simulator, start, steps) for steps in ends)), [])


def _winning_play(simulator: Simulator, start: Differences, steps: Sequence[RouteStep]) -> list[RouteStep]:
    """Walks to the first step's place, and plays the steps. Returns what was played, if it wins."""
    world = simulator.world
    simulator.restore(start)
    place = "" if isinstance(steps[0].action, int) else steps[0].at
    with suppress(Refused):
        played, _ = simulator.play_all([*walk(world, place), *steps])
        if world.ending and world.ending.win:
            return played
    return []


def _without_the_code(world: World, action: Input, place: str) -> str:
    """For a step of a code that has clues: a hint that names the clues, and not the step."""
    game = world.game
    for code in CodesWithClues(game).worked_by(action, world, place):
        clues = ", ".join(game.journal[clue].label(world.context) for clue in code.clues)
        if f"object/{code.owner}" in CODES.of(game):
            return game.translate(
                Words.WORK_OUT, thing=world.objects[code.owner].definition.label(world.context), clues=clues
            )
        return game.translate(Words.WORK_IT_OUT, clues=clues)
    return ""


def _first_step(world: World, plan: Sequence[RouteStep]) -> str:
    """Describes the plan's first step other than walking, and where to take it.

    It names an earlier waypoint instead if the walk leaves the shortest path, or a label is ambiguous.
    """
    game, place = world.game, world.here
    distances = distances_from(place, open_links(world))
    label_counts = Counter(waypoint.label for waypoint in world.waypoints.values())
    for walked, (action, _, at, _) in enumerate(plan):
        if at != place or isinstance(action, int):
            break
        if walked and label_counts[world.waypoints[place].label] > 1:
            break
        if action.verb != "go":
            text = _without_the_code(world, action, place) or world.verbs[action.verb].hint(*action.arguments)
            if walked and world.verbs[action.verb].is_local:
                return game.translate(Words.STEP_AT, step=text, place=world.waypoints[place].label)
            return text
        onward = action.arguments[0]
        if walked and (
            distances.get(onward) != walked + 1 or label_counts[world.waypoints[onward].label] > 1
        ):
            break
        place = onward
    return game.translate(Words.GO, place=world.waypoints[place].label)
