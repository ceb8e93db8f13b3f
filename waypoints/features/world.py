"""The `World` class that programs use: one play of a game, with attributes for the built-in features."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from blackboard import Blackboard
from fsm import Label, RunError, fold
from fsm.context import Dice
from waypoints.core.inputs import Refused
from waypoints.core.progress import ENDING
from waypoints.core.world import BaseWorld
from waypoints.features.clicking.interactables import Interactables
from waypoints.features.endings import Ending
from waypoints.features.game import Game
from waypoints.features.gaze.looking import Gaze
from waypoints.features.inventory.inventory import Inventory
from waypoints.features.journal.loading import KNOWN
from waypoints.features.machines.running import Machines
from waypoints.features.movement.agent import Agent
from waypoints.features.movement.waypoint import Waypoints
from waypoints.features.objects.lifecycle import Lifecycle
from waypoints.features.presentation.text import LiveLines
from waypoints.features.scenes.streaming import LoadedScenes
from waypoints.features.stims.propagation import Stims


class World(BaseWorld):
    """One play of a game. Names may be full (`lobby/post`), or bare for the player's scene.

    Results are always full names. With `paced`, a move stops after Begin and after Continue, until `proceed`
    is called. The prover passes in a `board` and `dice` of its own.
    """

    game: Game

    def __init__(
        self,
        game: Game,
        *,
        seed: int = 0,
        rolls: Sequence[int] = (),
        paced: bool = False,
        board: Blackboard | None = None,
        dice: Dice | None = None,
    ) -> None:
        super().__init__(game, board or Blackboard(game.initial), dice or Dice(seed, rolls))
        self.lifecycle = Lifecycle.of(self)
        self.objects = self.lifecycle.objects
        self.waypoints = Waypoints.of(self).all
        self.machines = Machines.of(self).all
        self.stims = Stims.of(self)
        self.inventory = Inventory.of(self)
        self.agent = Agent.of(self)
        self.agent.is_paced = paced

    @property
    def ending(self) -> Ending | None:
        if ending := self.game.endings.get(ENDING.get(self.store) or ""):
            return replace(ending, text=cast(Label, ending.text)(self.context))
        return None

    @property
    def shown(self) -> list[str]:
        return Waypoints.of(self).shown()

    @property
    def interactables(self) -> list[str]:
        return Interactables.of(self).names()

    @property
    def choices(self) -> list[str]:
        return Machines.of(self).choices()

    @property
    def items(self) -> list[str]:
        return list(self.inventory)

    @property
    def journal(self) -> list[str]:
        """The clues and objectives that the player knows, in written order."""
        return [name for name in self.game.journal if KNOWN.get(self.store, name)]

    @property
    def loaded(self) -> list[str]:
        return LoadedScenes.of(self).names()

    @property
    def hud(self) -> list[str]:
        return LiveLines.of(self).texts()

    @property
    def looking_at(self) -> str:
        return Gaze.of(self).target

    @property
    def in_sight(self) -> list[str]:
        return Gaze.of(self).in_sight()

    def go(self, waypoint: str) -> None:
        self.make("go", self.resolve("waypoint", waypoint))

    def click(self, object: str) -> None:
        self.make("click", self.resolve("object", object))

    def use(self, item: str, on: str) -> None:
        self.make("use", self.resolve("item", item), self.resolve("object", on))

    def combine(self, *items: str) -> None:
        self.make("combine", *(self.resolve("item", item) for item in items))

    def look(self, object: str) -> None:
        self.make("look", self.resolve("object", object))

    def look_away(self, object: str = "") -> None:
        """By default, from whatever the player is looking at."""
        self.make("look_away", self.resolve("object", object) if object else self.looking_at or "anything")

    def choose(self, text: str) -> None:
        self.make("choose", text)

    def enter(self, on: str, code: str) -> None:
        self.make("enter", self.resolve("object", on), code)

    def turn(self, dial: str, to: str) -> None:
        self.make("turn", self.resolve("object", dial), to)

    def inspect(self, item: str, detail: str) -> None:
        self.make("inspect", self.resolve("item", item), fold(detail))

    def jump(self, waypoint: str) -> None:
        self.make("jump", self.resolve("waypoint", waypoint))

    def proceed(self) -> None:
        """In a paced world, let the move under way reach its next stage."""
        if not self.move:
            raise Refused("No move is under way.")
        self.run(self.agent.next_stage)

    def abandon_move(self, cause: RunError) -> None:
        """In a paced world, undo the move under way, and all else since its input. Raises `cause`."""

        def fail() -> None:
            raise cause

        self.run(fail)
