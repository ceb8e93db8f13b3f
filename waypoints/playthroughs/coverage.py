"""What no playthrough reached."""

from collections.abc import Hashable, Iterator

from blackboard import Record
from fsm import Problem
from fsm.records import Switched, Took
from waypoints.engine.records import Stage
from waypoints.game.definitions import Game

KINDS = ("waypoint", "state", "transition")


class Coverage:
    """Give it the trace of each play. A transition with several branches counts once for each."""

    def __init__(self, game: Game) -> None:
        self._all = dict(_parts(game))
        self._reached: set[Hashable] = set()

    def __call__(self, record: Record) -> None:
        match record:
            case Stage("continue", _, destination):
                self._reached.add(("waypoint", destination))
            case Switched(machine, state):
                self._reached.add(("state", machine, state))
            case Took(machine, _, source, target, number, branch):
                self._reached |= {("state", machine, state) for state in (source, target)}
                self._reached.add(("transition", machine, number, branch))

    def missed(self) -> list[Problem]:
        missed = (problem for part, problem in self._all.items() if part not in self._reached)
        return sorted(missed, key=lambda problem: problem.place)

    def tally(self, kind: str) -> tuple[int, int]:
        """How many were reached, and how many there are."""
        parts = [part for part in self._all if part[0] == kind]
        return sum(part in self._reached for part in parts), len(parts)


def _parts(game: Game) -> Iterator[tuple[tuple[str | int, ...], Problem]]:
    for name, waypoint in game.waypoints.items():
        yield ("waypoint", name), Problem(waypoint.place, f"The waypoint '{name}' was never reached.")
    for name, machine in game.machines.items():
        for state in machine.chart.states.values():
            yield ("state", name, state.name), Problem(state.place, f"'{name}' was never in '{state.name}'.")
            for transition in machine.chart.transitions_from(state.name):
                for number, branch in enumerate(transition.branches):
                    way = f" to '{branch.to}'" if branch.to else ""
                    place = branch.place if len(transition.branches) > 1 else transition.place
                    missed = Problem(place, f"'{name}' never took '{transition.label}'{way}.")
                    yield ("transition", name, transition.number, number), missed
