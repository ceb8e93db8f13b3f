"""Finds delayed events that may multiply by themselves, until they pass the engine's limit on timers.

The model counts a delay's runs only as far as "many", so the search alone would never see that error.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from waypoints.core.inputs import Input
from waypoints.prover.model.bdd import Bdd
from waypoints.prover.model.edges import Edge, EdgeGroup
from waypoints.prover.model.frames import Frame
from waypoints.prover.model.graph import Graph, Region
from waypoints.prover.model.timers import TimerSite
from waypoints.prover.model.worklist import closure
from waypoints.prover.solving.transition_system import TransitionSystem


def growing_timers(system: TransitionSystem) -> tuple[list[TimerSite], Region]:
    """Returns the delays that restart themselves, and the states where they can multiply with no input."""
    graph = system.graph
    firings = {group: group.site for group in graph.groups(system.frames) if group.site}
    restarting = _self_restarting(firings)
    if not (multiplying := list(_multiplying_edges(graph, firings, restarting))):
        return [], {}
    system = TransitionSystem(graph, every_timer=True, may_guess=True)
    region, before, started = system.in_play(), None, frozenset(slot.started for slot in graph.timers)
    while region != before:
        before = region
        usable = ((edge, marks) for edge, marks in multiplying if edge.target in before)
        again = (
            (edge.source, edge.before_marked(before[edge.target] & marks, started)) for edge, marks in usable
        )
        region = _by_timers_into(system, _joined(system, again))
    return restarting if region else [], region


def _self_restarting(firings: dict[EdgeGroup, TimerSite]) -> list[TimerSite]:
    """The delayed events that can start themselves again, directly or through other delays."""
    starts = defaultdict[TimerSite, set[TimerSite]](set)
    for group, fired in firings.items():
        if not fired.name:
            starts[fired].update(site for delays in group.delays for site, _ in delays)
    return [site for site in list(starts) if site in closure(starts[site], lambda other: starts[other])]


def _multiplying_edges(
    graph: Graph, firings: dict[EdgeGroup, TimerSite], restarting: list[TimerSite]
) -> Iterator[tuple[Edge, Bdd]]:
    """Yields the edges that can start more such runs than they use up, with the marks that they leave."""
    for group, fired in firings.items():
        for delays in group.delays:
            if sum(runs for site, runs in delays if site in restarting) > (fired in restarting):
                marks = graph.bdds.all(graph.just_started(site) for site, _ in delays)
                yield from ((edge, marks) for edge in group)


def _by_timers_into(system: TransitionSystem, region: Region) -> Region:
    """The states from which timers and waiting alone can lead into the region."""
    edges = [edge for edge in system.edges_from(system.frames) if not isinstance(edge.cause, Input)]
    before = None
    while region != before:
        before = region
        inward = (edge for edge in edges if edge.target in before)
        earlier = [(edge.source, edge.preimage(before[edge.target])) for edge in inward]
        region = _joined(system, [*before.items(), *earlier])
    return region


def _joined(system: TransitionSystem, parts: Iterable[tuple[Frame, Bdd]]) -> Region:
    return system.union({frame: states & system.reached[frame]} for frame, states in parts)
