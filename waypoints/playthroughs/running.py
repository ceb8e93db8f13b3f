"""Plays a playthrough in a world."""

from collections.abc import Callable

from blackboard import Record
from fsm import Problem, RunError
from fsm.source.nodes import Place
from waypoints.engine.world import Refused, World
from waypoints.game.definitions import Game, scene_of
from waypoints.playthroughs.script import Playthrough
from waypoints.playthroughs.steps import Run, Screenshot, Step, StepFailed


class PlaythroughFailed(Exception):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


def run_playthrough(
    game: Game,
    playthrough: Playthrough,
    *,
    watch: Callable[[Record], object] | None = None,
    photographer: Callable[[World], Callable[[Screenshot], object]] | None = None,
) -> World:
    """Returns the world as the last step leaves it. Raises PlaythroughFailed at the first step that fails.

    `watch` gets the trace. `photographer` is handed the new world, and returns what takes its pictures.
    """
    world = World(game, seed=playthrough.seed, rolls=playthrough.rolls)
    run = Run(world, photographer(world) if photographer else None)
    world.trace.watch(run.overhear)
    if watch:
        world.trace.watch(watch)
    place = Place(str(playthrough.path))
    try:
        world.start()
        for scripted in playthrough.steps:
            place = scripted.place
            step = scripted.in_scene(scene_of(world.here or game.start))
            if not isinstance(step, Step):
                whereabouts = f"The player is at {world.here}."
                raise PlaythroughFailed([p._replace(message=f"{whereabouts} {p.message}") for p in step])
            step.play(run)
    except (Refused, StepFailed) as error:
        raise PlaythroughFailed([Problem(place, message) for message in error.args]) from None
    except RunError as error:
        raise PlaythroughFailed([Problem(place, f"The game failed here:\n    {error}")]) from None
    return world
