"""Ranks states by how near they are to a target, so that a real play can be steered there."""

from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from waypoints.prover.model.bdd import Bdd, Valuation
from waypoints.prover.model.edges import Edge
from waypoints.prover.model.frames import Frame
from waypoints.prover.model.graph import Region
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
