"""A finished graph, less the timers that cannot matter, indexed for searching in both directions."""

from collections import defaultdict
from collections.abc import Iterable

from waypoints.prover.model.agenda import Level
from waypoints.prover.model.frames import Frame, here_in
from waypoints.prover.model.graph import Graph, Region
from waypoints.prover.model.probe import Unit
from waypoints.prover.model.space import Bdd
from waypoints.prover.model.steps import Step
from waypoints.prover.model.timers import Slot, is_mark


class Arena:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.space = graph.space
        self.budget = graph.subject.budget
        self.reached = graph.reached
        self.frames = [frame for frame in graph.reached if here_in(frame)]
        """Those in play, in the order that they were found."""
        deciding = _deciding(graph.probe.units)
        ways = [way for frame in self.frames for way in graph.ways(frame) if way.unit in deciding]
        self.slots = list(
            dict.fromkeys(
                [*(way.cause for way in ways if isinstance(way.cause, Slot)), *graph.timers.clocked]
            )
        )
        """The timers that affect what a player can do, or hold up the clock. The rest need never fire."""
        self.out_of: defaultdict[tuple[Frame, Level], list[Step]] = defaultdict(list)
        self.into: defaultdict[tuple[Frame, Level], list[Step]] = defaultdict(list)
        slots = set(self.slots)
        for step in (step for frame in self.frames for step in graph.steps(frame)):
            if not isinstance(step.cause, Slot) or step.cause in slots:
                level = Level.WALK if step.is_move else Level.ACT
                self.out_of[step.source, level].append(step)
                self.into[step.target, level].append(step)

    def steps(self, frame: Frame) -> list[Step]:
        return self.out_of[frame, Level.WALK] + self.out_of[frame, Level.ACT]

    def at(self, frames: Iterable[Frame]) -> Region:
        return {frame: self.reached[frame] for frame in frames if frame in self.reached}

    def outside(self, region: Region) -> Region:
        """The states that a player can be in, and that are not in it. No player sees a timer that is due."""
        rest = {frame: self.reached[frame] & ~region.get(frame, self.space.false) for frame in self.frames}
        return self.within(rest, ~self.graph.clocks.due)

    def within(self, region: Region, states: Bdd) -> Region:
        return {
            frame: both for frame, found in region.items() if (both := found & states) != self.space.false
        }

    def any_pending(self, slots: Iterable[Slot]) -> Bdd:
        return self.space.any(map(self.graph.pending, slots))


def _deciding(units: list[Unit]) -> set[Unit]:
    """Those that decide anything, those that set them going, and those that write what they read."""
    writers, parents = defaultdict[str, list[Unit]](list), defaultdict[Unit, list[Unit]](list)
    for unit in units:
        for key in unit.writes:
            writers[key] += [] if is_mark(key) else [unit]
        for child in unit.spawns:
            parents[child].append(unit)
    found: set[Unit] = set()
    todo = [unit for unit in units if unit.decides]
    while todo:
        if (unit := todo.pop()) not in found:
            found.add(unit)
            todo += parents[unit]
            todo += (writer for key in unit.reads for writer in writers.pop(key, ()))
    return found
