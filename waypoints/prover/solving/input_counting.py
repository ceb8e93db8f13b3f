"""Shows, without any clocks, that a player who keeps to the pace can beat a timer that has only just started.

A timer of 4 s cannot fire before 15 more inputs at 250 ms each. So a step that starts it is safe if a safe
state is within 15 inputs, however the other timers fall meanwhile. That settles an ordinary timed door.
"""

from collections import defaultdict
from collections.abc import Collection

from waypoints.prover.model.bdd import Bdd, Keys
from waypoints.prover.model.frames import Frame
from waypoints.prover.model.state_space import Region
from waypoints.prover.model.timers import TimerSlot
from waypoints.prover.model.worklist import Level
from waypoints.prover.solving.attractor import Attractor
from waypoints.prover.solving.transition_system import TransitionSystem


class InputCounting(Attractor):
    def __init__(
        self, system: TransitionSystem, safe: Region, deadlines: Collection[TimerSlot], pace: int
    ) -> None:
        self._race_starts: Region = {}
        """The states that are safe if the step that led there has just started their deadlines."""
        self._race_marks = defaultdict[Frame, Keys](frozenset)
        super().__init__(system, safe)
        # A paused timer may be resumed with no time left, so its delay promises nothing.
        counted = (
            it for it in deadlines if not it.is_clocked and it.site not in system.graph.timers.pausable
        )
        inputs_before = {slot: (slot.site.delay - 1) // pace for slot in counted}
        before = None
        while before != self._race_starts:
            before = self._race_starts
            for inputs in sorted(set(inputs_before.values()) - {0}):
                self._add_race([slot for slot, enough in inputs_before.items() if enough >= inputs], inputs)

    def _add_race(self, deadlines: list[TimerSlot], inputs: int) -> None:
        """Adds the states from which so many inputs reach safety, if these timers have just started."""
        system, bdds, safe = self._system, self._bdds, self.safe
        self.safe, self._assumed_harmless = defaultdict(lambda: bdds.false, safe), set(deadlines)
        gained = system.union([safe, self._race_starts])
        for _ in range(inputs):
            if not (gained := self._add_one_input(gained)):
                break
        within_reach, self.safe, self._assumed_harmless = system.minus(self.safe, safe), safe, set()
        just_started = {
            frame: states & self._idle_or_fresh(deadlines, frame) for frame, states in within_reach.items()
        }
        if new := system.minus(just_started, self._race_starts):
            self._race_starts = system.union([self._race_starts, new])
            for frame in new:
                self._race_marks[frame] |= {slot.fresh for slot in system.graph.slots_in(frame, deadlines)}
            self._grow(system.with_predecessors(new))

    def _idle_or_fresh(self, deadlines: list[TimerSlot], frame: Frame) -> Bdd:
        graph, bdds = self._system.graph, self._bdds
        slots = graph.slots_in(frame, deadlines)
        return bdds.all(~graph.pending(slot) | bdds.equals(slot.fresh, True) for slot in slots)

    def _add_one_input(self, changed: Collection[Frame]) -> Region:
        """Adds and returns the states that are one input from safety. They lie next to the
        `changed` frames.
        """
        parts, frames = [], self._system.with_predecessors(changed)
        for unsafe in map(self._unsafe, dict.fromkeys(self._component_of[frame] for frame in frames)):
            ready = {
                frame: states & self._with_input(frame, Level.ACT)
                for frame, states in unsafe.items()
                if states != self._bdds.false
            }
            parts.append(self._closed_under_waiting(ready))
        gained = self._system.union(parts)
        self._add_safe(gained)
        return gained

    def _landing_in(self, frame: Frame) -> Bdd:
        return self.safe[frame] | self._race_starts.get(frame, self._bdds.false)

    def _marks_in(self, frame: Frame) -> Keys:
        return self._race_marks[frame]

    def _with_input(self, frame: Frame, level: Level) -> Bdd:
        system, lines = self._system, self._race_starts
        edges = (edge for edge in system.edges(frame) if system.is_chosen(edge) and edge.target in lines)
        starting = self._bdds.any(
            edge.before_marked(lines[edge.target], self._marks_in(edge.target))
            & ~self._may_miss_safety(edge.group)
            for edge in edges
        )
        return super()._with_input(frame, level) | starting & system.reached[frame]
