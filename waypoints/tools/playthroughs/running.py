"""Runs a playthrough in a new world, and reports the first step that fails with its file and line."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from blackboard import Record
from fsm import Problem, RunError, SourceLocation
from waypoints.core.inputs import Refused
from waypoints.core.names import scene_of
from waypoints.features.game import Game
from waypoints.features.world import World
from waypoints.saves import SaveError, capture, resume
from waypoints.saves.document import parse_save
from waypoints.saves.folder import CannotLoad, SaveFolder
from waypoints.tools.playthroughs.script import Playthrough
from waypoints.tools.playthroughs.steps import PhotographerFactory, PlaythroughRun, Step, StepFailed


class PlaythroughFailed(Exception):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


def run_playthrough(
    game: Game,
    playthrough: Playthrough,
    *,
    watch: Callable[[Record], object] | None = None,
    photographer: PhotographerFactory | None = None,
    saves: Path | None = None,
    through_saves: bool = False,
) -> World:
    """Returns the world as the last step leaves it. Raises PlaythroughFailed at the first step that fails.

    `watch` gets the trace. `photographer` is handed each new world, and returns what takes its pictures.
    `saves` is the folder for `save` and `load`; without it they use a temporary one.
    """
    with TemporaryDirectory() as scratch:
        world = World(game, seed=playthrough.seed, rolls=playthrough.rolls)
        folder = SaveFolder(game, saves or Path(scratch))
        run = PlaythroughRun(world, folder, watch, photographer, playthrough.proof_options)
        _play(run, playthrough, through_saves)
        return run.world


def _play(run: PlaythroughRun, playthrough: Playthrough, through_saves: bool) -> None:
    place = SourceLocation(str(playthrough.path))
    try:
        run.enter(run.world).start()
        for scripted in playthrough.steps:
            place, world = scripted.place, run.world
            step = scripted.in_scene(scene_of(world.here or world.game.start))
            if not isinstance(step, Step):
                whereabouts = f"The player is at {world.here}."
                raise PlaythroughFailed([p._replace(message=f"{whereabouts} {p.message}") for p in step])
            step.play(run)
            if through_saves:
                _pass_through_a_save(run)
    except CannotLoad as error:
        offer = f" The latest earlier save that loads is '{error.earlier.slot}'." if error.earlier else ""
        raise PlaythroughFailed([Problem(place, f"{error}{offer}")]) from None
    except (Refused, StepFailed, SaveError) as error:
        raise PlaythroughFailed([Problem(place, message) for message in error.args]) from None
    except RunError as error:
        raise PlaythroughFailed([Problem(place, f"The game failed here:\n    {error}")]) from None


def _pass_through_a_save(run: PlaythroughRun) -> None:
    before, text = run.world.snapshot(), capture(run.world).text()
    after = resume(run.enter(World(run.world.game)), parse_save(text)).snapshot()
    if differing := sorted({key for key, _ in before.items() ^ after.items()}):
        changes = (f"{key} was {before.get(key)!r}, and became {after.get(key)!r}" for key in differing[:5])
        raise StepFailed(f"Saving and loading changed the game: {'; '.join(changes)}.")
