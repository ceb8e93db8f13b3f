"""Tracks which scenes are loaded: the player's, those that it is `with`, and those that `load` holds."""

from functools import partial
from itertools import product
from typing import Annotated

from blackboard import Slot
from fsm import Arguments, Many, action_catalogue
from fsm.scope import reference
from waypoints.core.game import BaseGame
from waypoints.core.names import scene_of
from waypoints.core.records import Changed
from waypoints.core.services import RestRank
from waypoints.core.world import BaseWorld, Run, WorldService
from waypoints.features.scenes.loading import SCENES

HELD_SCENES = Slot[bool]("held", bool, ("scene",))
ACTIONS = action_catalogue()


def scenes_around(game: BaseGame, waypoint: str) -> tuple[str, ...]:
    scene = scene_of(waypoint)
    return (scene, *SCENES.of(game)[scene].beside) if scene else ()


def share_space(game: BaseGame, one: str, other: str) -> bool:
    """Whether positions in these two scenes can be compared."""
    scenes = SCENES.of(game)
    return one == other or one in scenes[other].beside or other in scenes[one].beside


class LoadedScenes(WorldService):
    def __init__(self, world: BaseWorld) -> None:
        super().__init__(world)
        self._loaded_for: object = None
        world.board.at_rest(self._update_registry, rank=RestRank.OBSERVERS, observes_only=True)

    def __contains__(self, scene: str) -> bool:
        world = self.world
        return scene in scenes_around(world.game, world.here) or bool(HELD_SCENES.get(world.store, scene))

    def names(self) -> list[str]:
        world = self.world
        return sorted({*scenes_around(world.game, world.here), *HELD_SCENES.names(world.store)})

    def _update_registry(self) -> None:
        world = self.world
        # This runs at every rest, and mostly nothing has changed.
        if (now := (world.here, world.chapter, HELD_SCENES.names(world.store))) != self._loaded_for:
            self._loaded_for = now
            world.registry.load_only(product(("", *self.names()), ("", world.chapter)))


class Scenes(Arguments):
    shorthand = "scenes"

    scenes: Many[Annotated[str, reference("scene", role="loaded")]]


def set_loaded(held: bool, run: Run, change: Scenes) -> None:
    for scene in change.scenes:
        HELD_SCENES.set(run.store, scene, to=held or None)
        run.board.trace.add(Changed(f"scene {scene} held", held))


ACTIONS.add("load", Scenes, "Load scenes, and keep them loaded wherever the player goes.")(
    partial(set_loaded, True)
)
ACTIONS.add("unload", Scenes, "Stop keeping scenes loaded after a `load`.")(partial(set_loaded, False))
