"""Finds delayed events that may multiply by themselves, until they pass the engine's limit on timers.

The model counts a delay's runs only as far as "many", so the search alone would never see that error.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from waypoints.core.inputs import Input
from waypoints.prover.model.bdd import Bdd
from waypoints.prover.model.edges import Edge, EdgeGroup
from waypoints.prover.model.frames import Frame
from waypoints.prover.model.graph import Graph
from waypoints.prover.model.state_space import Region
from waypoints.prover.model.timers import TimerSite
from waypoints.prover.model.worklist import closure
from waypoints.prover.solving.transition_system import TransitionSystem

Starts = defaultdict[TimerSite, set[TimerSite]]
"""The delayed events that each timer can start when it fires."""


def growing_timers(system: TransitionSystem) -> tuple[list[TimerSite], Region]:
    """Returns the delays that restart themselves, and the states where they can multiply with no input."""
    graph, starts = system.graph, Starts(set)
    firings = {group: group.site for group in graph.groups(system.frames) if group.site}
    for group, fired in firings.items():
        starts[fired].update(site for delays in group.delays for site, _ in delays)
    restarting = [site for site in list(starts) if site in closure(starts[site], starts.__getitem__)]
    if not (multiplying := list(_multiplying_edges(graph, firings, restarting))):
        return [], {}
    system = TransitionSystem(graph, every_timer=True, may_guess=True)
    unprompted = [edge for edge in system.edges_from(system.frames) if not isinstance(edge.cause, Input)]
    if not _can_restart_at_any_rate(system, unprompted, restarting, starts):
        return [], {}
    region = _repeats_for_ever(system, multiplying, unprompted)
    return restarting if region else [], region


def _can_restart_at_any_rate(
    system: TransitionSystem, unprompted: list[Edge], restarting: list[TimerSite], starts: Starts
) -> bool:
    """Runs pile up only if they can go on restarting with no help from a timer that fires at a limited rate.

    A named timer is one of those, since it has one run at a time. So is a delay that only such timers start.
    """
    instant = [site for site in starts if site.name and not site.delay]
    unlimited = {None, *closure([*restarting, *instant], starts.__getitem__)}
    edges = [edge for edge in unprompted if (edge.group and edge.group.site) in unlimited]
    marks = system.bdds.any(map(system.graph.just_started, restarting))
    return bool(_repeats_for_ever(system, [(edge, marks) for edge in edges if edge.group], edges))


def _repeats_for_ever(system: TransitionSystem, steps: list[tuple[Edge, Bdd]], between: list[Edge]) -> Region:
    """The states from which one of the `steps` can leave its marks again and again, joined by `between`."""
    region, before, started = system.in_play(), None, frozenset(slot.started for slot in system.graph.timers)
    while region != before:
        before = region
        usable = ((edge, marks) for edge, marks in steps if edge.target in before)
        again = (
            (edge.source, edge.before_marked(before[edge.target] & marks, started)) for edge, marks in usable
        )
        region = _leading_into(system, _joined(system, again), between)
    return region


def _multiplying_edges(
    graph: Graph, firings: dict[EdgeGroup, TimerSite], restarting: list[TimerSite]
) -> Iterator[tuple[Edge, Bdd]]:
    """Yields the edges that can start more such runs than they use up, with the marks that they leave."""
    for group, fired in firings.items():
        for delays in group.delays:
            if sum(runs for site, runs in delays if site in restarting) > (fired in restarting):
                marks = graph.bdds.all(graph.just_started(site) for site, _ in delays)
                yield from ((edge, marks) for edge in group)


def _leading_into(system: TransitionSystem, region: Region, edges: list[Edge]) -> Region:
    """The states from which these edges alone can lead into the region."""
    before = None
    while region != before:
        before = region
        inward = (edge for edge in edges if edge.target in before)
        earlier = [(edge.source, edge.preimage(before[edge.target])) for edge in inward]
        region = _joined(system, [*before.items(), *earlier])
    return region


def _joined(system: TransitionSystem, parts: Iterable[tuple[Frame, Bdd]]) -> Region:
    return system.union({frame: states & system.reached[frame]} for frame, states in parts)
