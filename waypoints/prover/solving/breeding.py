"""Finds delayed events that may multiply by themselves, until the engine's limit on them is an error.

The model counts a delay's runs only as far as "many", so it would never see that happen.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from waypoints.engine.inputs import Input
from waypoints.prover.model.frames import Frame
from waypoints.prover.model.graph import Graph, Region
from waypoints.prover.model.space import Bdd
from waypoints.prover.model.steps import Step, Way
from waypoints.prover.model.timers import Site, Slot
from waypoints.prover.solving.arena import Arena


def breeding(arena: Arena) -> tuple[list[Site], Region]:
    """The delays that send themselves again, and where timers alone can add to their runs for ever."""
    graph = arena.graph
    ways = (way for frame in arena.frames for way in graph.ways(frame))
    firings = {way: way.cause.site for way in ways if isinstance(way.cause, Slot)}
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


def _lasting(firings: dict[Way, Site]) -> list[Site]:
    starts = defaultdict[Site, set[Site]](set)
    for way, fired in firings.items():
        if not fired.name:
            starts[fired].update(site for delays in way.delays for site, _ in delays)
    lasting = []
    for first in list(starts):
        seen = list(starts[first])
        for site in seen:
            seen += starts[site].difference(seen)
        lasting += [first] if first in seen else []
    return lasting


def _adding(graph: Graph, firings: dict[Way, Site], lasting: list[Site]) -> Iterator[tuple[Step, Bdd]]:
    """The steps that can start more such runs than they use up, with the marks that they then leave."""
    space = graph.space
    for way, fired in firings.items():
        for delays in way.delays:
            if sum(runs for site, runs in delays if site in lasting) > (fired in lasting):
                slots = (graph.timers.slots_of(site) for site, _ in delays)
                marks = space.all(
                    space.any(space.equals(slot.started, True) for slot in own) for own in slots
                )
                yield from ((step, marks) for step in way)


def _by_timers_into(arena: Arena, region: Region) -> Region:
    steps = [step for f in arena.frames for step in arena.steps(f) if not isinstance(step.cause, Input)]
    before = None
    while region != before:
        before = region
        earlier = [
            (step.source, step.preimage(before[step.target])) for step in steps if step.target in before
        ]
        region = _joined(arena, [*before.items(), *earlier])
    return region


def _joined(arena: Arena, parts: Iterable[tuple[Frame, Bdd]]) -> Region:
    return arena.union({frame: states & arena.reached[frame]} for frame, states in parts)
