"""Shows, without any clocks, that a player who keeps to the pace can beat a timer that has only just started.

A timer of 4 s cannot fire before 15 more inputs at 250 ms each. So a step that starts it is safe if safety is
within 15 inputs, however the other timers fall meanwhile. That settles an ordinary timed door.
"""

from collections import defaultdict
from collections.abc import Collection

from waypoints.prover.model.bdd import Bdd
from waypoints.prover.model.frames import Frame
from waypoints.prover.model.graph import Region
from waypoints.prover.model.timers import TimerSlot
from waypoints.prover.model.worklist import Level
from waypoints.prover.solving.arena import Arena
from waypoints.prover.solving.strategies import Safety


class InputCounting(Safety):
    def __init__(self, arena: Arena, safe: Region, deadlines: Collection[TimerSlot], pace: int) -> None:
        self._starting_lines: Region = {}
        """The states that are safe if the step that led there has just started their deadlines."""
        super().__init__(arena, safe)
        inputs_before = {slot: (slot.site.delay - 1) // pace for slot in deadlines if not slot.is_clocked}
        before = None
        while before != self._starting_lines:
            before = self._starting_lines
            for inputs in sorted(set(inputs_before.values()) - {0}):
                self._add_race([slot for slot, enough in inputs_before.items() if enough >= inputs], inputs)

    def _add_race(self, deadlines: list[TimerSlot], inputs: int) -> None:
        arena, space, safe = self._arena, self._space, self.safe
        self.safe, self._excused = defaultdict(lambda: space.false, safe), set(deadlines)
        for _ in range(inputs):
            if not self._add_one_input():
                break
        within_reach, self.safe, self._excused = arena.minus(self.safe, safe), safe, set()
        idle_or_fresh = (~arena.graph.pending(slot) | space.equals(slot.fresh, True) for slot in deadlines)
        lines = arena.union([self._starting_lines, arena.within(within_reach, space.all(idle_or_fresh))])
        if lines != self._starting_lines:
            self._starting_lines = lines
            self._grow()

    def _add_one_input(self) -> bool:
        """Returns whether that made any more states safe."""
        unsafe = (self._unsafe(cluster) for cluster in dict.fromkeys(self._cluster_of.values()))
        ready = [
            {frame: part[frame] & self._with_input(frame, Level.ACT) for frame in part} for part in unsafe
        ]
        gained = self._arena.union(map(self._kept_by_waiting, ready))
        self._admit(gained)
        return bool(gained)

    def _landing_in(self, frame: Frame) -> Bdd:
        return self.safe[frame] | self._starting_lines.get(frame, self._space.false)

    def _with_input(self, frame: Frame, level: Level) -> Bdd:
        arena, lines = self._arena, self._starting_lines
        edges = (edge for edge in arena.edges(frame) if arena.is_chosen(edge) and edge.target in lines)
        starting = self._space.any(edge.before_marked(lines[edge.target]) for edge in edges)
        return super()._with_input(frame, level) | starting & arena.reached[frame]
