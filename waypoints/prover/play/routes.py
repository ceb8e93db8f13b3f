"""Finds a real play that reaches a target. The model says which way is downhill, and the engine walks it."""

import heapq
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from waypoints.core.inputs import Input, Refused
from waypoints.core.position import ENDING
from waypoints.prover.model.abstract_numbers import Imprecise
from waypoints.prover.model.frames import FAILED, frame_of
from waypoints.prover.play.simulator import Opening, Rolls, Route, RouteStep, Simulator, Snapshot, TooLong
from waypoints.prover.solving.reaching import Lead, Ranking

_MAX_SETBACKS = 1500


@dataclass
class _Node:
    opening: Opening
    state: Snapshot
    lead: Lead
    parent: "_Node | None" = None
    move: RouteStep | None = None
    acts: Iterator[Input | int] | None = None
    retries: deque[tuple[Input | int, Rolls]] = field(default_factory=deque)

    def route(self, *more: RouteStep) -> Route:
        moves, node = [*more], self
        while node.parent and node.move:
            moves.append(node.move)
            node = node.parent
        return Route(self.opening, moves[::-1])


class RouteFinder:
    def __init__(self, simulator: Simulator, ranking: Ranking, pace: int = 0) -> None:
        self._arena = ranking.arena
        simulator.pace = pace
        self._graph = ranking.arena.graph
        self._ranking = ranking
        self._seeks_failure = FAILED in ranking.region
        self.simulator = simulator

    def has_arrived(self, error: Exception | None = None) -> bool:
        """Whether the trial's world, or the error that it has just raised, is what was sought."""
        if error or self._seeks_failure:
            return bool(error and self._seeks_failure)
        lead = self._lead(state := self.simulator.state())
        return bool(lead and lead.rank == 0 and (self.simulator.world.ending or self._graph.fits(state)))

    def follow(self, route: Route) -> Route | None:
        """The same moves at this guide's pace, as far as they are needed. None if they then do not arrive."""
        self.simulator.restore(route.opening.state)
        with suppress(Refused):
            played, error = self.simulator.play_all(route.moves)
            if self.has_arrived(error):
                return Route(route.opening, played)
        return None

    def find(self, openings: Sequence[Opening]) -> Route | None:
        """None means only that the search gave up: real durations may bar the model's way, or may not."""
        serials, heap, seen = count(), list[tuple[int, int, _Node]](), set[object]()
        for opening in openings:
            if lead := self._lead(opening.state):
                self.simulator.restore(opening.state)
                if lead.rank == 0 and self.has_arrived():
                    return Route(opening)
                heapq.heappush(heap, (lead.rank, next(serials), _Node(opening, opening.state, lead)))
        standing, setbacks = None, 0
        while heap and setbacks < _MAX_SETBACKS:
            node = heap[0][2]
            if standing is not node:
                self.simulator.restore(node.state)
            standing = node
            node.acts = node.acts or self._acts(node)
            act, rolls = node.retries.popleft() if node.retries else (next(node.acts, None), ())
            if act is None:
                heapq.heappop(heap)
                continue
            if self.simulator.cooldown:
                standing = None  # Time passes even if the input is then refused.
            try:
                move, error = self.simulator.play(act, rolls)
            except TooLong:
                return None
            except Refused:
                continue
            standing = None
            if (script := self.simulator.dice.next_script()) is not None:
                node.retries.append((act, script))
            lead = None if error else self._lead(state := self.simulator.state())
            if (error or (lead and lead.rank == 0)) and self.has_arrived(error):
                return node.route(move)
            setbacks += not lead or lead.rank >= node.lead.rank
            if lead and (likeness := self._likeness(state)) not in seen:
                seen.add(likeness)
                standing = _Node(node.opening, state, lead, node, move)
                heapq.heappush(heap, (lead.rank, next(serials), standing))
        return None

    def _lead(self, state: Snapshot) -> Lead | None:
        try:
            point = [] if state.get(ENDING.key()) else self._graph.point(state)
        except Imprecise:
            return None
        return None if point is None else self._ranking.lead(frame_of(state), point)

    def _acts(self, node: _Node) -> Iterator[Input | int]:
        """The model's advice first. The world stands at the node whenever this is asked for another."""
        if not node.lead.rank:
            return
        edge = self._ranking.edge_from(frame_of(node.state), self._graph.point(node.state) or [], node.lead)
        deadlines = self._deadlines()
        if edge and isinstance(edge.cause, Input):
            yield edge.cause
        elif edge and edge.cause is None:
            state, cooldown = self._graph.singleton(node.state), self._graph.timers.cooldown
            if cooldown in self._arena.slots:
                state &= self._graph.space.equals(cooldown.left, node.state.get(cooldown.left, 0))
            yield self._arena.clocks.wait_into(state, node.lead.nearer)
        elif edge:
            yield from [left for slot, left in deadlines if slot is edge.cause][:1]
        for _, left in deadlines[:1]:
            yield from [left, left - 1][: min(left, 2)]
        yield from self.simulator.world.possible_inputs()

    def _deadlines(self) -> list[tuple[object, int]]:
        now, slotted = self.simulator.world.now, self.simulator.clock.in_slots()
        return [(slot, timer.due - now) for slot, timer in slotted if slot in self._arena.slots]

    def _likeness(self, state: Snapshot) -> object:
        return frame_of(state), tuple(self._graph.point(state) or ()), tuple(self._deadlines())
