"""Shortens a route by leaving out and reordering its steps, and keeping each change that still arrives."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial

from waypoints.core.inputs import Input, Refused
from waypoints.features.game import Game
from waypoints.features.world import World
from waypoints.prover.model.snapshots import Differences
from waypoints.prover.play.guides import Guide
from waypoints.prover.play.routes import RouteFinder
from waypoints.prover.play.simulator import Opening, Route, RouteStep, Simulator

_MAX_STEPS_TRIED = 3000
"""This is enough for a route of some dozens of steps. A longer route is shortened in part, or not at all."""
_DETOURS_FOR_A_STEP = 100
"""Measuring so many takes about as long as playing one step."""


class _Shortener:
    """Edits a *plan*: a list of steps, between which the shortest walk is filled in when it is played."""

    def __init__(self, finder: RouteFinder, route: Route) -> None:
        self._finder = finder
        self._simulator = finder.simulator
        self._route = route
        self._steps_tried = 0
        self._plan: list[RouteStep] = []
        self._best = list(route.moves)
        self._before: list[tuple[Differences, int]] = [(route.opening.state, 0)]
        """For each step of the plan: the state before it, and how many steps of the best play lead there."""

    def shorten(self) -> Route:
        steps = list(self._best)
        no_walks = [step for step in steps[:-1] if not _is_walking(step)] + steps[-1:]
        anywhere = [step._replace(at="") if isinstance(step.action, int) else step for step in no_walks]
        # The first two fail if the route needs a detour, or needs to wait in some place.
        if len(steps) <= _MAX_STEPS_TRIED // 3 and any(map(self._try, (anywhere, no_walks, steps))):
            self._leave_out(1)
            self._wait_anywhere()
            self._reorder(_distance_on_the_map(self._simulator.world.game))
            for size in (2, 3, 4, 1):
                self._leave_out(size)
        return Route(self._route.opening, self._up_to_arrival(self._best))

    def _leave_out(self, size: int) -> None:
        for start in reversed(range(len(self._plan) - size + 1)):
            if not self._may_go_on:
                return
            self._try(self._plan[:start] + self._plan[start + size :])

    def _wait_anywhere(self) -> None:
        for at, step in enumerate(self._plan):
            if isinstance(step.action, int) and step.at:
                self._try([*self._plan[:at], step._replace(at=""), *self._plan[at + 1 :]])

    def _reorder(self, distance: Callable[[str, str], float]) -> None:
        """Moves each run of a few steps to a point in the plan where it needs less of a detour."""
        for size in (1, 2, 3) if any(map(_is_walking, self._best)) else ():
            for start in reversed(range(len(self._plan) - size)):
                if not self._may_go_on:
                    return
                self._steps_tried += len(self._plan) // _DETOURS_FOR_A_STEP
                run, rest = self._plan[start : start + size], self._plan[:start] + self._plan[start + size :]
                stops = [step.at for step in run if step.at]
                places = [self._route.moves[0].at]
                for step in rest:
                    places.append(step.at or places[-1])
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
        return self._steps_tried < _MAX_STEPS_TRIED or not self._plan

    def _try(self, plan: Sequence[RouteStep]) -> bool:
        """Plays a plan, and keeps it if it arrives and is no longer than the best so far."""
        if not self._may_go_on:
            return False
        simulator, world = self._simulator, self._simulator.world
        pairs = enumerate(zip(plan, self._plan, strict=False))
        same = next((at for at, (new, old) in pairs if new != old), min(len(plan), len(self._plan)))
        before = self._before[: same + 1]
        played, error = self._best[: before[-1][1]], None
        simulator.restore(before[-1][0])
        try:
            for planned in plan[len(before) - 1 :]:
                for action, rolls, *_ in [*walk(world, planned.at), planned]:
                    if not (error or world.ending):
                        self._steps_tried += 1
                        step, error = simulator.play(action, rolls)
                        played.append(step)
                before += [] if error else [(simulator.state(), len(played))]
        except Refused:
            return False
        if len(played) > len(self._best) or not self._finder.has_arrived(error):
            return False
        self._plan, self._best, self._before = list(plan), played, before
        return True

    def _up_to_arrival(self, steps: list[RouteStep]) -> list[RouteStep]:
        """Cuts the steps off at the very input, or the very millisecond, that reaches the target."""
        self._simulator.restore(self._route.opening.state)
        played: list[RouteStep] = []
        for step, error in (result for planned in steps for result in self._play_in_parts(planned)):
            last = played[-1] if played else None
            if last and isinstance(last.action, int) and isinstance(step.action, int):
                played[-1] = RouteStep(last.action + step.action, last.rolls + step.rolls, step.at)
            else:
                played.append(step)
            if self._finder.has_arrived(error):
                break
        return played

    def _play_in_parts(self, step: RouteStep) -> Iterator[tuple[RouteStep, Exception | None]]:
        """Plays a step. A wait is split at each timer, and at the moment when it reaches the target."""
        left, rolls, world = step.action, step.rolls, self._simulator.world
        if not isinstance(left, int):
            yield self._simulator.play(left, rolls)
            return
        while left:
            timer = world.board.clock.next()
            part = min(left, timer.due - world.now) if timer else left
            if part > 1 and (arrives := partial(self._arrives_in, self._simulator.state()))(part - 1):
                part = 1 + bisect_left(range(1, part), True, key=arrives)
            played, error = self._simulator.play(part, rolls)
            yield played, error
            left, rolls = left - part, rolls[len(played.rolls) :]

    def _arrives_in(self, state: Differences, milliseconds: int) -> bool:
        """Whether a wait with no timer in it reaches the target. The state is restored afterwards."""
        self._simulator.play(milliseconds)
        arrives = self._finder.has_arrived()
        self._simulator.restore(state)
        return arrives


def short_route(
    simulator: Simulator, guides: Iterable[Guide], openings: Sequence[Opening], pace: int
) -> Route | None:
    """Finds a route that keeps to the pace, with the first guide that leads to one, and shortens it."""
    for guide in guides:
        # Routes shorten best with no pace, and most then work at the pace too, so that is tried first.
        for planned in dict.fromkeys([pace if guide.keeps_the_pace else 0, pace]):
            finder = RouteFinder(simulator, guide, planned)
            if not (route := finder.find(openings)):
                break
            route = _Shortener(finder, route).shorten() if route.moves else route
            if planned == pace or (route := RouteFinder(simulator, guide, pace).follow(route)):
                return route
    return None


def _is_walking(step: RouteStep) -> bool:
    return isinstance(step.action, Input) and step.action.verb == "go"


def open_links(world: World) -> Callable[[str], Iterable[str]]:
    return lambda name: world.waypoints[name].links()


def _predecessors(start: str, links: Callable[[str], Iterable[str]], until: str = "") -> dict[str, str]:
    """Maps each waypoint to the one before it on a shortest walk from the start."""
    came_from, todo = {start: ""}, deque([start])
    while todo and until not in came_from:
        here = todo.popleft()
        todo += (new := [name for name in links(here) if name not in came_from])
        came_from.update(dict.fromkeys(new, here))
    return came_from


def walk(world: World, destination: str) -> list[RouteStep]:
    """The moves of a shortest walk from where the player stands. It is empty if there is none."""
    if not (world.here and destination):
        return []
    came_from, path = _predecessors(world.here, open_links(world), destination), []
    while came_from.get(destination):
        path.append(RouteStep(Input("go", (destination,))))
        destination = came_from[destination]
    return path[::-1]


def _distance_on_the_map(game: Game) -> Callable[[str, str], float]:
    """Returns a function that counts the moves between two waypoints, with every door open."""
    distances = cache(partial(distances_from, links=lambda name: game.written_links.get(name, ())))
    return lambda start, destination: distances(start).get(destination, len(game.waypoints))


def distances_from(start: str, links: Callable[[str], Iterable[str]]) -> dict[str, int]:
    distances = {"": -1}
    for name, previous in _predecessors(start, links).items():
        distances[name] = distances[previous] + 1
    return distances
