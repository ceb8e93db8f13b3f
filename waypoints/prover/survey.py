"""One model of a game, at one fineness, and the real plays that can be found with it."""

import gc
from collections.abc import Mapping

from blackboard.board import DELIVERIES
from waypoints.game.definitions import Game
from waypoints.playthroughs.coverage import Coverage
from waypoints.prover.model.frames import BEYOND, FAILED, Frame, ended, frame_of
from waypoints.prover.model.graph import Graph, Region
from waypoints.prover.model.numbers import Imprecise
from waypoints.prover.model.subject import Subject
from waypoints.prover.model.timers import MANY, Site, Slot, Timers
from waypoints.prover.play.routes import Guide
from waypoints.prover.play.shortening import shorten
from waypoints.prover.play.trial import Move, Route, Trial
from waypoints.prover.solving.arena import Arena
from waypoints.prover.solving.reaching import Reaching, without_gambles

_MAX_CLOCKS_A_SITE = 3
_FEW_SITES = 4
_TIMERS_AWAITED = 2 * DELIVERIES


class ReadsTheClock(Exception):
    """A plug-in's behaviour hangs on the time of day, which the model does not hold."""


def endings(game: Game, *, winning: bool = False) -> list[Frame]:
    return [ended(name) for name, ending in game.endings.items() if ending.win or not winning]


class Survey:
    def __init__(
        self, subject: Subject, clocks: Mapping[Site, int] | None = None, *, past_failures: bool = False
    ) -> None:
        """Explores all that can be reached, unless it first finds a play that fails."""
        self.subject = subject
        self._clocks = clocks or {}
        self._past_failures = past_failures
        if clocks:
            gc.collect()  # The coarser survey's diagrams are not freed until this.
        self.failure: Route | None = None
        while True:
            try:
                self._explore()
                return
            except Imprecise as doubt:
                if not subject.precision.refine(doubt):
                    raise ReadsTheClock from None

    def starts(self) -> Region:
        region: Region = {}
        for _, state, _ in self._openings:
            frame = frame_of(state)
            region[frame] = region.get(frame, self.graph.space.false) | self.graph.singleton(state)
        return region

    def hope(self, goals: list[Frame]) -> Reaching:
        """No state outside it can reach a goal. What the model could not follow counts as one."""
        return Reaching(self.arena, self.arena.at([*goals, FAILED, BEYOND]))

    def route_to(self, target: Region | Reaching) -> Route | None:
        """A short one, played on the real engine, which is left where it ends."""
        guide = Guide(
            self.arena, self._trial, target if isinstance(target, Reaching) else Reaching(self.arena, target)
        )
        route = guide.find(self._openings)
        return route and shorten(guide, route)

    def surest_route_to(self, target: Region, hope: Reaching | None = None) -> Route | None:
        """One that bad luck cannot spoil, if there is such a one. `hope` saves a search, if it is known."""
        hope = hope or Reaching(self.arena, target)
        sure = without_gambles(self.arena, target, hope)
        return self.route_to(sure) or (None if sure is hope else self.route_to(hope))

    def left_to_fail(self, region: Region) -> Route | None:
        """A play that gets there and then only waits, if that ends in an error."""
        if (route := self.route_to(region)) is None:
            return None
        trial, waited, rolls, allowance = self._trial, 0, list[int](), _TIMERS_AWAITED
        while allowance > 0 and (timer := trial.clock.next()):
            allowance -= len(trial.clock)
            move, error = trial.play(wait := timer.due - trial.world.now)
            waited += wait
            rolls += move.rolls
            if error:
                return Route(route.opening, [*route.moves, Move(waited, tuple(rolls), move.at)])
        return None

    def finer_clocks(self, doubt: Region) -> dict[Site, int] | None:
        """With more on the timers that bear on these states. None if there are no more to give."""
        free = self._free_slots(self.arena.reached)
        unclocked = [slot for slot in free if slot.site not in self._clocks]
        suspects = (
            unclocked if len(unclocked) <= _FEW_SITES else self._suspects(doubt, unclocked) or unclocked
        )
        # A second run of one delay is clocked only once nothing else is left to try.
        chosen = suspects or [slot for slot in free if self._clocks[slot.site] < _MAX_CLOCKS_A_SITE]
        return (
            {**self._clocks, **{slot.site: self._clocks.get(slot.site, 0) + 1 for slot in chosen}}
            if chosen
            else None
        )

    @property
    def is_exact(self) -> bool:
        """Whether every timer that matters is clocked, so that the model holds just what real play does."""
        return not self._free_slots(self.arena.reached)

    def overlapping(self) -> list[Site]:
        piles = (slot for slot in self.arena.slots if self.graph.space.knows(slot.pending, MANY))
        return [slot.site for slot in piles]

    def _free_slots(self, region: Region) -> list[Slot]:
        slots = (slot for slot in self.arena.slots if not slot.is_clocked)
        return [slot for slot in slots if self.arena.within(region, self.graph.pending(slot))]

    def _suspects(self, doubt: Region, free: list[Slot]) -> list[Slot]:
        """Those pending in one state where a timer leads into the doubt, or out of it."""
        space = self.graph.space
        for frame in self.arena.frames:
            for step in (step for step in self.arena.steps(frame) if step.cause in free):
                inside, leads_in = (
                    doubt.get(frame, space.false),
                    step.preimage(doubt.get(step.target, space.false)),
                )
                crossing = self.arena.reached[frame] & step.preimage(space.true) & (inside ^ leads_in)
                racing = crossing & self.arena.any_pending(
                    slot for slot in self.arena.slots if slot is not step.cause
                )
                if racing != space.false:
                    value = space.pick(racing)
                    return [slot for slot in free if value(slot.pending)]
        return []

    def _explore(self) -> None:
        subject, timers = self.subject, Timers(self._clocks)
        subject.budget.begin("Starting the game in every way that it can start")
        self._trial = Trial(subject, timers)
        self.coverage = Coverage(subject.whole_game)
        self._openings = []
        with self._trial.world.trace.watch(self.coverage):
            for opening in self._trial.openings():
                if opening.error:
                    self.failure = Route(opening)
                    return
                self._openings.append(opening)
        self.graph = Graph(subject, timers, [opening.state for opening in self._openings], self.coverage)
        for until_failure in (not self._past_failures, False):
            self.graph.explore(until_failure=until_failure)
            self.arena = Arena(self.graph)
            if FAILED not in self.graph.reached or self._past_failures:
                return
            self.failure = self.route_to(self.arena.at([FAILED]))
            if self.failure:
                return
