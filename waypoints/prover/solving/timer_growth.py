"""Finds delayed events that may multiply by themselves, until the engine's limit on them is an error.

The model counts a delay's runs only as far as "many", so it would never see that happen.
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
from waypoints.prover.solving.arena import Arena


def growing_timers(arena: Arena) -> tuple[list[TimerSite], Region]:
    """The delays that send themselves again, and where timers alone can add to their runs for ever."""
    graph = arena.graph
    firings = {group: group.site for group in graph.groups(arena.frames) if group.site}
    lasting = _lasting(firings)
    if not (adding := list(_adding(graph, firings, lasting))):
        return [], {}
    arena = Arena(graph, every_timer=True)
    region, before = arena.in_play(), None
    while region != before:
        before = region
        usable = ((edge, marks) for edge, marks in adding if edge.target in before)
        again = ((edge.source, edge.before_marked(before[edge.target] & marks)) for edge, marks in usable)
        region = _by_timers_into(arena, _joined(arena, again))
    return lasting if region else [], region


def _lasting(firings: dict[EdgeGroup, TimerSite]) -> list[TimerSite]:
    starts = defaultdict[TimerSite, set[TimerSite]](set)
    for group, fired in firings.items():
        if not fired.name:
            starts[fired].update(site for delays in group.delays for site, _ in delays)
    return [site for site in list(starts) if site in closure(starts[site], lambda other: starts[other])]


def _adding(
    graph: Graph, firings: dict[EdgeGroup, TimerSite], lasting: list[TimerSite]
) -> Iterator[tuple[Edge, Bdd]]:
    """The steps that can start more such runs than they use up, with the marks that they then leave."""
    for group, fired in firings.items():
        for delays in group.delays:
            if sum(runs for site, runs in delays if site in lasting) > (fired in lasting):
                marks = graph.space.all(graph.just_started(site) for site, _ in delays)
                yield from ((edge, marks) for edge in group)


def _by_timers_into(arena: Arena, region: Region) -> Region:
    edges = [edge for edge in arena.edges_from(arena.frames) if not isinstance(edge.cause, Input)]
    before = None
    while region != before:
        before = region
        inward = (edge for edge in edges if edge.target in before)
        earlier = [(edge.source, edge.preimage(before[edge.target])) for edge in inward]
        region = _joined(arena, [*before.items(), *earlier])
    return region


def _joined(arena: Arena, parts: Iterable[tuple[Frame, Bdd]]) -> Region:
    return arena.union({frame: states & arena.reached[frame]} for frame, states in parts)
