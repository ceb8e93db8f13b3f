"""Cuts from a route all that it does not need, by trying it without."""

from collections import deque
from collections.abc import Iterator, Sequence

from waypoints.engine.inputs import Input
from waypoints.engine.world import Refused, World
from waypoints.prover.play.routes import Guide
from waypoints.prover.play.trial import Move, Route

_MAX_MOVES_TRIED = 4000
"""Enough to leave nothing spare in a route of some dozens of steps. A longer one is cut as far as it goes."""


class _Shortener:
    def __init__(self, guide: Guide, route: Route) -> None:
        self._guide = guide
        self._trial = guide.trial
        self._route = route
        self._moves_tried = 0

    def shorten(self) -> Route:
        best = plan = list(self._route.moves)
        # Walking is filled in between errands, by the shortest way. That fails if a detour was needed.
        errands = [move for move in plan[:-1] if not _is_walking(move)] + plan[-1:]
        if (found := self._attempt(errands)) is not None and len(found) <= len(best):
            best, plan = found, errands
        for size in (1, 2, 3, 4, 1):
            start = len(plan) - size
            while start >= 0 and self._moves_tried < _MAX_MOVES_TRIED:
                without = plan[:start] + plan[start + size :]
                if (found := self._attempt(without)) is not None and len(found) <= len(best):
                    best, plan = found, without
                start = min(start - 1, len(plan) - size)
        return Route(self._route.opening, self._up_to_arrival(best))

    def _attempt(self, plan: Sequence[Move]) -> list[Move] | None:
        trial, played, error = self._trial, [], None
        trial.restore(self._route.opening.state)
        try:
            for errand in plan:
                for act, rolls, _ in [*_walk(trial.world, errand.at), errand]:
                    self._moves_tried += 1
                    move, error = trial.play(act, rolls)
                    played.append(move)
                    if error or trial.world.ending:
                        return played if self._guide.has_arrived(error) else None
        except Refused:
            return None
        return played if self._guide.has_arrived() else None

    def _up_to_arrival(self, moves: list[Move]) -> list[Move]:
        """Ends on the very input, or the very timer, that gets there."""
        self._trial.restore(self._route.opening.state)
        played: list[Move] = []
        for move, error in (result for planned in moves for result in self._piecemeal(planned)):
            last = played[-1] if played else None
            if last and isinstance(last.act, int) and isinstance(move.act, int):
                played[-1] = Move(last.act + move.act, last.rolls + move.rolls, move.at)
            else:
                played.append(move)
            if self._guide.has_arrived(error):
                break
        return played

    def _piecemeal(self, move: Move) -> Iterator[tuple[Move, Exception | None]]:
        left, rolls, world = move.act, move.rolls, self._trial.world
        if not isinstance(left, int):
            yield self._trial.play(left, rolls)
            return
        while left:
            timer = world.board.clock.next()
            part = min(left, timer.due - world.now) if timer else left
            played, error = self._trial.play(part, rolls)
            yield played, error
            left, rolls = left - part, rolls[len(played.rolls) :]


def shorten(guide: Guide, route: Route) -> Route:
    return _Shortener(guide, route).shorten() if route.moves else route


def _is_walking(move: Move) -> bool:
    return isinstance(move.act, Input) and move.act.verb == "go"


def _walk(world: World, destination: str) -> list[Move]:
    """By the links as they are now. Empty if there is no way."""
    came_from, todo = {world.here: ""}, deque([world.here])
    while todo and destination not in came_from:
        here = todo.popleft()
        todo += (new := [name for name in world.waypoints[here].links() if name not in came_from])
        came_from.update(dict.fromkeys(new, here))
    path = []
    while came_from.get(destination):
        path.append(Move(Input("go", (destination,))))
        destination = came_from[destination]
    return path[::-1]
