"""What loses a game, judged while any timer may fire at any moment, or never.

A state is *hopeful* if some order of inputs and timers wins from it. That does not depend on any duration, so
it is worked out once, in the model with no clocks.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from waypoints.engine.inputs import Input
from waypoints.prover.model.branches import WrittenBranch
from waypoints.prover.model.frames import here_in
from waypoints.prover.model.graph import Region
from waypoints.prover.model.space import Bdd
from waypoints.prover.model.steps import Way
from waypoints.prover.model.timers import Site, Slot
from waypoints.prover.solving.arena import Arena

Taken = list[tuple[WrittenBranch, Bdd]]


class Act(NamedTuple):
    """An input or a timer, with the first branch that answers it. It is the same act wherever it happens."""

    cause: Input | Site
    source: str
    """For a move, the waypoint that it leaves."""
    answer: WrittenBranch | None


class Hazards(NamedTuple):
    losing_timers: frozenset[Site] = frozenset()
    """Those that can take away all hope, and those that start them, as a countdown starts its cutscene."""
    harmless_branches: frozenset[WrittenBranch] = frozenset()
    """Those that are taken, somewhere, by a step that is sure to keep hope."""
    harmless_acts: frozenset[Act] = frozenset()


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
    return Hazards(frozenset(timers), frozenset(branches), frozenset(acts))


def timers_started(arena: Arena, way: Way) -> dict[Site, Bdd]:
    """Each with the states in which the way starts it. To restart a timer that was running is not that."""
    space, timers = arena.space, arena.graph.timers
    written = {key for step in way for key in step.marked.written}
    started = {}
    for site in dict.fromkeys(slot.site for slot in timers if slot.started in written):
        slots = timers.slots_of(site)
        marks = space.any(space.equals(slot.started, True) for slot in slots)
        running = arena.any_pending(slot for slot in slots if slot is not way.cause)
        started[site] = space.any(step.before_marked(marks) for step in way) & ~running
    return started


def by_act(way: Way, taken: Taken, states: Bdd, false: Bdd) -> Iterator[tuple[Act, Bdd]]:
    """Divides states by which act the way is in each."""
    cause = way.cause.site if isinstance(way.cause, Slot) else way.cause
    source = here_in(way.source) if isinstance(cause, Input) and cause.verb == "go" else ""
    for answer, part in by_first_branch(taken, states, false):
        yield Act(cause, source, answer), part


def by_first_branch(
    taken: Taken, states: Bdd, false: Bdd, passing_over: Collection[WrittenBranch] = ()
) -> Iterator[tuple[WrittenBranch | None, Bdd]]:
    """Divides states by the first branch that is taken from each, which is None if there is none."""
    for branch, sources in taken:
        if branch not in passing_over and (part := states & sources) != false:
            states &= ~sources
            yield branch, part
    if states != false:
        yield None, states
