"""Cuts from a route all that it does not need, by trying it without."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from waypoints.core.inputs import Input, Refused
from waypoints.features.game import Game
from waypoints.features.world import World
from waypoints.prover.play.routes import RouteFinder
from waypoints.prover.play.simulator import Route, RouteStep, Snapshot

_MAX_MOVES_TRIED = 3000
"""Enough for a route of some dozens of steps. A longer one is cut as far as this goes."""


class _Shortener:
    """It edits a *plan*: moves, between which the walking is filled in by the shortest way."""

    def __init__(self, finder: RouteFinder, route: Route) -> None:
        self._finder = finder
        self._simulator = finder.simulator
        self._route = route
        self._moves_tried = 0
        self._plan: list[RouteStep] = []
        self._best = list(route.moves)
        self._before: list[tuple[Snapshot, int]] = [(route.opening.state, 0)]
        """For each move of the plan: the state, and how much of the best play is behind it."""

    def shorten(self) -> Route:
        moves = list(self._best)
        errands = [move for move in moves[:-1] if not _is_walking(move)] + moves[-1:]
        anywhere = [move._replace(at="") if isinstance(move.act, int) else move for move in errands]
        # The first two fail if the route needs a detour, or needs to wait in some place.
        if any(map(self._try, (anywhere, errands, moves))):
            self._leave_out(1)
            self._wait_anywhere()
            self._reorder(_distances(self._simulator.world.game))
            for size in (2, 3, 4, 1):
                self._leave_out(size)
        return Route(self._route.opening, self._up_to_arrival(self._best))

    def _leave_out(self, size: int) -> None:
        for start in reversed(range(len(self._plan) - size + 1)):
            self._try(self._plan[:start] + self._plan[start + size :])

    def _wait_anywhere(self) -> None:
        for at, move in enumerate(self._plan):
            if isinstance(move.act, int) and move.at:
                self._try([*self._plan[:at], move._replace(at=""), *self._plan[at + 1 :]])

    def _reorder(self, distance: Callable[[str, str], float]) -> None:
        """Moves a run of errands to wherever the map says that it lies more on the way."""
        for size in (1, 2, 3):
            for start in reversed(range(len(self._plan) - size) if self._may_go_on else ()):
                run, rest = self._plan[start : start + size], self._plan[:start] + self._plan[start + size :]
                stops = [move.at for move in run if move.at]
                places = [self._route.moves[0].at]
                for move in rest:
                    places.append(move.at or places[-1])
                detours = [
                    distance(here, stops[0]) + distance(stops[-1], onward) - distance(here, onward)
                    for here, onward in zip(places, places[1:] if stops else (), strict=False)
                ]
                if start >= len(detours):
                    continue
                better = [at for at, detour in enumerate(detours) if detour < detours[start]]
                for at in sorted(better, key=lambda at: (detours[at], abs(at - start)))[:2]:
                    if self._try(rest[:at] + run + rest[at:]):
                        break

    @property
    def _may_go_on(self) -> bool:
        return self._moves_tried < _MAX_MOVES_TRIED or not self._plan

    def _try(self, plan: Sequence[RouteStep]) -> bool:
        """Keeps it if it arrives, and is no longer than the best so far."""
        if not self._may_go_on:
            return False
        simulator, world = self._simulator, self._simulator.world
        pairs = enumerate(zip(plan, self._plan, strict=False))
        same = next((at for at, (new, old) in pairs if new != old), min(len(plan), len(self._plan)))
        before = self._before[: same + 1]
        played, error = self._best[: before[-1][1]], None
        simulator.restore(before[-1][0])
        try:
            for errand in plan[len(before) - 1 :]:
                for act, rolls, *_ in [*walk(world, errand.at), errand]:
                    if not (error or world.ending):
                        self._moves_tried += 1
                        move, error = simulator.play(act, rolls)
                        played.append(move)
                before += [] if error else [(world.snapshot(), len(played))]
        except Refused:
            return False
        if len(played) > len(self._best) or not self._finder.has_arrived(error):
            return False
        self._plan, self._best, self._before = list(plan), played, before
        return True

    def _up_to_arrival(self, moves: list[RouteStep]) -> list[RouteStep]:
        """Ends on the very input, or the very millisecond, that gets there."""
        self._simulator.restore(self._route.opening.state)
        played: list[RouteStep] = []
        for move, error in (result for planned in moves for result in self._piecemeal(planned)):
            last = played[-1] if played else None
            if last and isinstance(last.act, int) and isinstance(move.act, int):
                played[-1] = RouteStep(last.act + move.act, last.rolls + move.rolls, move.at)
            else:
                played.append(move)
            if self._finder.has_arrived(error):
                break
        return played

    def _piecemeal(self, move: RouteStep) -> Iterator[tuple[RouteStep, Exception | None]]:
        left, rolls, world = move.act, move.rolls, self._simulator.world
        if not isinstance(left, int):
            yield self._simulator.play(left, rolls)
            return
        while left:
            timer = world.board.clock.next()
            part = min(left, timer.due - world.now) if timer else left
            if part > 1 and (arrives := partial(self._arrives_in, world.snapshot()))(part - 1):
                part = 1 + bisect_left(range(1, part), True, key=arrives)
            played, error = self._simulator.play(part, rolls)
            yield played, error
            left, rolls = left - part, rolls[len(played.rolls) :]

    def _arrives_in(self, state: Snapshot, milliseconds: int) -> bool:
        """For a wait in which no timer fires."""
        self._simulator.play(milliseconds)
        arrives = self._finder.has_arrived()
        self._simulator.restore(state)
        return arrives


def shorten(finder: RouteFinder, route: Route) -> Route:
    return _Shortener(finder, route).shorten() if route.moves else route


def _is_walking(move: RouteStep) -> bool:
    return isinstance(move.act, Input) and move.act.verb == "go"


def open_links(world: World) -> Callable[[str], Sequence[str]]:
    return lambda name: world.waypoints[name].links()


def _ways_from(start: str, links: Callable[[str], Sequence[str]], until: str = "") -> dict[str, str]:
    """For each waypoint, the one before it on a shortest way there."""
    came_from, todo = {start: ""}, deque([start])
    while todo and until not in came_from:
        here = todo.popleft()
        todo += (new := [name for name in links(here) if name not in came_from])
        came_from.update(dict.fromkeys(new, here))
    return came_from


def walk(world: World, destination: str) -> list[RouteStep]:
    """The moves of a shortest walk from where the player stands. It is empty if there is none."""
    path: list[RouteStep] = []
    came_from = _ways_from(world.here, open_links(world), destination) if world.here and destination else {}
    while came_from.get(destination):
        path.append(RouteStep(Input("go", (destination,))))
        destination = came_from[destination]
    return path[::-1]


def _distances(game: Game) -> Callable[[str, str], float]:
    """With every door open."""
    steps = cache(lambda start: steps_from(start, lambda name: list(game.written_links.get(name, ()))))
    return lambda start, destination: steps(start).get(destination, len(game.waypoints))


def steps_from(start: str, links: Callable[[str], Sequence[str]]) -> dict[str, int]:
    steps = {"": -1}
    for name, previous in _ways_from(start, links).items():
        steps[name] = steps[previous] + 1
    return steps
