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
from waypoints.prover.model.timers import TimerSite, TimerSlot
from waypoints.prover.solving.arena import Arena


def growing_timers(arena: Arena) -> tuple[list[TimerSite], Region]:
    """The delays that send themselves again, and where timers alone can add to their runs for ever."""
    graph = arena.graph
    groups = (group for frame in arena.frames for group in graph.groups(frame))
    firings = {group: group.cause.site for group in groups if isinstance(group.cause, TimerSlot)}
    lasting = _lasting(firings)
    if not (adding := list(_adding(graph, firings, lasting))):
        return [], {}
    arena = Arena(graph, every_timer=True)
    region, before = arena.at(arena.frames), None
    while region != before:
        before = region
        again = (
            (s.source, s.before_marked(before[s.target] & marks)) for s, marks in adding if s.target in before
        )
        region = _by_timers_into(arena, _joined(arena, again))
    return lasting if region else [], region


def _lasting(firings: dict[EdgeGroup, TimerSite]) -> list[TimerSite]:
    starts = defaultdict[TimerSite, set[TimerSite]](set)
    for group, fired in firings.items():
        if not fired.name:
            starts[fired].update(site for delays in group.delays for site, _ in delays)
    lasting = []
    for first in list(starts):
        seen = list(starts[first])
        for site in seen:
            seen += starts[site].difference(seen)
        lasting += [first] if first in seen else []
    return lasting


def _adding(
    graph: Graph, firings: dict[EdgeGroup, TimerSite], lasting: list[TimerSite]
) -> Iterator[tuple[Edge, Bdd]]:
    """The steps that can start more such runs than they use up, with the marks that they then leave."""
    space = graph.space
    for group, fired in firings.items():
        for delays in group.delays:
            if sum(runs for site, runs in delays if site in lasting) > (fired in lasting):
                slots = (graph.timers.slots_of(site) for site, _ in delays)
                marks = space.all(
                    space.any(space.equals(slot.started, True) for slot in own) for own in slots
                )
                yield from ((edge, marks) for edge in group)


def _by_timers_into(arena: Arena, region: Region) -> Region:
    edges = [edge for f in arena.frames for edge in arena.edges(f) if not isinstance(edge.cause, Input)]
    before = None
    while region != before:
        before = region
        earlier = [
            (edge.source, edge.preimage(before[edge.target])) for edge in edges if edge.target in before
        ]
        region = _joined(arena, [*before.items(), *earlier])
    return region


def _joined(arena: Arena, parts: Iterable[tuple[Frame, Bdd]]) -> Region:
    return arena.union({frame: states & arena.reached[frame]} for frame, states in parts)
