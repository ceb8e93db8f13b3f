"""Says which states can reach one target: possibly, certainly, and at any speed.

While some timers are free the model cannot tell exactly, so each question has an upper and a lower bound:
`possible` and `certain` for a player who keeps to the pace, and `perhaps_at_any_speed` and `at_any_speed` for
one who may be slow. The bounds agree once every timer that matters is clocked.
"""

from collections.abc import Iterator
from functools import cached_property

from waypoints.prover.model.state_space import Region
from waypoints.prover.model.timers import TimerSlot
from waypoints.prover.solving.attractor import Attractor
from waypoints.prover.solving.input_counting import InputCounting
from waypoints.prover.solving.reachability import BackwardSearch, Ranking, without_gambles
from waypoints.prover.solving.slow_players import (
    after_free_timers_run_out,
    barred_to_the_slowest,
    lost_by_waiting,
)
from waypoints.prover.solving.transition_system import TransitionSystem


class Objective:
    def __init__(self, system: TransitionSystem, target: Region, known: "Objective | None" = None) -> None:
        """`known` is this objective in a system that allows the player less, so its answers carry over."""
        self.system = system
        self._target = target
        self._known = known
        self._unfollowed = system.unfollowed()

    @property
    def optimistic(self) -> Region:
        """No state outside this region can reach the target, even with no pace to keep to."""
        return self._search.region

    @cached_property
    def possible(self) -> Region:
        """No state outside this region can reach the target at the pace."""
        if not self._needs_the_cooldown:
            return self.optimistic
        return self._paced_search.system.when_ready(self._paced_search.region)

    @cached_property
    def certain(self) -> Region:
        """Every state in this region can reach the target at the pace, with luck."""
        system, safe = self.system, self._by_counting_inputs
        if (system.graph.sliced.pace and not system.clocks.slots) or not system.minus(self.possible, safe):
            return safe
        paced = system.paced()
        return paced.when_ready(dict(Attractor(paced, safe, fast=True).safe))

    @cached_property
    def at_any_speed(self) -> Region:
        """Every state in this region can reach the target, however long the player takes over each input."""
        if self.system.slots or self.system.approximate_groups:
            return dict(self._slow.safe)
        return (BackwardSearch(self.system, self._target) if self._unfollowed else self._search).region

    @cached_property
    def perhaps_at_any_speed(self) -> Region:
        """From a state outside this region, a slow enough player cannot reach the target."""
        if self.system.is_exact or not self._hurried:
            return self.at_any_speed
        system, barred = self.system, barred_to_the_slowest(self.system)
        if not system.held:
            overdue = lost_by_waiting(system, self.optimistic)
            for edge in system.edges_from(overdue):
                barred[edge] = barred.get(edge, system.bdds.false) | overdue[edge.source]
        return BackwardSearch(system, self._seeds | self._unfollowed, barred).region

    @cached_property
    def perhaps_after_any_delay(self) -> Region:
        """Like `perhaps_at_any_speed`, but tighter and costlier."""
        system, bound = self.system, self.perhaps_at_any_speed
        if system.held or system.approximate_groups or not system.minus(bound, self.at_any_speed):
            return bound
        return after_free_timers_run_out(system, self.at_any_speed | self._unfollowed, bound)

    @cached_property
    def timers_to_beat(self) -> list[TimerSlot]:
        """The timers that a player may have to beat."""
        return self.deadlines or (self.system.slots if self._hurried else [])

    @cached_property
    def deadlines(self) -> list[TimerSlot]:
        """Those of the `timers_to_beat` that are seen to take a way out from the player."""
        return self._slow.timers_to_beat() if self._hurried and self.system.slots else []

    def undecided(self) -> Region:
        """The states whose timers should be clocked next, if the rankings lead to no real play."""
        system = self.system
        return system.outside(self.optimistic) or system.outside(self.at_any_speed) or system.in_play()

    def rankings(self) -> Iterator[Ranking]:
        """Yields rankings to steer a real play by. One that no luck can spoil comes first, if
        it is at hand.
        """
        search = BackwardSearch(self.system, self._target) if self._unfollowed else self._search
        sure = without_gambles(search, self._target)
        has_a_strategy = sure is search and not self.system.is_exact
        if is_at_hand := has_a_strategy and "_slow" in vars(self):
            yield self._slow.ranking
        yield from dict.fromkeys([sure, search])
        if has_a_strategy and not is_at_hand:
            yield self._slow.ranking

    def paced_rankings(self) -> Iterator[Ranking]:
        """Like `rankings`, for a play that keeps to the pace. Those that are costly to compute come last."""
        if not self._needs_the_cooldown:
            yield from self.rankings()
        if not self.system.clocks.slots:
            return
        search = BackwardSearch(self.system.paced(), self._target) if self._unfollowed else self._paced_search
        yield from dict.fromkeys([without_gambles(search, self._target), search])

    @cached_property
    def _needs_the_cooldown(self) -> bool:
        """Whether the pace needs a clock. It is costly, and of use only in a race with a clocked timer."""
        system = self.system
        can_race = system.graph.sliced.pace and system.clocks.slots
        return bool(can_race and system.minus(self.optimistic, self._by_counting_inputs))

    @cached_property
    def _search(self) -> BackwardSearch:
        """A step that the model could not follow counts as reaching the target, since it might."""
        return BackwardSearch(self.system, self._target | self._unfollowed)

    @cached_property
    def _paced_search(self) -> BackwardSearch:
        return BackwardSearch(self.system.paced(), self._target | self._unfollowed)

    @cached_property
    def _by_counting_inputs(self) -> Region:
        if self._hurried and (pace := self.system.graph.sliced.pace):
            return dict(InputCounting(self.system, self.at_any_speed, self.deadlines, pace).safe)
        return self.at_any_speed

    @cached_property
    def _hurried(self) -> Region:
        """The states that may reach the target, but are not shown to at any speed."""
        return self.system.minus(self.optimistic, self.at_any_speed)

    @cached_property
    def _seeds(self) -> Region:
        known = self.system.adopt(self._known.at_any_speed) if self._known else {}
        return self.system.union([self._target, known])

    @cached_property
    def _slow(self) -> Attractor:
        return Attractor(self.system, self._seeds)
