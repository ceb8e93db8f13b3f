"""What else the model is good for: a hint, a way to a waypoint, and a chart of the puzzles."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from waypoints.engine.inputs import Input
from waypoints.engine.world import World
from waypoints.game.definitions import Game
from waypoints.game.interface import Words
from waypoints.prover.budget import Budget, OutOfTime
from waypoints.prover.model.frames import BEYOND, here_in
from waypoints.prover.model.graph import Region
from waypoints.prover.model.scenery import find_scenery
from waypoints.prover.model.space import OutOfMemory
from waypoints.prover.model.subject import Subject
from waypoints.prover.play.replay import Replay
from waypoints.prover.play.shortening import steps_from
from waypoints.prover.play.trial import Route, Snapshot
from waypoints.prover.solving.dependencies import Puzzle, puzzles
from waypoints.prover.solving.reaching import Reaching
from waypoints.prover.survey import ReadsTheClock, Survey, endings

SECONDS_FOR_A_HINT = 30
_UNBOUNDED = "a variable seems to be unbounded"

T = TypeVar("T")


class Hint(NamedTuple):
    text: str
    wait: int = 0
    """Milliseconds, if it says to wait."""


class NotFound(Exception):
    """The search gave up. Its message says why."""


def _surveying(game: Game, budget: Budget, origin: Snapshot | None, work: Callable[[Survey], T]) -> T:
    """For what is worth having even of a game that can fail. Raises NotFound."""
    if not all(game.extensions.logic_from.values()):
        raise NotFound("a plug-in does not declare USES_ONLY_THE_STORE")
    try:
        survey = Survey(Subject(game, budget, origin, find_scenery(game)), past_failures=True)
        if survey.failure:
            raise NotFound("the game fails as it starts")
        return work(survey)
    except OutOfTime:
        raise NotFound(f"the search takes more than {budget.seconds:g} s") from None
    except (OutOfMemory, MemoryError):
        raise NotFound(f"the search takes more than {budget.megabytes:,} MB") from None
    except ReadsTheClock:
        raise NotFound("a plug-in reads the clock") from None


def play_to(game: Game, waypoint: str, budget: Budget) -> World | None:
    """As a short play leaves it, with the game still winnable if it can be. None if no play gets there."""

    def targets(survey: Survey) -> list[Region]:
        there = survey.arena.at(frame for frame in survey.arena.frames if here_in(frame) == waypoint)
        hope = Reaching(survey.arena, survey.arena.at(endings(game, winning=True))).region
        return [{frame: hope[frame] for frame in there if frame in hope}, there]

    def work(survey: Survey) -> World | None:
        route = _route(survey, targets)
        return route and Replay(survey.subject, route).world

    return _surveying(game, budget, None, work)


def chart_puzzles(game: Game, budget: Budget) -> list[Puzzle]:
    def work(survey: Survey) -> list[Puzzle]:
        if BEYOND in survey.graph.reached:
            raise NotFound(_UNBOUNDED)
        budget.begin("Finding what must come before what")
        return puzzles(survey.arena, survey.starts())

    return _surveying(game, budget, None, work)


def hint(game: Game, state: Snapshot, budget: Budget) -> Hint:
    """A next step towards winning, in the player's language. `state` is a snapshot at rest."""

    def work(survey: Survey) -> Route | None:
        return _route(survey, lambda finest: [finest.arena.at(endings(game, winning=True))])

    try:
        route = _surveying(game, budget, state, work)
    except NotFound:
        return Hint(game.translate(Words.NO_HINT))
    if route is None or not route.moves:
        return Hint(game.translate(Words.HOPELESS))
    world = World(game)
    world.restore(state)
    first = route.moves[0].act
    if isinstance(first, int):
        return Hint(game.translate(Words.WAIT_FOR, seconds=f"{first / 1000:g}"), first)
    return Hint(_first_step(world, route))


def _route(survey: Survey, targets: Callable[[Survey], list[Region]]) -> Route | None:
    """To the first of the targets that a real play is found to. None only if there surely is none."""
    finest: Survey | None = survey
    while finest:
        regions = list(filter(None, targets(finest)))
        if route := next(filter(None, map(finest.surest_route_to, regions)), None):
            return route
        if BEYOND in finest.graph.reached:
            raise NotFound(_UNBOUNDED)
        if not regions:
            return None
        clocks = finest.finer_clocks(finest.arena.at(finest.arena.frames))
        finest = Survey(survey.subject, clocks, past_failures=True) if clocks else None
    raise NotFound("its timing is too tangled")


def _first_step(world: World, route: Route) -> str:
    """Walking is skipped over, as far as it goes by the shortest way."""
    game, place = world.game, world.here
    steps = steps_from(place, lambda name: world.waypoints[name].links())
    for walked, (act, _, at) in enumerate(route.moves):
        if at != place or isinstance(act, int):
            break
        if act.verb != "go":
            step = _in_words(game, act)
            is_elsewhere = walked and act.verb != "combine"
            return (
                game.translate(Words.STEP_AT, step=step, place=game.waypoints[place].label)
                if is_elsewhere
                else step
            )
        if walked and steps.get(act.arguments[0]) != walked + 1:
            break
        place = act.arguments[0]
    return game.translate(Words.GO, place=game.waypoints[place].label)


def _label(game: Game, name: str) -> str:
    """A key is named with its keypad."""
    thing = game.objects[name]
    return f"{_label(game, thing.owner)} {thing.label}" if thing.owner else thing.label


def _in_words(game: Game, act: Input) -> str:
    match act:
        case ("click", (name,)):
            return game.translate(Words.TRY, thing=_label(game, name))
        case ("use", (item, name)):
            return game.translate(Words.USE, item=game.items[item].label, thing=_label(game, name))
        case ("choose", (text,)):
            return game.translate(Words.CHOOSE, choice=game.translate(text))
    return game.translate(Words.COMBINE, items=" + ".join(game.items[part].label for part in act.arguments))
