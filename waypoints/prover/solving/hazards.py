"""What loses a game, judged while any timer may fire at any moment, or never.

A state is *hopeful* if some order of inputs and timers wins from it. That does not depend on any duration, so
it is worked out once, in the model with no clocks.
"""

from collections import defaultdict
from typing import NamedTuple

from waypoints.prover.model.branches import WrittenBranch
from waypoints.prover.model.graph import Region
from waypoints.prover.model.timers import TimerSite, TimerSlot
from waypoints.prover.solving.acts import Act, by_act, timers_started
from waypoints.prover.solving.arena import Arena
from waypoints.prover.solving.loss_patterns import LossPatterns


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
    for group in (group for frame in hopeful for group in arena.graph.groups(frame)):
        risky = hopeful[group.source] & arena.before(group, hopeless)
        if isinstance(group.cause, TimerSlot):
            timers.update([group.cause.site] * (risky != false))
            for started, states in timers_started(arena, group).items():
                starters[started].update([group.cause.site] * (states & hopeful[group.source] != false))
        safe, taken = hopeful[group.source] & ~risky, arena.graph.branches_taken(group)
        branches.update(branch for branch, states in taken if states & safe != false)
        acts.update(act for act, _ in by_act(group, taken, safe, false) if act.answer)
    while earlier := {site for later in timers for site in starters[later]} - timers:
        timers |= earlier
    return Hazards(
        frozenset(timers), frozenset(branches), frozenset(acts), LossPatterns(arena, hopeful, timers, acts)
    )
