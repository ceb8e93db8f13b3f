"""What loses a game, judged while any timer may fire at any moment, or never.

A state is *hopeful* if some order of inputs and timers wins from it. That does not depend on any duration, so
it is worked out once, in the model with no clocks.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from waypoints.prover.model.bdd import Bdd
from waypoints.prover.model.branches import WrittenBranch
from waypoints.prover.model.edges import EdgeGroup
from waypoints.prover.model.frames import Frame, here_in
from waypoints.prover.model.graph import Region
from waypoints.prover.model.timers import TimerSite
from waypoints.prover.model.worklist import closure
from waypoints.prover.solving.acts import Act, act_of, by_act
from waypoints.prover.solving.arena import Arena


class LossPattern(NamedTuple):
    origin: Act
    """What set the step off, whichever branch answered it."""
    is_delayed: bool
    """Whether the step is a timer that the origin started, and not the origin itself."""
    ending: Frame


class LossPatterns:
    def __init__(
        self, arena: Arena, hopeful: Region, losing_timers: Collection[TimerSite], harmless: Collection[Act]
    ) -> None:
        self._losses = [frame for frame in arena.reached if not here_in(frame) and frame not in hopeful]
        self._harmless = {act._replace(answer=None) for act in harmless}
        self._starters = defaultdict[TimerSite, dict[Act, None]](dict)
        self._cutscenes = defaultdict[TimerSite, set[Frame]](set)
        """The losses that each timer leads to. One that can lose a game by itself is not a cutscene's."""
        for group in arena.graph.groups(arena.frames):
            reached = arena.reached[group.source]
            for site, states in arena.graph.timers_started(group).items():
                if states & reached != arena.space.false:
                    self._starters[site][act_of(group)] = None
            if group.site and group.site not in losing_timers:
                for loss in self._losses:
                    if arena.before(group, {loss: arena.space.true}) & reached != arena.space.false:
                        self._cutscenes[group.site].add(loss)
        todo = list(self._cutscenes)
        for later in todo:
            for earlier in self._timers_that_start(later):
                if earlier not in losing_timers and self._cutscenes[later] - self._cutscenes[earlier]:
                    self._cutscenes[earlier] |= self._cutscenes[later]
                    todo.append(earlier)

    def with_timers_before(self, sites: list[TimerSite]) -> list[TimerSite]:
        """Those timers, the timers that start them, and so on."""
        return closure(sites, self._timers_that_start)

    def _timers_that_start(self, site: TimerSite) -> list[TimerSite]:
        return [act.cause for act in self._starters[site] if isinstance(act.cause, TimerSite)]

    def of(self, arena: Arena, group: EdgeGroup) -> Iterator[tuple[LossPattern, Bdd]]:
        """Each with the states from which the way may lead to that ending, at once or after a cutscene."""
        origins = [(act_of(group), False)]
        if group.site:
            origins += [(starter, True) for starter in self._starters[group.site]]
        elif act_of(group) in self._harmless:
            return  # An input that also does good may well lead a lost game to an ending of its own.
        started = arena.graph.timers_started(group) if self._cutscenes else {}
        for loss in self._losses:
            later = (states for site, states in started.items() if loss in self._cutscenes.get(site, ()))
            states = arena.before(group, {loss: arena.space.true}) | arena.space.any(later)
            if (states := states & arena.graph.reached[group.source]) != arena.space.false:
                yield from ((LossPattern(*origin, loss), states) for origin in origins)


class Hazards(NamedTuple):
    losing_timers: frozenset[TimerSite] = frozenset()
    """Those that can take away all hope, and those that start them, as a countdown starts its cutscene."""
    harmless_branches: frozenset[WrittenBranch] = frozenset()
    """Those that are taken, somewhere, by a step that is sure to keep hope."""
    harmless_acts: frozenset[Act] = frozenset()
    loss_patterns: LossPatterns | None = None


def find_hazards(arena: Arena, hopeful: Region) -> Hazards:
    false, hopeless = arena.space.false, arena.minus(arena.reached, hopeful)
    timers, branches, acts = set[TimerSite](), set[WrittenBranch](), set[Act]()
    starters = defaultdict[TimerSite, set[TimerSite]](set)
    for group in arena.graph.groups(hopeful):
        risky = hopeful[group.source] & arena.before(group, hopeless)
        if group.site:
            timers.update([group.site] * (risky != false))
            for started, states in arena.graph.timers_started(group).items():
                starters[started].update([group.site] * (states & hopeful[group.source] != false))
        safe, taken = hopeful[group.source] & ~risky, arena.graph.branches_taken(group)
        branches.update(branch for branch, states in taken if states & safe != false)
        acts.update(act for act, _ in by_act(group, taken, safe) if act.answer)
    losing = frozenset(closure(timers, lambda site: starters[site]))
    return Hazards(losing, frozenset(branches), frozenset(acts), LossPatterns(arena, hopeful, losing, acts))
