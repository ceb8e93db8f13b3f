"""Plays the fade of a move.

The waypoint's visual sets the pace, but cannot skip the dark frames around the move's Continue stage.
"""

from fsm import RunError
from waypoints.frontends.panda.scene_graph import SceneGraph
from waypoints.presenter.messages import Message, MoveState


class MoveTransition:
    def __init__(self, graph: SceneGraph) -> None:
        self._graph = graph
        self._dark_was_drawn = False

    def update(self, move: MoveState | None, elapsed: float) -> Message | None:
        """Call it once before each frame. Returns what to tell the presenter, if anything."""
        graph, fade = self._graph, self._graph.fade
        dark_was_drawn, self._dark_was_drawn = self._dark_was_drawn, False
        if move is None:
            fade.open(elapsed)  # An error or an ending may have cut a move short.
        elif dark_was_drawn:
            try:
                graph.prepare(move)
            except RunError as error:
                return ["cannot arrive", error.message, error.place]
            return ["faded"]
        elif move["fade"] == "out":
            if graph.markers.visual_for(move["marker"]).fade_out(fade, elapsed):
                fade.opacity, self._dark_was_drawn = 1, True
        elif graph.markers.visual_for(move["marker"]).fade_in(fade, elapsed):
            fade.opacity = 0
            return ["faded"]
        return None
