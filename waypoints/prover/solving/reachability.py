"""Finds the states that can reach a target if the dice and the free timers fall as suits the player.

The backward search also *ranks* the states in the order that it finds them. From each state, some step leads
to a lower rank, so a real play can be steered to the target.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from waypoints.prover.model.bdd import Bdd, Valuation
from waypoints.prover.model.edges import Edge
from waypoints.prover.model.frames import Frame
from waypoints.prover.model.state_space import Region
from waypoints.prover.model.worklist import Worklist
from waypoints.prover.solving.transition_system import TransitionSystem


class Layer(NamedTuple):
    """A frame's states of one `rank`. Their `edge` leads to a lower rank, and the target has rank 0."""

    rank: int
    edge: Edge | None
    """It is None if the step is whichever input leads to a lower rank."""
    states: Bdd
    """All the frame's states that have this rank or a lower one."""
    nearer: Bdd
    """All the frame's states that have a lower rank."""


class Ranking:
    """A region that grows outwards from a target, and remembers the order in which its states were added."""

    def __init__(self, system: TransitionSystem, target: Region) -> None:
        self.system = system
        self.region = dict(target)
        self._last_rank = 0
        self._layers = defaultdict[Frame, list[Layer]](list)
        for frame, states in target.items():
            self._layers[frame].append(Layer(0, None, states, system.bdds.false))

    def grow(self, frame: Frame, states: Bdd, edge: Edge | None) -> bool:
        """Gives the next rank to those of the states that have none. Returns whether there were any."""
        known = self.region.get(frame, self.system.bdds.false)
        if (grown := known | states) == known:
            return False
        self._last_rank += 1
        self.region[frame] = grown
        self._layers[frame].append(Layer(self._last_rank, edge, grown, known))
        return True

    @property
    def layers(self) -> Mapping[Frame, Sequence[Layer]]:
        """Each frame's, from the lowest rank up."""
        return self._layers

    def layer(self, frame: Frame, point: Valuation) -> Layer | None:
        """Returns the layer that one state is in, or None if the state is outside the region."""
        layers = self._layers.get(frame, [])
        index = bisect_left(layers, True, key=lambda layer: layer.states.eval(point))
        return layers[index] if index < len(layers) else None

    def edge_from(self, frame: Frame, point: Valuation, layer: Layer) -> Edge | None:
        """Returns an edge that leads from one state of the layer to a lower rank."""
        if layer.edge or not layer.rank:
            return layer.edge
        for edge in filter(self.system.is_chosen, self.system.edges(frame)):
            layers = self._layers.get(edge.target, [])
            nearer = bisect_left(layers, layer.rank, key=lambda found: found.rank)
            if nearer and edge.preimage(layers[nearer - 1].states).eval(point):
                return edge
        return None


class BackwardSearch(Ranking):
    def __init__(
        self, system: TransitionSystem, target: Region, barred: Mapping[Edge, Bdd] | None = None
    ) -> None:
        """Finds every state that can reach the target. An edge is not taken from its `barred` states."""
        super().__init__(system, target)
        worklist = Worklist(system.budget, system.stage_from_the_end, target)
        for frame, level in worklist:
            before = None
            while before != self.region[frame]:
                before = self.region[frame]
                for edge in system.into[frame, level]:
                    allowed = system.reached[edge.source]
                    if self.region.get(edge.source, system.bdds.false) == allowed:
                        continue
                    allowed = allowed & ~barred[edge] if barred and edge in barred else allowed
                    if self.grow(edge.source, edge.preimage(self.region[frame]) & allowed, edge):
                        worklist.extend([edge.source])


def without_gambles(search: BackwardSearch, target: Region) -> BackwardSearch:
    """Repeats a search without the random steps that can lead to where the target cannot be reached."""
    system, false, barred = search.system, search.system.bdds.false, dict[Edge, Bdd]()
    while True:
        before = dict(barred)
        groups = (entry for frame in search.region for entry in system.groups(frame).items())
        for group, edges in (entry for entry in groups if entry[0].is_random):
            lost = system.minus(system.at(edge.target for edge in edges), search.region)
            if (risk := system.before(edges, lost) & search.region[group.source]) != false:
                barred.update({edge: barred.get(edge, false) | risk for edge in edges})
        if barred == before:
            return search
        search = BackwardSearch(system, target, barred)


def reachable(system: TransitionSystem, starts: Region, avoiding: Region) -> Region:
    """Searches forwards for the states that can be reached without passing through those in `avoiding`."""
    false = system.bdds.false
    region = {frame: states & ~avoiding.get(frame, false) for frame, states in starts.items()}
    worklist = Worklist(system.budget, system.graph.scopes.stage, region)
    for frame, level in worklist:
        for edge in system.out_of[frame, level]:
            target, known = edge.target, region.get(edge.target, false)
            if (grown := known | edge.image(region[frame]) & ~avoiding.get(target, false)) != known:
                region[target] = grown
                worklist.extend([target])
    return region
