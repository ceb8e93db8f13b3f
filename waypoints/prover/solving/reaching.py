"""Which states can reach a target, with luck and with timers falling well, and by what step."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from waypoints.prover.model.bdd import Bdd, Valuation
from waypoints.prover.model.edges import Edge
from waypoints.prover.model.frames import Frame
from waypoints.prover.model.graph import Region
from waypoints.prover.model.worklist import Worklist
from waypoints.prover.solving.arena import Arena


class Lead(NamedTuple):
    """A state's `edge` can take it to one of lower `rank`. The target has rank 0."""

    rank: int
    edge: Edge | None
    """None if it is whichever input leads to a lower rank."""
    states: Bdd
    """All in this frame that have this rank or a lower one."""
    nearer: Bdd
    """All in this frame that have a lower one."""


class Ranking:
    def __init__(self, arena: Arena, target: Region) -> None:
        self.arena = arena
        self.region = dict(target)
        self._last_rank = 0
        self._leads = defaultdict[Frame, list[Lead]](list)
        for frame, states in target.items():
            self._leads[frame].append(Lead(0, None, states, arena.space.false))

    def grow(self, frame: Frame, states: Bdd, edge: Edge | None) -> bool:
        """Gives the next rank to those of the states that have none. Returns whether there were any."""
        known = self.region.get(frame, self.arena.space.false)
        if (grown := known | states) == known:
            return False
        self._last_rank += 1
        self.region[frame] = grown
        self._leads[frame].append(Lead(self._last_rank, edge, grown, known))
        return True

    def lead(self, frame: Frame, point: Valuation) -> Lead | None:
        leads = self._leads.get(frame, [])
        index = bisect_left(leads, True, key=lambda lead: lead.states.eval(point))
        return leads[index] if index < len(leads) else None

    def edge_from(self, frame: Frame, point: Valuation, lead: Lead) -> Edge | None:
        if lead.edge or not lead.rank:
            return lead.edge
        for edge in filter(self.arena.is_chosen, self.arena.edges(frame)):
            leads = self._leads.get(edge.target, [])
            nearer = bisect_left(leads, lead.rank, key=lambda found: found.rank)
            if nearer and edge.preimage(leads[nearer - 1].states).eval(point):
                return edge
        return None


class Reaching(Ranking):
    def __init__(self, arena: Arena, target: Region, barred: Mapping[Edge, Bdd] | None = None) -> None:
        """A step is not taken from the states that it is `barred` in."""
        super().__init__(arena, target)
        worklist = Worklist(arena.budget, target)
        for frame, level in worklist:
            before = None
            while before != self.region[frame]:
                before = self.region[frame]
                for edge in arena.into[frame, level]:
                    allowed = arena.reached[edge.source]
                    if self.region.get(edge.source, arena.space.false) == allowed:
                        continue
                    allowed = allowed & ~barred[edge] if barred and edge in barred else allowed
                    if self.grow(edge.source, edge.preimage(self.region[frame]) & allowed, edge):
                        worklist.extend([edge.source])


def without_gambles(arena: Arena, target: Region, hope: Reaching) -> Reaching:
    """`hope`, less the steps in which bad luck could throw it away."""
    space, barred = arena.space, dict[Edge, Bdd]()
    while True:
        before = dict(barred)
        groups = (entry for frame in hope.region for entry in arena.groups(frame).items())
        for group, edges in (entry for entry in groups if entry[0].is_random):
            losing = (
                edge.preimage(arena.reached[edge.target] & ~hope.region.get(edge.target, space.false))
                for edge in edges
            )
            if (risk := space.any(losing) & hope.region[group.source]) != space.false:
                barred.update({edge: barred.get(edge, space.false) | risk for edge in edges})
        if barred == before:
            return hope
        hope = Reaching(arena, target, barred)


def reachable(arena: Arena, starts: Region, avoiding: Region) -> Region:
    """Forwards, without passing through a state that is to be avoided."""
    false = arena.space.false
    region = {frame: states & ~avoiding.get(frame, false) for frame, states in starts.items()}
    worklist = Worklist(arena.budget, region)
    for frame, level in worklist:
        for edge in arena.out_of[frame, level]:
            target, known = edge.target, region.get(edge.target, false)
            if (grown := known | edge.image(region[frame]) & ~avoiding.get(target, false)) != known:
                region[target] = grown
                worklist.extend([target])
    return region
