"""Keeps one presenter playing while its game is edited, paused and rewound."""

from typing import TYPE_CHECKING

from waypoints.features.game import Game
from waypoints.features.world import World
from waypoints.presenter.presenter import Presenter
from waypoints.saves import Save, capture
from waypoints.tools.dev.debugger import Debugger

if TYPE_CHECKING:
    from waypoints.prover.budget import Budget


class DevSession:
    def __init__(self, presenter: Presenter) -> None:
        """The presenter must have `saves` and `new_world`, and must not have been started."""
        self.presenter = presenter
        self.debugger = Debugger()
        self.heading: float | None = None
        """Where the player looks, which is kept across a reload."""
        self._is_going_on = False
        make = presenter.new_world
        assert make is not None

        def new_world(game: Game) -> World:
            if not self._is_going_on:
                self.debugger.forget_the_past()
            self.debugger.watch(world := make(game))
            return world

        presenter.new_world = new_world
        self.debugger.watch(presenter.world)

    @property
    def world(self) -> World:
        return self.presenter.world

    def checkpoint_if_due(self) -> None:
        self.debugger.checkpoint_if_due(self.world, self.heading)

    def rewind(self) -> bool:
        """Returns False if there is no earlier input."""
        if save := self.debugger.rewind(self.world.game):
            self._go_on_from(save)
        return save is not None

    def reload(self, game: Game) -> str:
        """Call it while the world is at rest. Returns why any progress was lost, or "" if none was."""
        save, cause = self.debugger.carry_over(self.world, game, self.heading)
        assert self.presenter.saves is not None
        self.presenter.saves.game = game
        if save:
            self._go_on_from(save)
        else:
            self.presenter.restart()
        return cause and f"The game went back {'a little' if save else 'to the start'}: {cause}."

    def _go_on_from(self, save: Save) -> None:
        self._is_going_on = True
        try:
            self.presenter.resume(save)
        finally:
            self._is_going_on = False


def save_at(game: Game, waypoint: str, seed: int, budget: "Budget") -> Save | None:
    """A save at the waypoint, in a state that real play reaches, or None if no play does. Raises NotFound."""
    from waypoints.prover.queries import play_to

    if (played := play_to(game, waypoint, budget)) is None:
        return None
    world = World(game, seed=seed)
    world.restore(played.snapshot())
    return capture(world)
