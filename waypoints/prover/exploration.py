"""One model of a game, at one fineness, and the real plays that can be found with it."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress

from blackboard.board import DELIVERIES
from blackboard.clock import NOW
from waypoints.features.game import Game
from waypoints.prover.coverage import Coverage
from waypoints.prover.model.abstract_numbers import Imprecise
from waypoints.prover.model.frames import FAILED, Frame, ended, frame_of
from waypoints.prover.model.graph import Graph, Region
from waypoints.prover.model.slicing import SlicedGame, UnprovableRead
from waypoints.prover.model.timers import MANY, Timers, TimerSite, TimerSlot
from waypoints.prover.play.routes import RouteFinder
from waypoints.prover.play.shortening import shorten
from waypoints.prover.play.simulator import Route, RouteStep, Simulator, Snapshot
from waypoints.prover.solving.arena import Arena
from waypoints.prover.solving.prospects import Prospects
from waypoints.prover.solving.reaching import Ranking, Reaching

_MAX_CLOCKS_A_SITE = 4
_MAX_CLOCKS = 14
"""Each one can double the size of every diagram."""
_FEW_SITES = 4
_TIMERS_AWAITED = 2 * DELIVERIES


def endings(game: Game, *, winning: bool = False) -> list[Frame]:
    return [ended(name) for name, ending in game.endings.items() if ending.win or not winning]


class Exploration:
    def __init__(
        self,
        subject: SlicedGame,
        clocks: Mapping[TimerSite, int] | None = None,
        held: Collection[TimerSite] = (),
        *,
        past_failures: bool = False,
    ) -> None:
        """Explores all that can be reached, unless it first finds a play that fails.

        That includes what could be reached if the `held` timers waited for the player.
        """
        self.subject = subject
        self._clocks = clocks or {}
        self._held = held
        self._past_failures = past_failures
        self.failure: Route | None = None
        while True:
            try:
                self._explore()
                return
            except Imprecise as doubt:
                if not subject.precision.refine(doubt):
                    raise UnprovableRead(NOW.key()) from None

    def starts(self) -> Region:
        states = (opening.state for opening in self._openings)
        return self.arena.union({frame_of(state): self.graph.singleton(state)} for state in states)

    def locate(self, snapshot: Snapshot) -> Region:
        """The model's state for a plain world's. It is empty if no play from the start leads there."""
        self._simulator.pace = 0
        state = self._simulator.adopt(snapshot, [slot.site for slot in self.graph.timers])
        with suppress(Imprecise):
            if self.graph.fits(state, only=self.graph.keys_read()):
                return self.arena.common(self.arena.reached, {frame_of(state): self.graph.singleton(state)})
        return {}

    def route_to(self, target: Region) -> Route | None:
        """A short one, played on the real engine at any speed. The trial's world is left where it ends."""
        return self._route_by([Reaching(self.arena, target)], 0)

    def _route_by(self, rankings: Iterable[Ranking], pace: int) -> Route | None:
        for ranking in rankings:
            # A route is cut shortest where no time passes but in its waits, and most allow for a pace anyway.
            is_timed = self.graph.timers.cooldown in ranking.arena.slots
            for planned in dict.fromkeys([pace if is_timed else 0, pace]):
                finder = RouteFinder(self._simulator, ranking, planned)
                if not (route := finder.find(self._openings)):
                    break
                route = shorten(finder, route)
                if planned == pace or (route := RouteFinder(self._simulator, ranking, pace).follow(route)):
                    return route
        return None

    def route_with(self, prospects: Prospects, pace: int) -> Route | None:
        """As `route_to`, but at this pace, and by a way that bad luck cannot spoil if there is one."""
        return self._route_by(prospects.paced_rankings() if pace else prospects.rankings(), pace)

    def is_really_reached(self, region: Region) -> bool:
        """Whether a real play is found that gets there."""
        ranking = Reaching(self.arena, self.arena.common(self.arena.reached, region))
        return RouteFinder(self._simulator, ranking).find(self._openings) is not None

    def left_to_fail(self, region: Region) -> Route | None:
        """A play that gets there and then only waits, if that ends in an error."""
        if (route := self.route_to(region)) is None:
            return None
        simulator, waited, rolls, allowance = self._simulator, 0, list[int](), _TIMERS_AWAITED
        while allowance > 0 and (timer := simulator.clock.next()):
            allowance -= len(simulator.clock)
            move, error = simulator.play(wait := timer.due - simulator.world.now)
            waited += wait
            rolls += move.rolls
            if error:
                return Route(route.opening, [*route.moves, RouteStep(waited, tuple(rolls), move.at)])
        return None

    def finer_clocks(
        self, doubt: Region, first: Collection[TimerSlot] = (), last: Collection[TimerSite] = ()
    ) -> dict[TimerSite, int] | None:
        """With more on the timers that bear on these states. None if there are no more to give.

        Those that come `first` are tried before any others, and those that come `last` after most.
        """
        free = self.arena.free_slots()
        sooner = [slot for slot in free if slot.site not in last]
        unclocked = [slot for slot in sooner if slot.site not in self._clocks]
        # A second run of one delay is clocked only once every timer has a clock, and a third only after that.
        second_runs = [slot for slot in sooner if self._clocks.get(slot.site) == 1]
        if not (unclocked or second_runs):
            unclocked = [slot for slot in free if slot.site not in self._clocks]
        unclocked = [slot for slot in unclocked if slot in first] or unclocked
        if len(unclocked) > _FEW_SITES:
            unclocked = self._suspects(doubt, unclocked) or unclocked
        below_limit = (slot for slot in free if self._clocks[slot.site] < _MAX_CLOCKS_A_SITE)
        chosen = unclocked or second_runs or list(below_limit)
        chosen = chosen[: _MAX_CLOCKS - sum(self._clocks.values())]
        more = {slot.site: self._clocks.get(slot.site, 0) + 1 for slot in chosen}
        return {**self._clocks, **more} if more else None

    def overlapping(self) -> list[TimerSite]:
        piles = (slot for slot in self.arena.slots if self.graph.space.knows(slot.pending, MANY))
        return [slot.site for slot in piles]

    def _suspects(self, doubt: Region, free: list[TimerSlot]) -> list[TimerSlot]:
        """Those pending in one state where a timer leads into the doubt, or out of it."""
        space = self.graph.space
        for edge in (edge for edge in self.arena.edges_from(self.arena.frames) if edge.cause in free):
            inside = doubt.get(edge.source, space.false)
            leads_in = edge.preimage(doubt.get(edge.target, space.false))
            crossing = self.arena.reached[edge.source] & edge.preimage(space.true) & (inside ^ leads_in)
            others = self.graph.any_pending(slot for slot in self.arena.slots if slot is not edge.cause)
            if (racing := crossing & others) != space.false:
                value = space.pick(racing)
                return [slot for slot in free if value(slot.pending)]
        return []

    def _explore(self) -> None:
        subject = self.subject
        timers = Timers(self._clocks, subject.pace, by_state=subject.can_be_lost)
        subject.budget.begin("Starting the game in every way that it can start")
        self._simulator = Simulator(subject, timers)
        self.coverage = Coverage(subject.whole_game)
        self._openings = []
        with self._simulator.world.trace.watch(self.coverage):
            for opening in self._simulator.openings():
                if opening.error:
                    self.failure = Route(opening)
                    return
                self._openings.append(opening)
        graph = Graph(subject, timers, [opening.state for opening in self._openings], self.coverage)
        for until_failure in (not self._past_failures, False):
            graph.explore(until_failure=until_failure)
            if not (until_failure and FAILED in graph.reached):
                graph.explore_holding(self._held)
            self.graph, self.arena = graph, Arena(graph)
            if FAILED not in self.arena.reached or self._past_failures:
                return
            self.failure = self.route_to(self.arena.at([FAILED]))
            if self.failure:
                return
