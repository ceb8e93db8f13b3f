"""A finished graph, less the timers that cannot matter, indexed for searching in both directions.

An arena has variants that change the rules of the search: `paced`, `holding` and `barring`. Each rewrites the
steps, so that the same solvers can answer a different question.
"""

import copy
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from waypoints.core.inputs import Input
from waypoints.prover.model.bdd import Bdd, Copy, Keys, Relation
from waypoints.prover.model.clocks import DUE, Clocks
from waypoints.prover.model.edges import Edge, EdgeGroup, Waiting
from waypoints.prover.model.frames import BEYOND, FAILED, GAVE_UP, Frame, here_in
from waypoints.prover.model.graph import Graph, Region
from waypoints.prover.model.probe import Unit
from waypoints.prover.model.timers import TimerSite, TimerSlot, is_mark
from waypoints.prover.model.worklist import Level, closure


class Arena:
    def __init__(self, graph: Graph, *, every_timer: bool = False) -> None:
        self.graph = graph
        self.space = graph.space
        self.budget = graph.subject.budget
        self.reached = graph.real
        self.clocks = graph.clocks
        self.held: frozenset[TimerSlot] = frozenset()
        """The timers that fire only when the player likes."""
        self._unclocked: Keys = frozenset()
        deciding = set(graph.probe.units) if every_timer else _deciding(graph.probe.units)
        causes = (group.cause for group in graph.groups(graph.reached) if group.unit in deciding)
        fired = [cause for cause in causes if isinstance(cause, TimerSlot)]
        self.slots = list(dict.fromkeys([*fired, *graph.timers.clocked]))
        """The timers that affect what a player can do, or hold up the clock. The rest need never fire."""
        self._index(self._edges_of_the_graph())

    @property
    def is_exact(self) -> bool:
        """Whether every timer that matters is clocked, so that it holds just what real play does."""
        return not self.free_slots()

    def free_slots(self) -> list[TimerSlot]:
        """Those that are ever pending."""
        slots = (slot for slot in self.slots if not slot.is_clocked)
        return [slot for slot in slots if self.within(self.in_play(), self.graph.pending(slot))]

    # Variants.

    def paced(self) -> "Arena":
        """For a player who lets the subject's pace pass between inputs."""
        arena, space, cooldown = copy.copy(self), self.space, self.graph.timers.cooldown
        if not (cooldown.site.delay and self.clocks.slots):
            return self  # A free timer may fire at any rest already.
        key, clock = cooldown.left, frozenset([cooldown.left])
        starts = space.equals(key, 0) & space.equals(key, cooldown.site.delay + DUE, Copy.NEXT)
        ends = Relation(space.equals(key, DUE) & space.equals(key, 0, Copy.NEXT), clock)
        edges = [
            edge.variant(Relation(edge.marked.bdd & starts, edge.marked.written | clock))
            if isinstance(edge.cause, Input)
            else edge
            for edge in self._edges
        ]
        for frame in self.frames:
            group = EdgeGroup(space, frame, cooldown, self.graph.probe.recheck_all)
            group.add(frame, ends)
            edges += group
        arena.slots = [*self.slots, cooldown]
        arena.clocks = Clocks(space, self.graph.timers, [*self.clocks.slots, cooldown])
        arena._index(edges)
        return arena

    def holding(self, sites: Collection[TimerSite]) -> "Arena":
        """For a player who decides when these timers fire. The graph must have been explored so."""
        arena = copy.copy(self)
        arena.held = frozenset(slot for slot in self.slots if slot.site in sites)
        arena._unclocked = clocks = frozenset(slot.left for slot in arena.held if slot.is_clocked)
        arena.reached = arena.adopt(self.graph.reached)
        edges = arena._edges_of_the_graph()
        if clocks:
            edges = [edge.variant(self.space.without(edge.marked, clocks)) for edge in edges]
        arena.slots = [slot for slot in self.slots if slot not in arena.held]
        running = (slot for slot in self.clocks.slots if slot not in arena.held)
        arena.clocks = Clocks(self.space, self.graph.timers, running)
        arena._index(edges)
        return arena

    def barring(self, barred: Mapping[EdgeGroup, Bdd]) -> "Arena":
        """In which each of these ways leads nowhere, from the states that it is barred in."""
        arena, edges = copy.copy(self), []
        for edge in self._edges:
            if edge.group is None or edge.group not in barred:
                edges.append(edge)
                continue
            (bdd, written), states = edge.marked, barred[edge.group]
            edges.append(edge.variant(Relation(bdd & ~states, written)))
            edges.append(edge.variant(Relation(bdd & states, written), GAVE_UP))
        arena.reached = {**self.reached, GAVE_UP: self.space.true}
        arena._index(edges)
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

    def edges(self, frame: Frame) -> list[Edge]:
        return self.out_of[frame, Level.WALK] + self.out_of[frame, Level.ACT]

    def edges_from(self, frames: Iterable[Frame]) -> list[Edge]:
        return [edge for frame in frames for edge in self.edges(frame)]

    def groups(self, frame: Frame) -> dict[EdgeGroup, list[Edge]]:
        """The steps of each input and each firing."""
        groups = defaultdict[EdgeGroup, list[Edge]](list)
        for edge in self.edges(frame):
            if edge.group is not None:
                groups[edge.group].append(edge)
        return groups

    def is_chosen(self, edge: Edge | EdgeGroup) -> bool:
        """Whether it is the player who decides to take it."""
        return isinstance(edge.cause, Input) or edge.cause in self.held

    def before(self, edges: Iterable[Edge], region: Region) -> Bdd:
        """The states from which one of these steps can lead into the region."""
        return self.space.any(edge.preimage(region[edge.target]) for edge in edges if edge.target in region)

    def _edges_of_the_graph(self) -> list[Edge]:
        slots = set(self.slots)
        groups = self.graph.groups(self.reached)
        kept = (group for group in groups if isinstance(group.cause, Input) or group.cause in slots)
        return [edge for group in kept for edge in group if edge.target in self.reached]

    def _index(self, edges: list[Edge]) -> None:
        self._edges = edges
        self.frames = [frame for frame in self.reached if here_in(frame)]
        """Those in play, in the order that they were found."""
        self.out_of: defaultdict[tuple[Frame, Level], list[Edge]] = defaultdict(list)
        self.into: defaultdict[tuple[Frame, Level], list[Edge]] = defaultdict(list)
        waits = [Waiting(self.space, frame, self.clocks) for frame in self.frames if self.clocks.slots]
        for edge in (*waits, *self._edges):
            level = Level.WALK if isinstance(edge.cause, Input) and edge.cause.verb == "go" else Level.ACT
            self.out_of[edge.source, level].append(edge)
            self.into[edge.target, level].append(edge)

    # Regions.

    def at(self, frames: Iterable[Frame]) -> Region:
        return {frame: self.reached[frame] for frame in frames if frame in self.reached}

    def in_play(self) -> Region:
        """Every reachable state in which play is not over."""
        return self.at(self.frames)

    def unfollowed(self) -> Region:
        """Where the steps lead that the model could not follow. Nothing can be proved unless it is empty."""
        return self.at([FAILED, BEYOND])

    def outside(self, region: Region) -> Region:
        """The states that a player can be in, and that are not in it. No player sees a timer that is due."""
        return self.within(self.minus(self.in_play(), region), ~self.clocks.due)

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


def _deciding(units: list[Unit]) -> set[Unit]:
    """Those that decide anything, those that set them going, and those that write what they read."""
    writers, parents = defaultdict[str, list[Unit]](list), defaultdict[Unit, list[Unit]](list)
    for unit in units:
        for key in unit.writes:
            writers[key] += [] if is_mark(key) else [unit]
        for child in unit.spawns:
            parents[child].append(unit)

    def needed_by(unit: Unit) -> list[Unit]:
        # Each key's writers are listed only the first time, which keeps the search linear.
        return [*parents[unit], *(writer for key in unit.reads for writer in writers.pop(key, ()))]

    return set(closure((unit for unit in units if unit.decides), needed_by))
