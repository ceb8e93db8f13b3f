"""Shows, without any clocks, that a player who keeps to the pace can beat a timer that has only just started.

A timer of 4 s cannot fire before 15 more inputs at 250 ms each. So a step that starts it is safe if a safe
state is within 15 inputs, however the other timers fall meanwhile. That settles an ordinary timed door.
"""

from collections import defaultdict
from collections.abc import Collection

from waypoints.prover.model.bdd import Bdd
from waypoints.prover.model.frames import Frame
from waypoints.prover.model.graph import Region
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
        for _ in range(inputs):
            if not self._add_one_input():
                break
        within_reach, self.safe, self._assumed_harmless = system.minus(self.safe, safe), safe, set()
        idle_or_fresh = (~system.graph.pending(slot) | bdds.equals(slot.fresh, True) for slot in deadlines)
        lines = system.union([self._race_starts, system.within(within_reach, bdds.all(idle_or_fresh))])
        if lines != self._race_starts:
            self._race_starts = lines
            self._grow()

    def _add_one_input(self) -> bool:
        """Adds the states that are one input from safety. Returns whether there were any."""
        parts = []
        for unsafe in map(self._unsafe, dict.fromkeys(self._component_of.values())):
            ready = {frame: states & self._with_input(frame, Level.ACT) for frame, states in unsafe.items()}
            parts.append(self._closed_under_waiting(ready))
        gained = self._system.union(parts)
        self._add_safe(gained)
        return bool(gained)

    def _landing_in(self, frame: Frame) -> Bdd:
        return self.safe[frame] | self._race_starts.get(frame, self._bdds.false)

    def _with_input(self, frame: Frame, level: Level) -> Bdd:
        system, lines = self._system, self._race_starts
        edges = (edge for edge in system.edges(frame) if system.is_chosen(edge) and edge.target in lines)
        starting = self._bdds.any(edge.before_marked(lines[edge.target]) for edge in edges)
        return super()._with_input(frame, level) | starting & system.reached[frame]
