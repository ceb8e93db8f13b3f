"""Explores the reachable states of a game with one choice of clocked timers, and finds real plays to them.

An `Exploration` joins the three layers of the prover: the learned `Graph`, the `TransitionSystem` that the
solvers search, and the `Simulator` on which routes are played. It also chooses which timers to clock next.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress

from blackboard.board import DELIVERIES
from blackboard.clock import NOW
from waypoints.features.coverage import Coverage
from waypoints.features.game import Game
from waypoints.features.journal.codes import Code
from waypoints.prover.model.abstract_numbers import Imprecise
from waypoints.prover.model.bdd import Bdd
from waypoints.prover.model.frames import FAILED, Frame, ended, frame_of
from waypoints.prover.model.graph import Graph
from waypoints.prover.model.slicing import SlicedGame, UnprovableRead
from waypoints.prover.model.snapshots import Snapshot
from waypoints.prover.model.state_space import Region
from waypoints.prover.model.timers import MANY, Timers, TimerSite, TimerSlot
from waypoints.prover.play.routes import RouteFinder
from waypoints.prover.play.shortening import short_route
from waypoints.prover.play.simulator import Route, RouteStep, Simulator
from waypoints.prover.ranking_guide import RankingGuide
from waypoints.prover.solving.guessing import code_steps, knowing
from waypoints.prover.solving.objectives import Objective
from waypoints.prover.solving.reachability import BackwardSearch, Ranking, reachable
from waypoints.prover.solving.transition_system import TransitionSystem

_MAX_CLOCKS_PER_SITE = 4
MAX_CLOCKS = 14
"""Each clock can double the size of every BDD."""
_FEW_SITES = 4
_TIMERS_AWAITED = 2 * DELIVERIES


def endings(game: Game, *, winning: bool = False) -> list[Frame]:
    return [ended(name) for name, ending in game.endings.items() if ending.win or not winning]


class Exploration:
    def __init__(
        self,
        sliced: SlicedGame,
        clocks: Mapping[TimerSite, int] | None = None,
        held: Collection[TimerSite] = (),
        *,
        past_failures: bool = False,
    ) -> None:
        """Explores every reachable state, but stops at a real play that fails, unless `past_failures` is set.

        `clocks` gives the number of clocked slots for each timer. The search includes what could be reached
        if the `held` timers fired only when the player chose. It starts again whenever a number must be
        tracked more precisely.
        """
        self.sliced = sliced
        self._clocks = clocks or {}
        self._held = held
        self._past_failures = past_failures
        self.failure: Route | None = None
        began = sliced.budget.spent
        while True:
            try:
                self._explore()
                self.seconds = sliced.budget.spent - began
                return
            except Imprecise as imprecise:
                if not sliced.precision.refine(imprecise):
                    raise UnprovableRead(NOW.key()) from None

    def starts(self) -> Region:
        states = (opening.state for opening in self._openings)
        return self.system.union({frame_of(state): self.graph.singleton(state)} for state in states)

    def locate(self, snapshot: Snapshot) -> Region:
        """Returns the model's state for an ordinary world's snapshot, or no state if it is unreachable."""
        self._simulator.pace = 0
        state = self._simulator.adopt(snapshot, [slot.site for slot in self.graph.timers])
        with suppress(Imprecise):
            if self.graph.fits(state, only=self.graph.keys_read()) and self.graph.is_on_time(state):
                return self.system.common(self.system.reached, {frame_of(state): self.graph.singleton(state)})
        return {}

    def route_to(self, target: Region) -> Route | None:
        """Finds a short real play to the target, at any speed. The simulator is left where the play ends.

        The play guesses a code only if it must.
        """
        systems = dict.fromkeys([self.system, self._with_guesses])
        return self._route_by((BackwardSearch(system, target) for system in systems), 0)

    def missing_clues(self, state: Region, goals: Region) -> dict[Code, list[str]]:
        """The codes that stand between a state and the goals, each with the clues that it then lacks.

        A code is listed if it is come to with all its clues in no play from there, and a guess would help.
        """
        system = self._with_guesses
        if system is self.system or not system.common(state, hopeful := BackwardSearch(system, goals).region):
            return {}
        # A clue may be out of reach only because it lies behind another such code. Then that
        # one is the cause.
        return self._lacking(reachable(system, state, {}), hopeful) or self._lacking(
            reachable(self.system, state, {}), hopeful
        )

    def _lacking(self, ahead: Region, hopeful: Region) -> dict[Code, list[str]]:
        system, graph, false = self._with_guesses, self.graph, self.graph.bdds.false
        met = defaultdict[Code, list[Bdd]](list)
        for edge in system.edges_from(ahead):
            for code, states in code_steps(graph, edge):
                met[code].append(states & ahead[edge.source] & edge.preimage(hopeful.get(edge.target, false)))
        missing = {}
        for code, states in ((code, graph.bdds.any(parts)) for code, parts in met.items()):
            if states != false and states & knowing(graph, *code.clues) == false:
                missing[code] = [it for it in code.clues if states & knowing(graph, it) == false] or [
                    *code.clues
                ]
        return missing

    def last_state(self) -> Region:
        """Where the play that was last found ends."""
        state = self._simulator.state()
        return {frame_of(state): self.graph.singleton(state)}

    def _route_by(self, rankings: Iterable[Ranking], pace: int) -> Route | None:
        return short_route(self._simulator, map(RankingGuide, rankings), self._openings, pace)

    def route_with(self, objective: Objective, pace: int) -> Route | None:
        """Like `route_to`, but keeps to this pace, and prefers a route that bad luck cannot spoil."""
        return self._route_by(objective.paced_rankings() if pace else objective.rankings(), pace)

    def is_really_reached(self, region: Region) -> bool:
        """Whether a real play can be found that reaches the region."""
        ranking = BackwardSearch(self._with_guesses, self.system.common(self.system.reached, region))
        return RouteFinder(self._simulator, RankingGuide(ranking)).find(self._openings) is not None

    def left_to_fail(self, region: Region) -> Route | None:
        """Returns a play that reaches the region and then only waits, if the waiting ends in an error."""
        if (route := self.route_to(region)) is None:
            return None
        simulator, waited, rolls, allowance = self._simulator, 0, list[int](), _TIMERS_AWAITED
        while allowance > 0 and (timer := simulator.clock.next()):
            allowance -= len(simulator.clock)
            step, error = simulator.play(wait := timer.due - simulator.world.now)
            waited += wait
            rolls += step.rolls
            if error:
                return Route(route.opening, [*route.moves, RouteStep(waited, tuple(rolls), step.at)])
        return None

    def finer_clocks(
        self, undecided: Region, first: Collection[TimerSlot] = (), last: Collection[TimerSite] = ()
    ) -> dict[TimerSite, int] | None:
        """Returns the clocks for the next model, or None if no more can be added.

        The new clocks go to the timers that bear on the undecided states. The timers in `first` get theirs
        before any others. Those in `last` wait until every other timer has a clock, and every other delay has
        two.
        """
        free = self.system.free_slots()
        sooner = [slot for slot in free if slot.site not in last]
        unclocked = [slot for slot in sooner if slot.site not in self._clocks]
        # A second run of one delay is clocked only once every timer has a clock, and a third only after that.
        second_runs = [slot for slot in sooner if self._clocks.get(slot.site) == 1]
        if not (unclocked or second_runs):
            unclocked = [slot for slot in free if slot.site not in self._clocks]
        unclocked = [slot for slot in unclocked if slot in first] or unclocked
        if len(unclocked) > _FEW_SITES:
            unclocked = self._suspects(undecided, unclocked) or unclocked
        below_limit = (slot for slot in free if self._clocks[slot.site] < _MAX_CLOCKS_PER_SITE)
        chosen = unclocked or second_runs or list(below_limit)
        chosen = chosen[: min(_FEW_SITES, MAX_CLOCKS - sum(self._clocks.values()))]
        more = {slot.site: self._clocks.get(slot.site, 0) + 1 for slot in chosen}
        return {**self._clocks, **more} if more else None

    @property
    def has_every_clock(self) -> bool:
        return sum(self._clocks.values()) >= MAX_CLOCKS

    def approximate_unbounded_numbers(self) -> bool:
        """Has later models approximate the numbers that had too many values. Returns whether any will."""
        keys = self.graph.summaries.unbounded_keys
        return self.sliced.precision.approximate({key: self.graph.bdds.values(key) for key in keys})

    def overlapping(self) -> list[TimerSite]:
        """The delayed events that can have several runs pending in one free slot."""
        overlapping_slots = (slot for slot in self.system.slots if self.graph.bdds.knows(slot.pending, MANY))
        return [slot.site for slot in overlapping_slots]

    def _suspects(self, undecided: Region, free: list[TimerSlot]) -> list[TimerSlot]:
        """The free timers pending in one state where timers race into or out of the undecided ones."""
        bdds = self.graph.bdds
        for edge in (edge for edge in self.system.edges_from(self.system.frames) if edge.cause in free):
            inside = undecided.get(edge.source, bdds.false)
            leads_in = edge.preimage(undecided.get(edge.target, bdds.false))
            crossing = self.system.reached[edge.source] & edge.preimage(bdds.true) & (inside ^ leads_in)
            others = self.graph.any_pending(
                (it for it in self.system.slots if it is not edge.cause), edge.source
            )
            if (racing := crossing & others) != bdds.false:
                value = bdds.pick(racing)
                return [slot for slot in free if value(slot.pending)]
        return []

    def _explore(self) -> None:
        sliced = self.sliced
        timers = Timers(self._clocks, sliced.pace, sliced.pausable, by_state=sliced.can_be_lost)
        sliced.budget.begin("Starting the game in every way that it can start")
        self._simulator = Simulator(sliced, timers)
        self.coverage = Coverage(sliced.whole_game)
        self._openings = []
        with self._simulator.world.trace.watch(self.coverage):
            for opening in self._simulator.openings():
                if opening.error:
                    self.failure = Route(opening)
                    return
                self._openings.append(opening)
        graph = Graph(sliced, timers, [opening.state for opening in self._openings], self.coverage)
        for until_failure in (not self._past_failures, False):
            graph.explore(until_failure=until_failure)
            if not (until_failure and FAILED in graph.reached):
                graph.explore_holding(self._held)
            self.graph, self.system = graph, TransitionSystem(graph)
            self._with_guesses = (
                TransitionSystem(graph, may_guess=True) if sliced.codes.by_input else self.system
            )
            if FAILED not in self.system.reached or self._past_failures:
                return
            self.failure = self.route_to(self.system.at([FAILED]))
            if self.failure:
                return
