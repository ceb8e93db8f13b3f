"""Where a player can be *sure* to finish, however the free timers fall. The dice are on the player's side.

That some order of timers leads to an ending proves nothing: real durations may never give that order. So the
safe states grow from the endings by two rules. Each takes a set that waiting leaves only for safety, where:

- every state in it has an input that leads to safety; or
- one timer is pending throughout it and is never started again, so that waiting must lead out in the end.

That is safety *at any speed*. A *fast* player also makes any number of inputs at one instant, and can stop
waiting at a chosen millisecond.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from waypoints.core.inputs import Input
from waypoints.prover.model.bdd import Bdd
from waypoints.prover.model.edges import Edge
from waypoints.prover.model.frames import GAVE_UP, Frame
from waypoints.prover.model.graph import Region
from waypoints.prover.model.timers import TimerSlot, is_mark
from waypoints.prover.model.worklist import Level, Worklist, closure
from waypoints.prover.solving.arena import Arena
from waypoints.prover.solving.reaching import Ranking

Cluster = tuple[Frame, ...]


class Firing(NamedTuple):
    slot: TimerSlot
    enabled: Bdd
    edges: list[Edge]


class Safety:
    def __init__(self, arena: Arena, safe: Region, *, fast: bool = False) -> None:
        """`safe` must be safe at any speed already, as the endings are."""
        self._arena = arena
        self._space = space = arena.space
        self._clocks = arena.clocks
        self._fast = fast
        self.safe: Region = defaultdict(lambda: space.false, safe)
        # Where a timer may leave the player. Another can be due at the same instant, and go before any input.
        self._landing = defaultdict(lambda: space.false, safe) if fast else self.safe
        self._nothing_free = ~arena.graph.any_pending(slot for slot in arena.slots if not slot.is_clocked)
        self._firings = {frame: list(_firings(arena, frame)) for frame in arena.frames}
        self._cluster_of = _clusters(self._firings)
        self._excused: set[TimerSlot] = set()
        self.ranking = Ranking(arena, safe)
        """The order in which states became safe. To follow it is a strategy that no timer can spoil."""
        self._is_ranking = True
        # Where waiting is enough, say so first. Inputs would creep up on a long clock a few ms at a time.
        for cluster in dict.fromkeys(self._cluster_of.values()) if self._clocks.slots else ():
            self._wait_it_out(cluster)
        self._grow()
        self._is_ranking = False

    def hurries(self) -> list[TimerSlot]:
        """The timers that snatch a way on from a slow player. Afterwards `safe` takes them to be harmless."""
        found: list[TimerSlot] = []
        while new := dict.fromkeys(slot for frame in self._arena.frames for slot in self._snatchers(frame)):
            found += new
            self._excused.update(new)
            self._grow()
        return found

    def _snatchers(self, frame: Frame) -> Iterable[TimerSlot]:
        almost = self._clocks.later(self._with_input(frame, Level.ACT) & ~self.safe[frame])
        for slot, _, edges in self._firings[frame]:
            for edge in edges if slot not in self._excused else ():
                kept = self.safe[edge.target] | self._with_input(edge.target, Level.ACT)
                # Where another timer is due, it is that one which has taken the way on.
                if edge.image(almost & ~self._clocks.due_but_for(slot)) & ~kept != self._space.false:
                    yield slot

    def _grow(self) -> None:
        arena = self._arena
        clusters = (self._cluster_of[frame] for frame in reversed(arena.frames))
        worklist = Worklist(arena.budget, clusters, Level.WAIT)
        for cluster, level in worklist:
            before = [(self.safe[frame], self._landing[frame]) for frame in cluster]
            if level is Level.WAIT:
                self._wait_it_out(cluster)
            else:
                self._act(cluster, level)
            for frame, old in zip(cluster, before, strict=True):
                if old != (self.safe[frame], self._landing[frame]):
                    edges = arena.into[frame, Level.WALK] + arena.into[frame, Level.ACT]
                    worklist.extend([cluster, *(self._cluster_of[edge.source] for edge in edges)])

    def _landing_in(self, frame: Frame) -> Bdd:
        return self._landing[frame]

    def _unsafe(self, cluster: Cluster) -> Region:
        return {frame: self._arena.reached[frame] & ~self.safe[frame] for frame in cluster}

    def _with_input(self, frame: Frame, level: Level) -> Bdd:
        edges = self._arena.out_of[frame, Level.WALK] if level is Level.WALK else self._arena.edges(frame)
        inputs = (edge for edge in edges if self._arena.is_chosen(edge))
        before_safety = self._space.any(edge.preimage(self.safe[edge.target]) for edge in inputs)
        return self._arena.reached[frame] & before_safety

    def _act(self, cluster: Cluster, level: Level) -> None:
        ready = {}
        for frame, unsafe in self._unsafe(cluster).items():
            if unsafe == self._space.false:
                continue
            if self._fast:
                also = self._clocks.earlier(self.safe[frame]) & self._nothing_free
            else:
                also = self._clocks.due
            ready[frame] = unsafe & (self._with_input(frame, level) | also)
        self._admit(ready if self._fast else self._kept_by_waiting(ready))

    def _wait_it_out(self, cluster: Cluster) -> None:
        if self._fast:
            self._settle_landing(cluster)
        if not any(self._has_a_way_out(*entry) for entry in self._unsafe(cluster).items()):
            return
        for slot in dict.fromkeys(firing.slot for frame in cluster for firing in self._firings[frame]):
            # A pile runs out if nothing adds to it. And even if things do, its oldest run fires.
            for oldest in (False, True) if slot.is_pile else (False,):
                pending = self._arena.within(self._unsafe(cluster), self._arena.graph.pending(slot))
                self._admit(self._kept_by_waiting(pending, slot, oldest=oldest), slot)

    def _has_a_way_out(self, frame: Frame, unsafe: Bdd) -> bool:
        if unsafe == self._space.false:
            return False
        edges = (edge for firing in self._firings[frame] for edge in firing.edges)
        exits = [edge.before_marked(self._landing_in(edge.target)) for edge in edges]
        exits.append(self._clocks.earlier(self.safe[frame]))
        return any(unsafe & states != self._space.false for states in exits)

    def _admit(self, region: Region, awaited: TimerSlot | None = None) -> None:
        for frame, states in region.items():
            self.safe[frame] |= states
            if self._is_ranking:
                edge = Edge(self._space, frame, awaited, frame) if awaited else None
                self.ranking.grow(frame, states, edge)

    def _kept_by_waiting(
        self, region: Region, witness: TimerSlot | None = None, *, oldest: bool = False
    ) -> Region:
        """Its largest part that waiting leaves only for safety, and in which `witness` is not restarted."""
        space, before = self._space, None
        still = space.equals(witness.started, None) if witness and not oldest else space.true
        while before != region:
            self._arena.budget.check()
            before = dict(region)
            for frame, states in before.items():
                for slot, enabled, edges in self._firings[frame]:
                    if states & enabled != space.false and (witness or slot not in self._excused):
                        stay = space.false if oldest and slot is witness else still
                        goals = (
                            self._landing_in(edge.target) | region.get(edge.target, space.false) & stay
                            for edge in edges
                        )
                        states &= ~enabled | space.any(map(Edge.before_marked, edges, goals))  # noqa: PLW2901
                if self._clocks.slots:
                    kept = states | space.at_base(self._landing_in(frame), is_mark)
                    states &= ~self._clocks.earlier(self._arena.reached[frame] & ~kept)  # noqa: PLW2901
                region[frame] = states
        return region

    def _settle_landing(self, cluster: Cluster) -> None:
        space, before = self._space, None
        self._landing.update({frame: self.safe[frame] for frame in cluster})
        while before != (before := [self._landing[frame] for frame in cluster]):
            for frame in cluster:
                for slot, enabled, edges in self._firings[frame]:
                    if not slot.is_clocked and self._landing[frame] & enabled != space.false:
                        lands = space.any(
                            space.preimage(self._landing[edge.target], edge.marked) for edge in edges
                        )
                        self._landing[frame] &= ~enabled | space.equals(slot.fresh, True) | lands


def _firings(arena: Arena, frame: Frame) -> Iterator[Firing]:
    space = arena.space
    for group, edges in arena.groups(frame).items():
        if isinstance(group.cause, TimerSlot) and group.cause not in arena.held:
            enabled = arena.reached[frame] & space.any(edge.preimage(space.true) for edge in edges)
            if enabled != space.false:
                yield Firing(group.cause, enabled, edges)


def _clusters(firings: dict[Frame, list[Firing]]) -> dict[Frame, Cluster]:
    """Timers can carry a player round the frames of one cluster for ever, so those are solved together."""

    def targets(frame: Frame) -> Iterator[Frame]:
        return (edge.target for firing in firings.get(frame, ()) for edge in firing.edges)

    def cluster_of(frame: Frame) -> Cluster:
        members = (other for other in onward[frame] if frame in onward.get(other, ()))
        return tuple(sorted(members, key=position.__getitem__))

    onward = {frame: set(closure([frame], targets)) for frame in firings}
    position = {frame: number for number, frame in enumerate(firings)}
    return {frame: cluster_of(frame) for frame in firings}


def lost_by_waiting(arena: Arena, hope: Region) -> Region:
    """Where a player who only waits is sure to end up with no hope, whatever other timers go on running."""
    groups = (group for frame in arena.frames for group in arena.groups(frame))
    avoidable = (group for group in groups if isinstance(group.cause, Input) or group.is_random)
    idle = arena.barring(dict.fromkeys(avoidable, arena.space.true))
    return arena.union([Safety(idle, arena.minus(arena.reached, hope | arena.at([GAVE_UP]))).safe])


def barred_to_the_slowest(arena: Arena) -> dict[Edge, Bdd]:
    """The slowest player lets every timer run out before each input, wherever they are sure to run out."""
    space, busy = arena.space, arena.graph.any_pending(arena.slots)
    restless, before = arena.within(arena.in_play(), busy), None
    while before != restless:
        arena.budget.check()
        before = dict(restless)
        for frame, states in before.items():
            edges = (edge for edge in arena.edges(frame) if edge.cause in arena.slots)
            again = space.any(edge.preimage(restless.get(edge.target, space.false)) for edge in edges)
            restless[frame] = states & arena.clocks.earlier(again)
    inputs = (edge for edge in arena.edges_from(arena.frames) if isinstance(edge.cause, Input))
    return {edge: busy & ~restless.get(edge.source, space.false) for edge in inputs}
