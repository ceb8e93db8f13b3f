"""Paces the stages of a move. The visual sets the tempo; the dark at Continue is not its to skip."""

from fsm import RunError
from waypoints.frontends.panda.scene_graph import Projection


class Pacer:
    def __init__(self, projection: Projection) -> None:
        self._projection = projection
        self._dark_was_drawn = False

    def update(self, elapsed: float) -> None:
        """Call once before each frame. Raises RunError if a stage fails."""
        projection, world = self._projection, self._projection.world
        move, fade = world.agent.move, projection.fade
        dark_was_drawn, self._dark_was_drawn = self._dark_was_drawn, False
        if move is None:
            fade.open(elapsed)  # An error or an ending may have cut a move short.
        elif dark_was_drawn:
            self._arrive(move.destination)
        elif move.stage == "begin":
            if projection.markers.visual_of(move.destination).fade_out(fade, elapsed):
                fade.opacity = 1
                self._dark_was_drawn = True
        elif projection.markers.visual_of(move.destination).fade_in(fade, elapsed):
            fade.opacity = 0
            world.proceed()

    def _arrive(self, destination: str) -> None:
        world = self._projection.world
        try:
            self._projection.prepare(destination)
        except RunError as error:
            world.abandon_move(RunError(f"Cannot go to {destination}: {error.message}", error.place))
        world.proceed()
