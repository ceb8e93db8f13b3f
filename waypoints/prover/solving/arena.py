"""A finished graph, less the timers that cannot matter, indexed for searching in both directions.

An arena has variants that change the rules of the search: `paced`, `holding` and `barring`. Each rewrites the
steps, so that the same solvers can answer a different question.
"""

import copy
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from waypoints.engine.inputs import Input
from waypoints.prover.model.agenda import Level
from waypoints.prover.model.clocks import DUE, Clocks
from waypoints.prover.model.frames import GAVE_UP, Frame, here_in
from waypoints.prover.model.graph import Graph, Region
from waypoints.prover.model.probe import Unit
from waypoints.prover.model.space import Bdd, Copy, Keys, Relation
from waypoints.prover.model.steps import Step, Waiting, Way
from waypoints.prover.model.timers import Site, Slot, is_mark


class Arena:
    def __init__(self, graph: Graph, *, every_timer: bool = False) -> None:
        self.graph = graph
        self.space = graph.space
        self.budget = graph.subject.budget
        self.reached = graph.real
        self.clocks = graph.clocks
        self.held: frozenset[Slot] = frozenset()
        """The timers that fire only when the player likes."""
        self._unclocked: Keys = frozenset()
        deciding = set(graph.probe.units) if every_timer else _deciding(graph.probe.units)
        ways = [way for frame in graph.reached for way in graph.ways(frame) if way.unit in deciding]
        self.slots = list(
            dict.fromkeys(
                [*(way.cause for way in ways if isinstance(way.cause, Slot)), *graph.timers.clocked]
            )
        )
        """The timers that affect what a player can do, or hold up the clock. The rest need never fire."""
        self._index(self._steps_of_the_graph())

    @property
    def is_exact(self) -> bool:
        """Whether every timer that matters is clocked, so that it holds just what real play does."""
        return not self.free_slots()

    def free_slots(self) -> list[Slot]:
        """Those that are ever pending."""
        slots = (slot for slot in self.slots if not slot.is_clocked)
        return [slot for slot in slots if self.within(self.at(self.frames), self.graph.pending(slot))]

    # Variants.

    def paced(self) -> "Arena":
        """For a player who lets the subject's pace pass between inputs."""
        arena, space, cooldown = copy.copy(self), self.space, self.graph.timers.cooldown
        if not (cooldown.site.delay and self.clocks.slots):
            return self  # A free timer may fire at any rest already.
        key, clock = cooldown.left, frozenset([cooldown.left])
        starts = space.equals(key, 0) & space.equals(key, cooldown.site.delay + DUE, Copy.NEXT)
        ends = Relation(space.equals(key, DUE) & space.equals(key, 0, Copy.NEXT), clock)
        steps = [
            step.variant(Relation(step.marked.bdd & starts, step.marked.written | clock))
            if isinstance(step.cause, Input)
            else step
            for step in self._steps
        ]
        for frame in self.frames:
            way = Way(space, frame, cooldown, self.graph.probe.rest)
            way.add(frame, ends)
            steps += way
        arena.slots = [*self.slots, cooldown]
        arena.clocks = Clocks(space, self.graph.timers, [*self.clocks.slots, cooldown])
        arena._index(steps)
        return arena

    def holding(self, sites: Collection[Site]) -> "Arena":
        """For a player who decides when these timers fire. The graph must have been explored so."""
        arena, forget = copy.copy(self), self.space.forget
        arena.held = frozenset(slot for slot in self.slots if slot.site in sites)
        arena._unclocked = clocks = frozenset(slot.left for slot in arena.held if slot.is_clocked)
        arena.reached = arena.adopt(self.graph.reached)
        steps = [
            step.variant(
                Relation(
                    forget(forget(step.marked.bdd, clocks), clocks, Copy.NEXT), step.marked.written - clocks
                )
            )
            if clocks
            else step
            for step in arena._steps_of_the_graph()
        ]
        arena.slots = [slot for slot in self.slots if slot not in arena.held]
        running = (slot for slot in self.clocks.slots if slot not in arena.held)
        arena.clocks = Clocks(self.space, self.graph.timers, running)
        arena._index(steps)
        return arena

    def barring(self, barred: Mapping[Way, Bdd]) -> "Arena":
        """In which each of these ways leads nowhere, from the states that it is barred in."""
        arena, steps = copy.copy(self), []
        for step in self._steps:
            if step.way is None or step.way not in barred:
                steps.append(step)
                continue
            (bdd, written), states = step.marked, barred[step.way]
            steps.append(step.variant(Relation(bdd & ~states, written)))
            steps.append(step.variant(Relation(bdd & states, written), GAVE_UP))
        arena.reached = {**self.reached, GAVE_UP: self.space.true}
        arena._index(steps)
        return arena

    def adopt(self, region: Region) -> Region:
        """A region of the plain arena, without the clocks that are held here."""
        return {frame: self.without_held_clocks(states) for frame, states in region.items()}

    def without_held_clocks(self, states: Bdd) -> Bdd:
        return self.space.forget(states, self._unclocked)

    def when_ready(self, region: Region) -> Region:
        """Its states in which the player can make an input at once, without the cooldown's clock."""
        cooldown = self.graph.timers.cooldown
        if cooldown not in self.clocks.slots:
            return region
        ready, clock = self.space.equals(cooldown.left, 0), frozenset([cooldown.left])
        return {frame: self.space.forget(states, clock, within=ready) for frame, states in region.items()}

    # Steps.

    def steps(self, frame: Frame) -> list[Step]:
        return self.out_of[frame, Level.WALK] + self.out_of[frame, Level.ACT]

    def ways(self, frame: Frame) -> dict[Way, list[Step]]:
        """The steps of each input and each firing."""
        ways = defaultdict[Way, list[Step]](list)
        for step in self.steps(frame):
            if step.way is not None:
                ways[step.way].append(step)
        return ways

    def is_chosen(self, step: Step) -> bool:
        """Whether it is the player who decides to take it."""
        return isinstance(step.cause, Input) or step.cause in self.held

    def before(self, steps: Iterable[Step], region: Region) -> Bdd:
        """The states from which one of these steps can lead into the region."""
        return self.space.any(step.preimage(region[step.target]) for step in steps if step.target in region)

    def _steps_of_the_graph(self) -> Iterator[Step]:
        slots = set(self.slots)
        for step in (step for frame in self.reached for step in self.graph.steps(frame)):
            if step.target in self.reached and (isinstance(step.cause, Input) or step.cause in slots):
                yield step

    def _index(self, steps: Iterable[Step]) -> None:
        self._steps = list(steps)
        self.frames = [frame for frame in self.reached if here_in(frame)]
        """Those in play, in the order that they were found."""
        self.out_of: defaultdict[tuple[Frame, Level], list[Step]] = defaultdict(list)
        self.into: defaultdict[tuple[Frame, Level], list[Step]] = defaultdict(list)
        waits = [Waiting(self.space, frame, self.clocks) for frame in self.frames if self.clocks.slots]
        for step in (*waits, *self._steps):
            level = Level.WALK if step.is_move else Level.ACT
            self.out_of[step.source, level].append(step)
            self.into[step.target, level].append(step)

    # Regions.

    def at(self, frames: Iterable[Frame]) -> Region:
        return {frame: self.reached[frame] for frame in frames if frame in self.reached}

    def outside(self, region: Region) -> Region:
        """The states that a player can be in, and that are not in it. No player sees a timer that is due."""
        return self.within(self.minus(self.at(self.frames), region), ~self.clocks.due)

    def within(self, region: Region, states: Bdd) -> Region:
        return self.union({frame: found & states} for frame, found in region.items())

    def common(self, region: Region, other: Region) -> Region:
        return self.union({frame: region[frame] & other[frame]} for frame in region if frame in other)

    def minus(self, region: Region, other: Region) -> Region:
        return self.union({frame: region[frame] & ~other.get(frame, self.space.false)} for frame in region)

    def union(self, regions: Iterable[Region]) -> Region:
        """Like every region made here, it has no frame without states, so it is false if it is empty."""
        joined: Region = {}
        for frame, states in (entry for region in regions for entry in region.items()):
            if states != self.space.false:
                joined[frame] = joined[frame] | states if frame in joined else states
        return joined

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
