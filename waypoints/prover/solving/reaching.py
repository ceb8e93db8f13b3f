"""Which states can reach a target, with luck and with timers falling well, and by what step."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from waypoints.prover.model.agenda import Agenda
from waypoints.prover.model.frames import Frame
from waypoints.prover.model.graph import Region
from waypoints.prover.model.space import Bdd, Point
from waypoints.prover.model.steps import Step
from waypoints.prover.solving.arena import Arena


class Lead(NamedTuple):
    """A state's `step` can take it to one of lower `rank`. The target has rank 0, and no step."""

    rank: int
    step: Step | None
    states: Bdd
    """All in this frame that have this rank or a lower one."""
    nearer: Bdd
    """All in this frame that have a lower one."""


class Reaching:
    def __init__(self, arena: Arena, target: Region, barred: Mapping[Step, Bdd] | None = None) -> None:
        """A step is not taken from the states that it is `barred` in."""
        false = arena.space.false
        self.region = dict(target)
        self._leads = defaultdict[Frame, list[Lead]](list)
        for frame, states in target.items():
            self._leads[frame].append(Lead(0, None, states, false))
        ranks, agenda = count(1), Agenda(arena.budget, target)
        for frame, level in agenda:
            before = None
            while before != self.region[frame]:
                before = self.region[frame]
                for step in arena.into[frame, level]:
                    source, known = step.source, self.region.get(step.source, false)
                    if known == (allowed := arena.reached[source]):
                        continue
                    allowed = allowed & ~barred[step] if barred and step in barred else allowed
                    if (grown := known | step.preimage(self.region[frame]) & allowed) != known:
                        self.region[source] = grown
                        self._leads[source].append(Lead(next(ranks), step, grown, known))
                        agenda.extend([source])

    def lead(self, frame: Frame, point: Point) -> Lead | None:
        leads = self._leads.get(frame, [])
        index = bisect_left(leads, True, key=lambda lead: lead.states.eval(point))
        return leads[index] if index < len(leads) else None


def without_gambles(arena: Arena, target: Region, hope: Reaching) -> Reaching:
    """`hope`, less the steps in which bad luck could throw it away."""
    space, barred = arena.space, dict[Step, Bdd]()
    while True:
        before = dict(barred)
        for way in (way for frame in hope.region for way in arena.graph.ways(frame) if way.is_random):
            steps = [step for step in way if step.target in arena.reached]
            losing = (
                step.preimage(arena.reached[step.target] & ~hope.region.get(step.target, space.false))
                for step in steps
            )
            if (risk := space.any(losing) & hope.region[way.source]) != space.false:
                barred.update({step: barred.get(step, space.false) | risk for step in steps})
        if barred == before:
            return hope
        hope = Reaching(arena, target, barred)


def reachable(arena: Arena, starts: Region, avoiding: Region) -> Region:
    """Forwards, without passing through a state that is to be avoided."""
    false = arena.space.false
    region = {frame: states & ~avoiding.get(frame, false) for frame, states in starts.items()}
    agenda = Agenda(arena.budget, region)
    for frame, level in agenda:
        for step in arena.out_of[frame, level]:
            target, known = step.target, region.get(step.target, false)
            if (grown := known | step.image(region[frame]) & ~avoiding.get(target, false)) != known:
                region[target] = grown
                agenda.extend([target])
    return region
