"""The edges of the model: from rest to rest."""

from collections.abc import Iterator
from dataclasses import dataclass

from waypoints.core.inputs import Input
from waypoints.prover.model.bdd import Bdd, BddSpace, Keys, Relation
from waypoints.prover.model.cascades import Delays
from waypoints.prover.model.clocks import Clocks
from waypoints.prover.model.frames import Frame
from waypoints.prover.model.probe import Unit
from waypoints.prover.model.rules import Growth
from waypoints.prover.model.timers import TimerSite, TimerSlot, is_mark


@dataclass(eq=False, repr=False)
class Edge:
    """`cause` is an input, a slot that fires, or None for time that passes."""

    _space: BddSpace
    source: Frame
    cause: Input | TimerSlot | None
    target: Frame
    group: "EdgeGroup | None" = None

    def image(self, states: Bdd) -> Bdd:
        return self._space.image(states, self._plain)

    def preimage(self, states: Bdd) -> Bdd:
        return self._space.preimage(states, self._plain)

    def before_marked(self, states: Bdd) -> Bdd:
        """As `preimage`, for a set that also says which timers this step must have started."""
        return self._space.at_base(self._space.preimage(states, self.marked), is_mark)

    def variant(self, relation: Relation, target: Frame | None = None) -> "Edge":
        """A step with the same cause that does something else."""
        edge = Edge(self._space, self.source, self.cause, target or self.target, self.group)
        edge.define(relation)
        return edge

    def define(self, relation: Relation) -> None:
        self.marked = relation
        """With the marks that say which timers it started."""
        self._plain = self._space.without(relation, frozenset(filter(is_mark, relation.written)))


class Waiting(Edge):
    def __init__(self, space: BddSpace, frame: Frame, clocks: Clocks) -> None:
        super().__init__(space, frame, None, frame)
        self._clocks = clocks

    def image(self, states: Bdd) -> Bdd:
        return self._clocks.later(states)

    def preimage(self, states: Bdd) -> Bdd:
        return self._clocks.earlier(states)


class Holding(Edge):
    """Time passes for the `running` clocks, and the held ones are set to any time at all."""

    def __init__(self, space: BddSpace, frame: Frame, running: Clocks, held: list[TimerSlot]) -> None:
        super().__init__(space, frame, None, frame)
        self._running = running
        self._held = held

    def image(self, states: Bdd) -> Bdd:
        states = self._running.later(states)
        for slot in self._held:
            pending = ~self._space.equals(slot.left, 0)
            states |= self._space.forget(states, frozenset([slot.left]), within=pending) & pending
        return states


class EdgeGroup:
    """One input or firing in one frame. Where several of its steps apply, the dice choose."""

    def __init__(self, space: BddSpace, source: Frame, cause: Input | TimerSlot, unit: Unit) -> None:
        self._space = space
        self.source = source
        self.cause = cause
        self.site: TimerSite | None = cause.site if isinstance(cause, TimerSlot) else None
        """The timer that fires, or None for an input."""
        self.unit = unit
        self.is_random = False
        self.takes_branches = False
        self.forget()

    def __iter__(self) -> Iterator[Edge]:
        return iter(self._edges.values())

    def forget(self) -> None:
        self.covered = self._space.false
        self.changed: set[str] = set()
        self.delays: Delays = frozenset()
        self._edges: dict[tuple[Frame, Keys], Edge] = {}

    def add(self, target: Frame, relation: Relation) -> None:
        bdd, written = relation
        if not written and target == self.source and isinstance(self.cause, Input):
            return
        if known := self._edges.get((target, written)):
            known.define(Relation(known.marked.bdd | bdd, written))
        else:
            self._edges[target, written] = edge = Edge(self._space, self.source, self.cause, target, self)
            edge.define(relation)

    def narrow(self, growth: Growth) -> None:
        self.covered = growth.narrow(self.covered)
        for edge in self:
            edge.define(Relation(growth.narrow(*edge.marked), edge.marked.written))
