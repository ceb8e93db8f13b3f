"""Computes the *attractor* of a target: the states from which the player has a strategy to reach it.

The opponent is the free timers, which may fire in any order, and the dice are on the player's side. That some
order of timers reaches the target proves nothing, since the real durations may never give that order.

The attractor's states are called *safe*. They grow from the target by two rules. Each rule adds a set of
states that waiting can leave only for a safe state, provided that:

- every state in the set has an input that leads to a safe state; or
- one timer is pending throughout the set and is never restarted, so that waiting must leave it in the end.

Those rules hold for a player of any speed. A *fast* player can also make any number of inputs at one instant,
and can stop waiting at a chosen millisecond.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from waypoints.prover.model.bdd import Bdd, Keys
from waypoints.prover.model.edges import Edge, EdgeGroup
from waypoints.prover.model.frames import Frame
from waypoints.prover.model.state_space import Region
from waypoints.prover.model.timers import TimerSlot
from waypoints.prover.model.worklist import Level, Worklist, closure
from waypoints.prover.solving.reachability import Ranking
from waypoints.prover.solving.transition_system import TransitionSystem

Component = tuple[Frame, ...]


class Firing(NamedTuple):
    slot: TimerSlot
    enabled: Bdd
    edges: list[Edge]


class Attractor:
    def __init__(self, system: TransitionSystem, safe: Region, *, fast: bool = False) -> None:
        """The states in `safe` must be safe at any speed already, as the endings are."""
        self._system = system
        self._bdds = bdds = system.bdds
        self._clocks = system.clocks
        self._fast = fast
        self._fresh_marks = frozenset(slot.fresh for slot in system.slots if fast)
        self.safe: Region = defaultdict(lambda: bdds.false, safe)
        # The states that are safe just after a timer fires. A fast player has fewer of these, since another
        # timer may be due at the same instant, and then goes before any input.
        self._landing = defaultdict(lambda: bdds.false, safe) if fast else self.safe
        self._any_free = system.graph.any_pending_by_frame([it for it in system.slots if not it.is_clocked])
        self._firings = {frame: list(_firings(system, frame)) for frame in system.frames}
        self._component_of = _components(self._firings)
        self._assumed_harmless: set[TimerSlot] = set()
        self.ranking = Ranking(system, safe)
        """The order in which states became safe. Following it is a strategy that no timer can spoil."""
        self._is_ranking = True
        # Waiting is tried first, since the rule for inputs would cover a long clock a few ms at a time.
        for component in dict.fromkeys(self._component_of.values()) if self._clocks.slots else ():
            self._grow_by_waiting(component)
        self._grow(system.frames)
        self._is_ranking = False

    def timers_to_beat(self) -> list[TimerSlot]:
        """Returns the timers that can take a way out from a slow player.

        It grows `safe` as if those timers never fired, so `safe` is no longer a true answer afterwards.
        """
        found: list[TimerSlot] = []
        frames = self._system.frames
        while new := dict.fromkeys(slot for frame in frames for slot in self._timers_that_block(frame)):
            found += new
            self._assumed_harmless.update(new)
            self._grow([frame for frame in frames if any(it.slot in new for it in self._firings[frame])])
        return found

    def _timers_that_block(self, frame: Frame) -> Iterable[TimerSlot]:
        if not self._firings[frame] or self.safe[frame] == self._system.reached[frame]:
            return
        almost = self._clocks.later(self._with_input(frame, Level.ACT) & ~self.safe[frame])
        if almost == self._bdds.false:
            return
        for slot, _, edges in self._firings[frame]:
            for edge in edges if slot not in self._assumed_harmless else ():
                kept = self.safe[edge.target] | self._with_input(edge.target, Level.ACT)
                # Where another timer is due, it is that timer which takes the way out, and not this one.
                if edge.image(almost & ~self._clocks.due_but_for(slot)) & ~kept != self._bdds.false:
                    yield slot

    def _grow(self, frames: Sequence[Frame]) -> None:
        """Applies the rules in these frames, and then wherever that may help."""
        system = self._system
        components = (self._component_of[frame] for frame in reversed(frames))
        worklist = Worklist(
            system.budget, lambda it: system.stage_from_the_end(it[0]), components, Level.WAIT
        )
        for component, level in worklist:
            before = [(self.safe[frame], self._landing[frame]) for frame in component]
            if level is Level.WAIT:
                self._grow_by_waiting(component)
            else:
                self._grow_by_inputs(component, level)
            for frame, old in zip(component, before, strict=True):
                if old != (self.safe[frame], self._landing[frame]):
                    worklist.extend(self._component_of[it] for it in system.with_predecessors([frame]))

    def _landing_in(self, frame: Frame) -> Bdd:
        return self._landing[frame]

    def _marks_in(self, frame: Frame) -> Keys:
        """The marks that the frame's landing states may depend on."""
        return self._fresh_marks

    def _into_landing(self, edge: Edge) -> Bdd:
        return edge.before_marked(self._landing_in(edge.target), self._marks_in(edge.target))

    def _unsafe(self, component: Component) -> Region:
        return {frame: self._system.reached[frame] & ~self.safe[frame] for frame in component}

    def _with_input(self, frame: Frame, level: Level) -> Bdd:
        """The frame's states that have an input to a safe state. At the level WALK, only moves count."""
        edges = self._system.out_of[frame, Level.WALK] if level is Level.WALK else self._system.edges(frame)
        false = self._bdds.false
        inputs = (edge for edge in edges if self.safe[edge.target] != false and self._system.is_chosen(edge))
        before_safety = self._bdds.any(
            edge.preimage(self.safe[edge.target]) & ~self._may_miss_safety(edge.group) for edge in inputs
        )
        return self._system.reached[frame] & before_safety

    def _may_miss_safety(self, group: EdgeGroup | None) -> Bdd:
        """The player does not choose where an approximated number lands, so each outcome must be safe."""
        if group is None or not group.is_approximate:
            return self._bdds.false
        edges, reached = self._system.groups(group.source)[group], self._system.reached
        return self._bdds.any(edge.preimage(reached[edge.target] & ~self.safe[edge.target]) for edge in edges)

    def _grow_by_inputs(self, component: Component, level: Level) -> None:
        ready = {}
        for frame, unsafe in self._unsafe(component).items():
            if unsafe == self._bdds.false:
                continue
            if self._fast:
                also = self._clocks.earlier(self.safe[frame]) & ~self._any_free(frame)
            else:
                also = self._clocks.due
            ready[frame] = unsafe & (self._with_input(frame, level) | also)
        self._add_safe(ready if self._fast else self._closed_under_waiting(ready))

    def _grow_by_waiting(self, component: Component) -> None:
        if self._fast:
            self._update_landing(component)
        if not any(self._waiting_can_help(*entry) for entry in self._unsafe(component).items()):
            return
        for slot in dict.fromkeys(firing.slot for frame in component for firing in self._firings[frame]):
            # A slot with many runs empties if nothing adds to it. Otherwise, its oldest run still fires.
            for oldest in (False, True) if slot.can_hold_many else (False,):
                pending = self._system.while_pending(self._unsafe(component), [slot])
                self._add_safe(self._closed_under_waiting(pending, slot, oldest=oldest), slot)

    def _waiting_can_help(self, frame: Frame, unsafe: Bdd) -> bool:
        """Whether a timer or the passing of time leads from any of these states to a safe one."""
        if unsafe == self._bdds.false:
            return False
        edges = (edge for firing in self._firings[frame] for edge in firing.edges)
        exits = list(map(self._into_landing, edges))
        exits.append(self._clocks.earlier(self.safe[frame]))
        return any(unsafe & states != self._bdds.false for states in exits)

    def _add_safe(self, region: Region, awaited: TimerSlot | None = None) -> None:
        for frame, states in region.items():
            self.safe[frame] |= states
            if self._is_ranking:
                edge = Edge(self._bdds, frame, awaited, frame) if awaited else None
                self.ranking.grow(frame, states, edge)

    def _closed_under_waiting(
        self, region: Region, awaited: TimerSlot | None = None, *, oldest: bool = False
    ) -> Region:
        """The region's largest part that waiting leaves only for safety, without restarting `awaited`."""
        bdds, before = self._bdds, None
        marks = frozenset([awaited.started] if awaited else [])
        still = bdds.equals(awaited.started, None) if awaited and not oldest else bdds.true
        while before != region:
            self._system.budget.check()
            before = dict(region)
            for frame, states in before.items():
                # The awaited timer goes first, since it is the likeliest to leave nothing.
                for slot, enabled, edges in sorted(
                    self._firings[frame], key=lambda it: it.slot is not awaited
                ):
                    if states == bdds.false:
                        break
                    if states & enabled != bdds.false and (awaited or slot not in self._assumed_harmless):
                        stay = bdds.false if oldest and slot is awaited else still
                        states &= ~enabled | bdds.any(  # noqa: PLW2901
                            edge.before_marked(
                                self._landing_in(edge.target) | region.get(edge.target, bdds.false) & stay,
                                self._marks_in(edge.target) | marks,
                            )
                            for edge in edges
                        )
                if self._clocks.slots:
                    kept = states | bdds.at_base(self._landing_in(frame), self._marks_in(frame))
                    states &= ~self._clocks.earlier(self._system.reached[frame] & ~kept)  # noqa: PLW2901
                region[frame] = states
        return region

    def _update_landing(self, component: Component) -> None:
        bdds, before = self._bdds, None
        self._landing.update({frame: self.safe[frame] for frame in component})
        while before != (before := [self._landing[frame] for frame in component]):
            for frame in component:
                for slot, enabled, edges in self._firings[frame]:
                    if not slot.is_clocked and self._landing[frame] & enabled != bdds.false:
                        lands = bdds.any(
                            bdds.preimage(self._landing[edge.target], edge.marked) for edge in edges
                        )
                        self._landing[frame] &= ~enabled | bdds.equals(slot.fresh, True) | lands


def _firings(system: TransitionSystem, frame: Frame) -> Iterator[Firing]:
    bdds = system.bdds
    for group, edges in system.groups(frame).items():
        if isinstance(group.cause, TimerSlot) and group.cause not in system.held:
            enabled = system.reached[frame] & bdds.any(edge.preimage(bdds.true) for edge in edges)
            if enabled != bdds.false:
                yield Firing(group.cause, enabled, edges)


def _components(firings: dict[Frame, list[Firing]]) -> dict[Frame, Component]:
    """Groups the frames into the strongly connected components of the timers' edges.

    Timers can carry a player round the frames of one component for ever, so those are solved together.
    """

    def targets(frame: Frame) -> Iterator[Frame]:
        return (edge.target for firing in firings.get(frame, ()) for edge in firing.edges)

    def component_of(frame: Frame) -> Component:
        members = (other for other in onward[frame] if frame in onward.get(other, ()))
        return tuple(sorted(members, key=position.__getitem__))

    onward = {frame: set(closure([frame], targets)) for frame in firings}
    position = {frame: number for number, frame in enumerate(firings)}
    return {frame: component_of(frame) for frame in firings}
