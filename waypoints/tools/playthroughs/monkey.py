"""The monkey is a player that acts at random, from a seed.

It proves nothing, but it finds failures in games that are too large to prove.
"""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from blackboard import Record
from fsm import Problem, RunError
from waypoints.core.inputs import Input, Refused
from waypoints.core.records import Played
from waypoints.features.game import Game
from waypoints.features.world import World
from waypoints.saves.recording import transcribe

Act = Input | int
"""An input, or milliseconds to wait."""

MAX_STEPS_PER_PLAY = 2000
_STEPS_FOR_SHORTENING = 30_000


@dataclass
class MonkeyReport:
    plays: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    unfinished: int = 0
    """How many plays were given up, after `MAX_STEPS_PER_PLAY` steps with no ending."""
    problem: Problem | None = None
    playthrough: str = ""
    """The text of a playthrough that reproduces the problem."""


class Monkey:
    def __init__(self, game: Game, seed: int, watch: Callable[[Record], object]) -> None:
        self._game = game
        self._rng = random.Random(seed)
        self._watch = watch
        self._tried = Counter[tuple[str, Input | None]]()

    def play(self, steps: int) -> MonkeyReport:
        """Starts again at each ending, and stops at the first failure or dead end."""
        report = MonkeyReport()
        while steps > 0 and not report.problem:
            seed, acts = self._rng.randrange(10**6), list[Act]()
            world = World(self._game, seed=seed)
            world.trace.watch(self._watch)
            report.problem = _problem_after(world, [])
            while not (report.problem or world.ending) and len(acts) < min(steps, MAX_STEPS_PER_PLAY):
                acts.append(self._choose(world))
                report.problem = _problem_after(world, acts[-1:])
            steps -= len(acts) or 1
            report.plays += 1
            report.unfinished += len(acts) == MAX_STEPS_PER_PLAY and not world.ending
            report.endings.update([world.ending.name] if world.ending else [])
            if report.problem:
                report.playthrough = self._written(seed, self._shortened(seed, acts, report.problem))
        return report

    def _choose(self, world: World) -> Act:
        """Picks an input or a wait, favouring what it has tried least at this waypoint."""
        timer = world.board.clock.next()
        options = [*world.possible_inputs(), *[None] * bool(timer)]
        [choice] = self._rng.choices(options, [1 / (1 + self._tried[world.here, found]) for found in options])
        self._tried[world.here, choice] += 1
        if choice:
            return choice
        assert timer is not None
        left = timer.due - world.now
        return self._rng.choice([left, left, self._rng.randint(1, left), self._rng.randint(left, 10 * left)])

    def _shortened(self, seed: int, acts: list[Act], problem: Problem) -> list[Act]:
        """Removes ever shorter runs of steps, as long as the same problem still occurs."""
        size, allowance = len(acts), _STEPS_FOR_SHORTENING
        while size := min(size * 2 // 3, len(acts)):
            for start in reversed(range(0, len(acts), size if size > 4 else 1)):
                fewer = acts[:start] + acts[start + size :]
                allowance -= len(fewer)
                with suppress(Refused):
                    if allowance > 0 and _problem_after(World(self._game, seed=seed), fewer) == problem:
                        acts = fewer
        return acts

    def _written(self, seed: int, acts: Sequence[Act]) -> str:
        now, inputs = 0, []
        for act in acts:
            if isinstance(act, int):
                now += act
            else:
                inputs.append(Played(now, *act))
        return f"seed: {seed}\nsteps:\n{transcribe(World(self._game, seed=seed), inputs, now)}"


def _problem_after(world: World, acts: Sequence[Act]) -> Problem | None:
    """Plays these steps. Returns a problem if the game fails, or if the player can then do nothing."""
    try:
        if not world.has_started:
            world.start()
        for act in acts:
            world.advance(act) if isinstance(act, int) else world.make(act.verb, *act.arguments)
    except RunError as error:
        place = error.place or world.game.waypoints[world.here or world.game.start].place
        return Problem(place, f"The game fails: {error.message}.")
    if world.ending or world.board.clock.next() or world.possible_inputs():
        return None
    place = world.game.waypoints[world.here].place
    return Problem(place, f"At {world.here}, the player can do nothing more.")
