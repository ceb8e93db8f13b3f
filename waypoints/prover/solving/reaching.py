"""Which states can reach a target, with luck and with timers falling well, and by what step."""

from collections.abc import Mapping

from waypoints.prover.model.bdd import Bdd
from waypoints.prover.model.edges import Edge
from waypoints.prover.model.graph import Region
from waypoints.prover.model.worklist import Worklist
from waypoints.prover.solving.arena import Arena
from waypoints.prover.solving.ranking import Ranking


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
                    if self.region.get(edge.source, arena.space.false) == (
                        allowed := arena.reached[edge.source]
                    ):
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
