"""Finds a real play that reaches a target, by best-first search on the real engine.

A guide's ranks are the heuristic: the search tries first the step that should lower the rank. A step that
does not lower it is a *setback*, and the search gives up after too many.
"""

import heapq
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from waypoints.core.inputs import Input, Refused
from waypoints.prover.model.snapshots import Differences, Snapshot
from waypoints.prover.model.timers import TimerSlot
from waypoints.prover.play.guides import Guide
from waypoints.prover.play.simulator import Opening, Rolls, Route, RouteStep, Simulator, TooLong

_MAX_SETBACKS = 1500
_FEWEST_SETBACKS = 200


@dataclass
class _Node:
    opening: Opening
    state: Differences
    rank: int
    parent: "_Node | None" = None
    step: RouteStep | None = None
    actions: Iterator[Input | int] | None = None
    retries: deque[tuple[Input | int, Rolls]] = field(default_factory=deque)

    def route(self, *more: RouteStep) -> Route:
        steps, node = [*more], self
        while node.parent and node.step:
            steps.append(node.step)
            node = node.parent
        return Route(self.opening, steps[::-1])


class RouteFinder:
    def __init__(self, simulator: Simulator, guide: Guide, pace: int = 0) -> None:
        simulator.pace, simulator.may_guess = pace, guide.may_guess
        self._guide = guide
        self.simulator = simulator

    def has_arrived(self, error: Exception | None = None) -> bool:
        """Whether the simulator's state, or the error that it has just raised, is the target."""
        if error or self._guide.seeks_failure:
            return bool(error and self._guide.seeks_failure)
        return self._guide.is_target(self.simulator.state())

    def follow(self, route: Route) -> Route | None:
        """Plays a route at this finder's pace, until the game ends. Returns None if it does not arrive."""
        self.simulator.restore(route.opening.state)
        with suppress(Refused):
            played, error = self.simulator.play_all(route.moves)
            if self.has_arrived(error):
                return Route(route.opening, played)
        return None

    def find(self, openings: Sequence[Opening]) -> Route | None:
        """Returns a route from an opening. None means that the search gave up, not that none exists."""
        serials, heap, seen = count(), list[tuple[int, int, _Node]](), set[object]()
        for opening in openings:
            if (rank := self._guide.rank(opening.state)) is not None:
                self.simulator.restore(opening.state)
                if rank == 0 and self.has_arrived():
                    return Route(opening)
                heapq.heappush(heap, (rank, next(serials), _Node(opening, opening.state, rank)))
        current, setbacks = None, 0
        # A model that has misled one search will probably mislead the next, and is better refined.
        allowed = max(_MAX_SETBACKS // (1 + self.simulator.failed_searches) ** 2, _FEWEST_SETBACKS)
        while heap and setbacks < allowed:
            node = heap[0][2]
            if current is not node:
                self.simulator.restore(node.state)
            current = node
            node.actions = node.actions or self._actions(node)
            action, rolls = node.retries.popleft() if node.retries else (next(node.actions, None), ())
            if action is None:
                heapq.heappop(heap)
                continue
            if self.simulator.cooldown:
                current = None  # Time passes even if the input is then refused.
            try:
                step, error = self.simulator.play(action, rolls)
            except TooLong:
                return None
            except Refused:
                continue
            current = None
            if (script := self.simulator.dice.next_script()) is not None:
                node.retries.append((action, script))
            rank = None if error else self._guide.rank(state := self.simulator.state())
            if (error or rank == 0) and self.has_arrived(error):
                return node.route(step)
            setbacks += rank is None or rank >= node.rank
            if rank is not None and (key := self._search_key(state)) not in seen:
                seen.add(key)
                current = _Node(node.opening, state, rank, node, step)
                heapq.heappush(heap, (rank, next(serials), current))
        self.simulator.failed_searches += setbacks >= allowed
        return None

    def _actions(self, node: _Node) -> Iterator[Input | int]:
        """Yields the inputs and waits to try, with the model's advice first.

        The simulator must be in the node's state whenever the next one is asked for.
        """
        if not node.rank:
            return
        advice, deadlines = self._guide.advice(node.state), self._deadlines()
        if isinstance(advice, TimerSlot):
            yield from [left for slot, left in deadlines if slot is advice][:1]
        elif advice is not None:
            yield advice
        for _, left in deadlines[:1]:
            yield from [left, left - 1][: min(left, 2)]
        yield from self.simulator.world.possible_inputs()

    def _deadlines(self) -> list[tuple[object, int]]:
        now, slotted = self.simulator.world.now, self.simulator.clock.in_slots()
        return [(slot, timer.due - now) for slot, timer in slotted if slot in self._guide.slots]

    def _search_key(self, state: Snapshot) -> object:
        """States with equal keys are searched only once."""
        return self._guide.identity(state), tuple(self._deadlines())
