"""What loses a game, judged while any timer may fire at any moment, or never.

A state is *hopeful* if some order of inputs and timers wins from it. That does not depend on any duration, so
it is worked out once, in the model with no clocks.
"""

from collections import defaultdict
from typing import NamedTuple

from waypoints.prover.model.branches import WrittenBranch
from waypoints.prover.model.graph import Region
from waypoints.prover.model.timers import Site, Slot
from waypoints.prover.solving.acts import Act, by_act, timers_started
from waypoints.prover.solving.arena import Arena
from waypoints.prover.solving.fates import Fates


class Hazards(NamedTuple):
    losing_timers: frozenset[Site] = frozenset()
    """Those that can take away all hope, and those that start them, as a countdown starts its cutscene."""
    harmless_branches: frozenset[WrittenBranch] = frozenset()
    """Those that are taken, somewhere, by a step that is sure to keep hope."""
    harmless_acts: frozenset[Act] = frozenset()
    fates: Fates | None = None


def find_hazards(arena: Arena, hopeful: Region) -> Hazards:
    false, hopeless = arena.space.false, arena.minus(arena.reached, hopeful)
    timers, branches, acts = set[Site](), set[WrittenBranch](), set[Act]()
    starters = defaultdict[Site, set[Site]](set)
    for way in (way for frame in hopeful for way in arena.graph.ways(frame)):
        risky = hopeful[way.source] & arena.before(way, hopeless)
        if isinstance(way.cause, Slot):
            timers.update([way.cause.site] * (risky != false))
            for started, states in timers_started(arena, way).items():
                starters[started].update([way.cause.site] * (states & hopeful[way.source] != false))
        safe, taken = hopeful[way.source] & ~risky, arena.graph.branches_taken(way)
        branches.update(branch for branch, states in taken if states & safe != false)
        acts.update(act for act, _ in by_act(way, taken, safe, false) if act.answer)
    while earlier := {site for later in timers for site in starters[later]} - timers:
        timers |= earlier
    return Hazards(
        frozenset(timers), frozenset(branches), frozenset(acts), Fates(arena, hopeful, timers, acts)
    )
