"""Bounds from above where a slow player can reach a target, while some timers are still free.

Each bound imagines one way of being slow, and lets the free timers fall as suits the player.
"""

from waypoints.core.inputs import Input
from waypoints.prover.model.bdd import Bdd
from waypoints.prover.model.edges import Edge
from waypoints.prover.model.frames import GAVE_UP
from waypoints.prover.model.state_space import Region
from waypoints.prover.solving.attractor import Attractor
from waypoints.prover.solving.reachability import BackwardSearch
from waypoints.prover.solving.transition_system import TransitionSystem


def lost_by_waiting(system: TransitionSystem, optimistic: Region) -> Region:
    """The states from which waiting alone is sure to lead out of `optimistic`, however the timers fall."""
    groups = (group for frame in system.frames for group in system.groups(frame))
    avoidable = (group for group in groups if isinstance(group.cause, Input) or group.is_random)
    idle = system.barring(dict.fromkeys(avoidable, system.bdds.true))
    lost = system.minus(system.reached, optimistic | system.at([GAVE_UP]))
    return system.union([Attractor(idle, lost).safe])


def barred_to_the_slowest(system: TransitionSystem) -> dict[Edge, Bdd]:
    """For each input's edge, the states in which the slowest player does not take it.

    That player lets every timer run out before each input, wherever the timers are sure to run out.
    """
    bdds, busy = system.bdds, system.graph.any_pending_by_frame(system.slots)
    never_idle, before = system.while_pending(system.in_play(), system.slots), None
    while before != never_idle:
        system.budget.check()
        before = dict(never_idle)
        for frame, states in before.items():
            edges = (edge for edge in system.edges(frame) if edge.cause in system.slots)
            again = bdds.any(edge.preimage(never_idle.get(edge.target, bdds.false)) for edge in edges)
            never_idle[frame] = states & system.clocks.earlier(again)
    inputs = (edge for edge in system.edges_from(system.frames) if isinstance(edge.cause, Input))
    return {edge: busy(edge.source) & ~never_idle.get(edge.source, bdds.false) for edge in inputs}


def after_free_timers_run_out(system: TransitionSystem, safe: Region, bound: Region) -> Region:
    """Narrows a bound, for a player who first waits for the free timers that only inputs start.

    With no free timer pending the model is exact, so the attractor says whether any further delay can spoil
    the way out. Where a free timer is pending that other timers start, the `bound` is taken on trust.
    """
    edges = system.edges_from(system.frames)
    started = {key for edge in edges if edge.cause in system.slots for key in edge.marked.written}
    free = [slot for slot in system.slots if not slot.is_clocked]
    if all(slot.started in started for slot in free):
        return bound
    region = system.union([safe, system.while_pending(bound, [it for it in free if it.started in started])])
    bdds, waiting = system.bdds, system.graph.any_pending_by_frame(free)
    barred = {edge: bdds.true if isinstance(edge.cause, Input) else ~waiting(edge.source) for edge in edges}
    before = None
    while region != before:
        before = region
        region = system.union([Attractor(system, BackwardSearch(system, region, barred).region).safe])
    return system.common(region, bound)
