"""A hint map is what the prover knows of the way to a win from every state, as plain data.

`pack` makes one, so that a player's hint needs no exploring, and no library that a browser lacks. A game that
is not packed makes one with its first hint. The map only steers the search: each hint still comes from a real
play to a win.
"""

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from waypoints.core.inputs import Input
from waypoints.core.progress import ENDING
from waypoints.features.game import Game
from waypoints.prover.budget import Budget
from waypoints.prover.model.abstract_numbers import Imprecise, Precision
from waypoints.prover.model.frames import Frame, frame_of
from waypoints.prover.model.plain_diagrams import PlainDiagrams
from waypoints.prover.model.snapshots import Snapshot
from waypoints.prover.model.timers import Timers, TimerSlot
from waypoints.prover.play.guides import Guide
from waypoints.prover.play.shortening import short_route
from waypoints.prover.play.simulator import Opening, RouteStep, Simulator
from waypoints.prover.proof import Question

HINT_MAP = ("hint map",)
"""The question under which a packed game has its map precomputed."""


class StoredLayer(NamedTuple):
    rank: int
    advice: Input | TimerSlot | None
    states: int
    """The diagram of the frame's states that have this rank or a lower one."""


class StoredStates(NamedTuple):
    diagrams: PlainDiagrams
    precision: Precision

    def point(self, state: Snapshot) -> frozenset[int] | None:
        try:
            return (
                frozenset() if state.get(ENDING.key()) else self.diagrams.point(self.precision.reader(state))
            )
        except Imprecise:
            return None


@dataclass
class StoredGuide(Guide):
    states: StoredStates
    layers: Mapping[Frame, Sequence[StoredLayer]]
    slots: Collection[TimerSlot]
    keeps_the_pace: bool
    may_guess: bool = False
    seeks_failure: bool = False

    def rank(self, state: Snapshot) -> int | None:
        return layer.rank if (layer := self._layer(state)) else None

    def is_target(self, state: Snapshot) -> bool:
        return bool(state.get(ENDING.key())) and self.rank(state) == 0

    def advice(self, state: Snapshot) -> Input | TimerSlot | None:
        return layer.advice if (layer := self._layer(state)) else None

    def identity(self, state: Snapshot) -> object:
        return frame_of(state), self.states.point(state)

    def _layer(self, state: Snapshot) -> StoredLayer | None:
        layers, holds = self.layers.get(frame_of(state), ()), self.states.diagrams.holds
        if (point := self.states.point(state)) is None:
            return None
        index = bisect_left(layers, True, key=lambda layer: holds(layer.states, point))
        return layers[index] if index < len(layers) else None


@dataclass
class HintMap:
    pace: int
    timers: Timers
    states: StoredStates
    guides: Sequence[StoredGuide]
    hopeless: Mapping[Frame, int]
    """The reachable states from which no play wins."""

    def plan(self, game: Game, state: Snapshot, budget: Budget) -> Sequence[RouteStep] | None:
        """A short play to a win. It is empty if there is none, and None if the map does not tell."""
        simulator = Simulator(Question(pace=self.pace).sliced(game, budget), self.timers)
        start = simulator.adopt(state, [slot.site for slot in self.timers])
        if route := short_route(simulator, self.guides, [Opening((), start)], self.pace):
            return route.moves
        point, hopeless = self.states.point(start), self.hopeless.get(frame_of(start), 0)
        return () if point is not None and self.states.diagrams.holds(hopeless, point) else None
