"""The edges of the model: from rest to rest."""

from collections.abc import Iterator

from waypoints.engine.inputs import Input
from waypoints.prover.model.cascades import Delays
from waypoints.prover.model.clocks import Clocks
from waypoints.prover.model.frames import Frame
from waypoints.prover.model.probe import Unit
from waypoints.prover.model.rules import Growth
from waypoints.prover.model.space import Bdd, Copy, Keys, Relation, Space
from waypoints.prover.model.timers import Slot, is_mark


class Step:
    """`cause` is an input, a slot that fires, or None for time that passes."""

    def __init__(
        self, space: Space, source: Frame, cause: Input | Slot | None, target: Frame, way: "Way | None" = None
    ) -> None:
        self._space = space
        self.way = way
        self.source = source
        self.cause = cause
        self.target = target
        self.is_move = isinstance(cause, Input) and cause.verb == "go"

    def image(self, states: Bdd) -> Bdd:
        return self._space.image(states, self._plain)

    def preimage(self, states: Bdd) -> Bdd:
        return self._space.preimage(states, self._plain)

    def before_marked(self, states: Bdd) -> Bdd:
        """As `preimage`, for a set that also says which timers this step must have started."""
        return self._space.at_base(self._space.preimage(states, self.marked), is_mark)

    def variant(self, relation: Relation, target: Frame | None = None) -> "Step":
        """A step with the same cause that does something else."""
        step = Step(self._space, self.source, self.cause, target or self.target, self.way)
        step.define(relation)
        return step

    def define(self, relation: Relation) -> None:
        self.marked = relation
        """With the marks that say which timers it started."""
        bdd, written = relation
        marks = frozenset(filter(is_mark, written))
        forget = self._space.forget
        self._plain = Relation(forget(forget(bdd, marks), marks, Copy.NEXT), written - marks)


class Waiting(Step):
    def __init__(self, space: Space, frame: Frame, clocks: Clocks) -> None:
        super().__init__(space, frame, None, frame)
        self._clocks = clocks

    def image(self, states: Bdd) -> Bdd:
        return self._clocks.later(states)

    def preimage(self, states: Bdd) -> Bdd:
        return self._clocks.earlier(states)


class Holding(Step):
    """Time passes for the `running` clocks, and the held ones are set to any time at all."""

    def __init__(self, space: Space, frame: Frame, running: Clocks, held: list[Slot]) -> None:
        super().__init__(space, frame, None, frame)
        self._running = running
        self._held = held

    def image(self, states: Bdd) -> Bdd:
        states = self._running.later(states)
        for slot in self._held:
            pending = ~self._space.equals(slot.left, 0)
            states |= self._space.forget(states, frozenset([slot.left]), within=pending) & pending
        return states


class Way:
    """One input or firing in one frame. Where several of its steps apply, the dice choose."""

    def __init__(self, space: Space, source: Frame, cause: Input | Slot, unit: Unit) -> None:
        self._space = space
        self.source = source
        self.cause = cause
        self.unit = unit
        self.is_random = False
        self.takes_branches = False
        self.forget()

    def __iter__(self) -> Iterator[Step]:
        return iter(self._steps.values())

    def forget(self) -> None:
        self.covered = self._space.false
        self.changed: set[str] = set()
        self.delays: Delays = frozenset()
        self._steps: dict[tuple[Frame, Keys], Step] = {}

    def add(self, target: Frame, relation: Relation) -> None:
        bdd, written = relation
        if not written and target == self.source and isinstance(self.cause, Input):
            return
        if known := self._steps.get((target, written)):
            known.define(Relation(known.marked.bdd | bdd, written))
        else:
            self._steps[target, written] = step = Step(self._space, self.source, self.cause, target, self)
            step.define(relation)

    def narrow(self, growth: Growth) -> None:
        self.covered = growth.narrow(self.covered)
        for step in self:
            step.define(Relation(growth.narrow(*step.marked), step.marked.written))
