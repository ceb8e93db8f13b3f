"""The edges of the model. An edge is a transition relation from the states of one frame to those of another.

Each edge goes from rest to rest. The edges of one input or one timer in one frame form an `EdgeGroup`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from waypoints.core.inputs import Input
from waypoints.prover.model.bdd import Bdd, BddManager, Copy, Keys, Relation
from waypoints.prover.model.cascades import Delays
from waypoints.prover.model.clocks import Clocks
from waypoints.prover.model.frames import Frame
from waypoints.prover.model.probe import ModelTask
from waypoints.prover.model.task_summaries import NewBit
from waypoints.prover.model.timers import TimerSite, TimerSlot, is_mark


@dataclass(eq=False, repr=False)
class Edge:
    """Its `cause` is an input, a timer slot that fires, or None for the passing of time."""

    _bdds: BddManager
    source: Frame
    cause: Input | TimerSlot | None
    target: Frame
    group: "EdgeGroup | None" = None
    _last_preimage: tuple[Bdd, Bdd] | None = field(default=None, init=False)
    _plain: Relation = field(init=False)

    def image(self, states: Bdd) -> Bdd:
        return self._bdds.image(states, self._plain)

    def preimage(self, states: Bdd) -> Bdd:
        # A fixpoint asks again and again about a frame that has not changed.
        if self._last_preimage is None or self._last_preimage[0] != states:
            self._last_preimage = states, self._bdds.preimage(states, self._plain)
        return self._last_preimage[1]

    def before_marked(self, states: Bdd, marks: Keys) -> Bdd:
        """Like `preimage`, for a set in which these marks say which timers this step must have started."""
        if marks.isdisjoint(self.marked.written):
            return self.preimage(self._bdds.at_base(states, marks))
        return self._bdds.at_base(self._bdds.preimage(states, self.marked), marks)

    def variant(self, relation: Relation, target: Frame | None = None) -> "Edge":
        """Returns an edge with the same cause and source, another relation, and perhaps another target."""
        edge = Edge(self._bdds, self.source, self.cause, target or self.target, self.group)
        edge.define(relation)
        return edge

    def define(self, relation: Relation) -> None:
        self.learned = relation
        """The relation as the engine gave it, with no change of scope."""
        self._use(relation)

    def change_scope(self, dropped: Keys, added: Keys) -> None:
        """For a step into another chapter: the `dropped` keys take any value, and the `added` their base."""
        bdds, (bdd, written) = self._bdds, self.learned
        bdd = bdds.forget(bdd, written & dropped, Copy.NEXT) & bdds.at_their_base(added, Copy.NEXT)
        self._use(Relation(bdd, written | dropped | added))

    def _use(self, relation: Relation) -> None:
        self._last_preimage = None
        self.marked = relation
        """The relation, including the marks that say which timers the step started."""
        self._plain = self._bdds.without(relation, frozenset(filter(is_mark, relation.written)))


class Waiting(Edge):
    """Time passes for the clocked timers, but never past a deadline."""

    def __init__(self, bdds: BddManager, frame: Frame, clocks: Clocks) -> None:
        super().__init__(bdds, frame, None, frame)
        self._clocks = clocks

    def image(self, states: Bdd) -> Bdd:
        return self._clocks.later(states)

    def preimage(self, states: Bdd) -> Bdd:
        return self._clocks.earlier(states)


class Holding(Edge):
    """Time passes for the `running` clocks, and each pending held timer may have any time left."""

    def __init__(self, bdds: BddManager, frame: Frame, running: Clocks, held: list[TimerSlot]) -> None:
        super().__init__(bdds, frame, None, frame)
        self._running = running
        self._held = held

    def image(self, states: Bdd) -> Bdd:
        states = self._running.later(states)
        for slot in self._held:
            pending = ~self._bdds.equals(slot.left, 0)
            states |= self._bdds.forget(states, frozenset([slot.left]), within=pending) & pending
        return states


class EdgeGroup:
    """The edges of one input or one timer in one frame. Where several of them apply, the dice choose."""

    def __init__(self, bdds: BddManager, source: Frame, cause: Input | TimerSlot, task: ModelTask) -> None:
        self._bdds = bdds
        self.source = source
        self.cause = cause
        self.site: TimerSite | None = cause.site if isinstance(cause, TimerSlot) else None
        """The timer that fires, or None for an input."""
        self.task = task
        self.is_random = False
        self.is_approximate = False
        """Whether some of its edges may be unreal, because it changes an approximated number."""
        self.takes_branches = False
        self.forget()

    def __iter__(self) -> Iterator[Edge]:
        return iter(self._edges.values())

    def forget(self) -> None:
        self.covered = self._bdds.false
        """The states for which the edges are known."""
        self.changed: set[str] = set()
        self.delays: Delays = frozenset()
        self._edges: dict[tuple[Frame, Keys], Edge] = {}

    def add(self, target: Frame, relation: Relation) -> None:
        bdd, written = relation
        if target == self.source and isinstance(self.cause, Input) and not self.is_approximate:
            # An input that changes nothing leads nowhere new, and would make every image larger. But that an
            # approximated number may stay as it is must be known, since it can spoil a way out.
            bdd &= ~self._bdds.same(written, Copy.NOW, Copy.NEXT)
            if bdd == self._bdds.false:
                return
        if known := self._edges.get((target, written)):
            known.define(Relation(known.learned.bdd | bdd, written))
        else:
            self._edges[target, written] = edge = Edge(self._bdds, self.source, self.cause, target, self)
            edge.define(Relation(bdd, written))

    def narrow(self, new_bit: NewBit) -> None:
        self.covered = new_bit.narrow(self.covered)
        for edge in self:
            edge.define(Relation(new_bit.narrow(*edge.learned), edge.learned.written))
