"""Steers the search for a route by one of the model's rankings."""

from waypoints.core.inputs import Input
from waypoints.core.progress import ENDING
from waypoints.prover.model.abstract_numbers import Imprecise
from waypoints.prover.model.frames import FAILED, frame_of
from waypoints.prover.model.snapshots import Snapshot
from waypoints.prover.model.timers import TimerSlot
from waypoints.prover.play.guides import Guide
from waypoints.prover.solving.reachability import Layer, Ranking


class RankingGuide(Guide):
    def __init__(self, ranking: Ranking) -> None:
        self._ranking = ranking
        self._system = system = ranking.system
        self._graph = system.graph
        self.may_guess = system.may_guess
        self.seeks_failure = FAILED in ranking.region
        self.slots = system.slots
        self.keeps_the_pace = system.graph.timers.cooldown in system.slots

    def rank(self, state: Snapshot) -> int | None:
        return layer.rank if (layer := self._layer(state)) else None

    def is_target(self, state: Snapshot) -> bool:
        return self.rank(state) == 0 and bool(state.get(ENDING.key()) or self._graph.fits(state))

    def advice(self, state: Snapshot) -> Input | TimerSlot | int | None:
        graph, layer = self._graph, self._layer(state)
        if not (
            layer and (edge := self._ranking.edge_from(frame_of(state), graph.point(state) or [], layer))
        ):
            return None
        if edge.cause is not None:
            return edge.cause
        states, cooldown = graph.singleton(state), graph.timers.cooldown
        if self.keeps_the_pace:
            states &= graph.bdds.equals(cooldown.left, state.get(cooldown.left, 0))
        return self._system.clocks.wait_into(states, layer.nearer)

    def identity(self, state: Snapshot) -> object:
        return frame_of(state), tuple(self._graph.point(state) or ())

    def _layer(self, state: Snapshot) -> Layer | None:
        try:
            point = [] if state.get(ENDING.key()) else self._graph.point(state)
        except Imprecise:
            return None
        return None if point is None else self._ranking.layer(frame_of(state), point)
