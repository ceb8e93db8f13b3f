"""Which states can reach a target, with luck and with timers falling well, and by what step."""

from collections.abc import Mapping

from waypoints.prover.model.agenda import Agenda
from waypoints.prover.model.graph import Region
from waypoints.prover.model.space import Bdd
from waypoints.prover.model.steps import Step
from waypoints.prover.solving.arena import Arena
from waypoints.prover.solving.ranking import Ranking


class Reaching(Ranking):
    def __init__(self, arena: Arena, target: Region, barred: Mapping[Step, Bdd] | None = None) -> None:
        """A step is not taken from the states that it is `barred` in."""
        super().__init__(arena, target)
        agenda = Agenda(arena.budget, target)
        for frame, level in agenda:
            before = None
            while before != self.region[frame]:
                before = self.region[frame]
                for step in arena.into[frame, level]:
                    if self.region.get(step.source, arena.space.false) == (
                        allowed := arena.reached[step.source]
                    ):
                        continue
                    allowed = allowed & ~barred[step] if barred and step in barred else allowed
                    if self.grow(step.source, step.preimage(self.region[frame]) & allowed, step):
                        agenda.extend([step.source])


def without_gambles(arena: Arena, target: Region, hope: Reaching) -> Reaching:
    """`hope`, less the steps in which bad luck could throw it away."""
    space, barred = arena.space, dict[Step, Bdd]()
    while True:
        before = dict(barred)
        ways = (entry for frame in hope.region for entry in arena.ways(frame).items())
        for way, steps in (entry for entry in ways if entry[0].is_random):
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
