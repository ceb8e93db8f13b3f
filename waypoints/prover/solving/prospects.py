"""Which states can get to a target: perhaps, for certain, and at any speed.

While some timers are free the model cannot tell exactly, so each question has a generous answer and a strict
one. They agree once every timer that matters is clocked.
"""

from collections.abc import Iterator
from functools import cached_property

from waypoints.prover.model.graph import Region
from waypoints.prover.model.timers import TimerSlot
from waypoints.prover.solving.arena import Arena
from waypoints.prover.solving.input_counting import InputCounting
from waypoints.prover.solving.reaching import Ranking, Reaching, without_gambles
from waypoints.prover.solving.strategies import Safety, barred_to_the_slowest, lost_by_waiting


class Prospects:
    def __init__(self, arena: Arena, target: Region, known: "Prospects | None" = None) -> None:
        """`known` are the prospects in an arena that gives the player less, which hold here too."""
        self.arena = arena
        self._target = target
        self._known = known
        self._unfollowed = arena.unfollowed()

    @cached_property
    def hope(self) -> Reaching:
        """For a player of any speed. What the model could not follow counts as the target."""
        return Reaching(self.arena, self._target | self._unfollowed)

    @cached_property
    def possible(self) -> Region:
        """No state outside it can get there at the pace."""
        if not self._needs_the_cooldown:
            return self.hope.region
        return self._paced_hope.arena.when_ready(self._paced_hope.region)

    @cached_property
    def certain(self) -> Region:
        """Every state in it can get there at the pace, with luck."""
        arena, safe = self.arena, self._by_counting_inputs
        if (arena.graph.subject.pace and not arena.clocks.slots) or not arena.minus(self.possible, safe):
            return safe
        paced = arena.paced()
        return paced.when_ready(dict(Safety(paced, safe, fast=True).safe))

    @cached_property
    def at_any_speed(self) -> Region:
        """Every state in it can get there, however long the player takes over each input."""
        if self.arena.slots:
            return dict(self._slow.safe)
        return (Reaching(self.arena, self._target) if self._unfollowed else self.hope).region

    @cached_property
    def perhaps_at_any_speed(self) -> Region:
        """No state outside it can get there at any speed."""
        if self.arena.is_exact or not self._hurried:
            return self.at_any_speed
        arena, barred = self.arena, barred_to_the_slowest(self.arena)
        if not arena.held:
            overdue = lost_by_waiting(arena, self.hope.region)
            for edge in arena.edges_from(overdue):
                barred[edge] = barred.get(edge, arena.space.false) | overdue[edge.source]
        return Reaching(arena, self._seeds | self._unfollowed, barred).region

    @cached_property
    def hurries(self) -> list[TimerSlot]:
        """The timers that a player may have to beat."""
        return self.deadlines or (self.arena.slots if self._hurried else [])

    @cached_property
    def deadlines(self) -> list[TimerSlot]:
        """Those of the `hurries` that are seen to take a way on from the player."""
        return self._slow.hurries() if self._hurried and self.arena.slots else []

    def doubt(self) -> Region:
        """The states whose timers to look into, if no real play is found by its rankings."""
        arena = self.arena
        return arena.outside(self.hope.region) or arena.outside(self.at_any_speed) or arena.in_play()

    def rankings(self) -> Iterator[Ranking]:
        """What to steer a real play by. The first is one that neither luck nor timers can spoil, if any."""
        hope = Reaching(self.arena, self._target) if self._unfollowed else self.hope
        sure = without_gambles(self.arena, self._target, hope)
        if sure is hope and not self.arena.is_exact:
            yield self._slow.ranking
        yield from dict.fromkeys([sure, hope])

    def paced_rankings(self) -> Iterator[Ranking]:
        """As `rankings`, for a play that keeps to the pace. The costly one comes last."""
        if not self._needs_the_cooldown:
            yield from self.rankings()
        if self.arena.clocks.slots:
            hope = Reaching(self.arena.paced(), self._target) if self._unfollowed else self._paced_hope
            yield from dict.fromkeys([without_gambles(hope.arena, self._target, hope), hope])

    @cached_property
    def _needs_the_cooldown(self) -> bool:
        """Timing the player's inputs is costly, and tells nothing unless they have clocks to race."""
        arena = self.arena
        can_race = arena.graph.subject.pace and arena.clocks.slots
        return bool(can_race and arena.minus(self.hope.region, self._by_counting_inputs))

    @cached_property
    def _paced_hope(self) -> Reaching:
        return Reaching(self.arena.paced(), self._target | self._unfollowed)

    @cached_property
    def _by_counting_inputs(self) -> Region:
        if self._hurried and (pace := self.arena.graph.subject.pace):
            return dict(InputCounting(self.arena, self.at_any_speed, self.deadlines, pace).safe)
        return self.at_any_speed

    @cached_property
    def _hurried(self) -> Region:
        return self.arena.minus(self.hope.region, self.at_any_speed)

    @cached_property
    def _seeds(self) -> Region:
        known = self.arena.adopt(self._known.at_any_speed) if self._known else {}
        return self.arena.union([self._target, known])

    @cached_property
    def _slow(self) -> Safety:
        return Safety(self.arena, self._seeds)
