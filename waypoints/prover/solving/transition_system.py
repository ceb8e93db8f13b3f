"""The transition system that the solvers search: a finished graph, indexed for searching in both directions.

It leaves out the timers that cannot matter. Its variants `paced`, `holding` and `barring` each rewrite the
edges, so that the same solvers can answer a different question. It also has the set operations on regions.
"""

import copy
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from waypoints.core.inputs import Input
from waypoints.prover.model.bdd import Bdd, Copy, Keys, Relation
from waypoints.prover.model.clocks import DUE, Clocks
from waypoints.prover.model.edges import Edge, EdgeGroup, Waiting
from waypoints.prover.model.frames import FAILED, GAVE_UP, UNBOUNDED, Frame, here_in
from waypoints.prover.model.graph import Graph
from waypoints.prover.model.probe import ModelTask
from waypoints.prover.model.state_space import Region
from waypoints.prover.model.timers import TimerSite, TimerSlot, is_mark
from waypoints.prover.model.worklist import Level, closure
from waypoints.prover.solving.guessing import clue_keys, without_guesses


class TransitionSystem:
    def __init__(self, graph: Graph, *, every_timer: bool = False, may_guess: bool = False) -> None:
        """Its states include those that a guess leads to, but unless it `may_guess`, its edges make none."""
        self.graph = graph
        self.may_guess = may_guess
        self.bdds = graph.bdds
        self.budget = graph.sliced.budget
        self.reached = graph.real
        self.clocks = graph.clocks
        self.held: frozenset[TimerSlot] = frozenset()
        """The *held* timers, which fire only when the player chooses."""
        self._unclocked: Keys = frozenset()
        deciding = set(graph.probe.tasks) if every_timer else _deciding(graph.probe.tasks, clue_keys(graph))
        causes = (group.cause for group in graph.groups(graph.reached) if group.task in deciding)
        fired = [cause for cause in causes if isinstance(cause, TimerSlot)]
        self.slots = list(dict.fromkeys([*fired, *graph.timers.clocked]))
        """The timers that affect what a player can do, or that are clocked. The others need never fire."""
        self.approximate_groups = [group for group in graph.groups(graph.reached) if group.is_approximate]
        self._index(self._edges_of_the_graph())

    @property
    def is_exact(self) -> bool:
        """Whether every timer that matters is clocked, so that the system matches real play exactly."""
        in_play = self.in_play()
        free = [slot for slot in self.slots if not slot.is_clocked]
        return not (self.approximate_groups or self.while_pending(in_play, free))

    def free_slots(self) -> list[TimerSlot]:
        """The slots that matter, have no clock, and are pending in some reachable state."""
        slots, in_play = (slot for slot in self.slots if not slot.is_clocked), self.in_play()
        return [slot for slot in slots if self.while_pending(in_play, [slot])]

    def stage_from_the_end(self, frame: Frame) -> int:
        return -self.graph.scopes.stage(frame)

    # Variants.

    def paced(self) -> "TransitionSystem":
        """Returns the variant in which each input must wait until the pace allows it."""
        system, bdds, cooldown = copy.copy(self), self.bdds, self.graph.timers.cooldown
        if not (cooldown.site.delay and self.clocks.slots):
            return self  # A free timer may fire at any rest already.
        key, clock = cooldown.left, frozenset([cooldown.left])
        starts = bdds.equals(key, 0) & bdds.equals(key, cooldown.site.delay + DUE, Copy.NEXT)
        ends = Relation(bdds.equals(key, DUE) & bdds.equals(key, 0, Copy.NEXT), clock)
        edges = [
            edge.variant(Relation(edge.marked.bdd & starts, edge.marked.written | clock))
            if isinstance(edge.cause, Input)
            else edge
            for edge in self._edges
        ]
        for frame in self.frames:
            group = EdgeGroup(bdds, frame, cooldown, self.graph.probe.recheck_all)
            group.add(frame, ends)
            edges += group
        system.slots = [*self.slots, cooldown]
        system.clocks = Clocks(bdds, self.graph.timers, [*self.clocks.slots, cooldown])
        system._index(edges)
        return system

    def holding(self, sites: Collection[TimerSite]) -> "TransitionSystem":
        """Returns the variant that holds these timers. The graph must have been explored with them held."""
        system = copy.copy(self)
        system.held = frozenset(slot for slot in self.slots if slot.site in sites)
        system._unclocked = clocks = frozenset(slot.left for slot in system.held if slot.is_clocked)
        system.reached = system.adopt(self.graph.reached)
        edges = system._edges_of_the_graph()
        if clocks:
            edges = [edge.variant(self.bdds.without(edge.marked, clocks)) for edge in edges]
        system.slots = [slot for slot in self.slots if slot not in system.held]
        running = (slot for slot in self.clocks.slots if slot not in system.held)
        system.clocks = Clocks(self.bdds, self.graph.timers, running)
        system._index(edges)
        return system

    def barring(self, barred: Mapping[EdgeGroup, Bdd]) -> "TransitionSystem":
        """Returns the variant in which each of these groups leads to GAVE_UP from the states given for it."""
        system, edges = copy.copy(self), []
        for edge in self._edges:
            if edge.group is None or edge.group not in barred:
                edges.append(edge)
                continue
            (bdd, written), states = edge.marked, barred[edge.group]
            edges.append(edge.variant(Relation(bdd & ~states, written)))
            edges.append(edge.variant(Relation(bdd & states, written), GAVE_UP))
        system.reached = {**self.reached, GAVE_UP: self.bdds.true}
        system._index(edges)
        return system

    def adopt(self, region: Region) -> Region:
        """Converts a region of the original system, by dropping the clocks of the held timers."""
        return {frame: self.without_held_clocks(states) for frame, states in region.items()}

    def without_held_clocks(self, states: Bdd) -> Bdd:
        return self.bdds.forget(states, self._unclocked)

    def when_ready(self, region: Region) -> Region:
        """Keeps the states in which the pace allows an input at once, and drops the cooldown's clock."""
        cooldown = self.graph.timers.cooldown
        if cooldown not in self.clocks.slots:
            return region
        ready, clock = self.bdds.equals(cooldown.left, 0), frozenset([cooldown.left])
        return {frame: self.bdds.forget(states, clock, within=ready) for frame, states in region.items()}

    # Edges.

    def edges(self, frame: Frame) -> list[Edge]:
        return self.out_of[frame, Level.WALK] + self.out_of[frame, Level.ACT]

    def edges_from(self, frames: Iterable[Frame]) -> list[Edge]:
        return [edge for frame in frames for edge in self.edges(frame)]

    def with_predecessors(self, frames: Collection[Frame]) -> list[Frame]:
        """Those of these frames that are in play, and the frames that have an edge into one of them."""
        edges = (
            edge for frame in frames for level in (Level.WALK, Level.ACT) for edge in self.into[frame, level]
        )
        return list(dict.fromkeys([*filter(here_in, frames), *(edge.source for edge in edges)]))

    def groups(self, frame: Frame) -> dict[EdgeGroup, list[Edge]]:
        """The edges that leave a frame, grouped by their input or timer."""
        groups = defaultdict[EdgeGroup, list[Edge]](list)
        for edge in self.edges(frame):
            if edge.group is not None:
                groups[edge.group].append(edge)
        return groups

    def is_chosen(self, edge: Edge | EdgeGroup) -> bool:
        """Whether the player decides when this step happens: it is an input or a held timer."""
        return isinstance(edge.cause, Input) or edge.cause in self.held

    def before(self, edges: Iterable[Edge], region: Region) -> Bdd:
        """The states from which one of these edges can lead into the region."""
        return self.bdds.any(edge.preimage(region[edge.target]) for edge in edges if edge.target in region)

    def _edges_of_the_graph(self) -> list[Edge]:
        slots = set(self.slots)
        groups = self.graph.groups(self.reached)
        kept = (group for group in groups if isinstance(group.cause, Input) or group.cause in slots)
        edges = (edge for group in kept for edge in group if edge.target in self.reached)
        return list(edges if self.may_guess else (without_guesses(self.graph, edge) for edge in edges))

    def _index(self, edges: list[Edge]) -> None:
        self._edges = edges
        self.frames = [frame for frame in self.reached if here_in(frame)]
        """The frames in which play is not over, in the order that they were found."""
        self.out_of: defaultdict[tuple[Frame, Level], list[Edge]] = defaultdict(list)
        self.into: defaultdict[tuple[Frame, Level], list[Edge]] = defaultdict(list)
        waits = [Waiting(self.bdds, frame, self.clocks) for frame in self.frames if self.clocks.slots]
        for edge in (*waits, *self._edges):
            level = Level.WALK if isinstance(edge.cause, Input) and edge.cause.verb == "go" else Level.ACT
            self.out_of[edge.source, level].append(edge)
            self.into[edge.target, level].append(edge)

    # Regions.

    def at(self, frames: Iterable[Frame]) -> Region:
        """All the reachable states of these frames."""
        return {frame: self.reached[frame] for frame in frames if frame in self.reached}

    def in_play(self) -> Region:
        """Every reachable state in which play is not over."""
        return self.at(self.frames)

    def unfollowed(self) -> Region:
        """Where the steps lead that the model could not follow. Nothing can be proved unless it is empty."""
        return self.at([FAILED, UNBOUNDED])

    def outside(self, region: Region) -> Region:
        """The states in play outside the region, except those with a timer due, which no player sees."""
        return self.within(self.minus(self.in_play(), region), ~self.clocks.due)

    def within(self, region: Region, states: Bdd) -> Region:
        return self.union({frame: found & states} for frame, found in region.items())

    def while_pending(self, region: Region, slots: Collection[TimerSlot]) -> Region:
        """The region's states in which any of these timers is pending."""
        pending = self.graph.any_pending_by_frame(slots)
        return self.union({frame: states & pending(frame)} for frame, states in region.items())

    def common(self, region: Region, other: Region) -> Region:
        return self.union({frame: region[frame] & other[frame]} for frame in region if frame in other)

    def minus(self, region: Region, other: Region) -> Region:
        return self.union({frame: region[frame] & ~other.get(frame, self.bdds.false)} for frame in region)

    def union(self, regions: Iterable[Region]) -> Region:
        """Unites regions. Like the methods above, it drops empty frames, so an empty region is false."""
        joined: Region = {}
        for frame, states in (entry for region in regions for entry in region.items()):
            if states != self.bdds.false:
                joined[frame] = joined[frame] | states if frame in joined else states
        return joined


def _deciding(tasks: list[ModelTask], clues: Collection[str]) -> set[ModelTask]:
    """The tasks that decide anything, with all the tasks that set those off or write what those read."""
    writers, parents = defaultdict[str, list[ModelTask]](list), defaultdict[ModelTask, list[ModelTask]](list)
    for task in tasks:
        for key in task.writes:
            writers[key] += [] if is_mark(key) else [task]
        for child in task.spawns:
            parents[child].append(task)

    def needed_by(task: ModelTask) -> list[ModelTask]:
        # Each key's writers are listed only the first time, which keeps the search linear.
        return [*parents[task], *(writer for key in task.reads for writer in writers.pop(key, ()))]

    # A clue decides whether a step is a guess, although no task reads it.
    teachers = [task for task in tasks if not task.writes.isdisjoint(clues)]
    return set(closure([*(task for task in tasks if task.decides), *teachers], needed_by))
