"""Finds the waypoints, states, transitions, triggers, items and endings that no play has reached."""

from collections.abc import Collection, Hashable, Iterator

from blackboard import Heard, Record
from fsm import Problem
from fsm.records import Switched, Took
from waypoints.core.records import Changed
from waypoints.features.game import Game
from waypoints.features.movement.agent import Stage

KINDS = ("waypoint", "state", "transition", "trigger", "item", "ending")

Part = tuple[str | int, ...]
"""One piece of content: its kind, its name or its owner's address, and whatever else identifies it."""


class Coverage:
    """Call it with each record of each play's trace. Each branch of a transition is counted separately."""

    def __init__(self, game: Game) -> None:
        self._all = dict(_parts(game))
        self._reached: set[Hashable] = set()

    def __call__(self, record: Record) -> None:
        match record:
            case Took(machine, _, source, target, number, branch, others):
                self._reached |= {("state", f"machine/{machine}", name) for name in (source, target, *others)}
                self._reached.add(("transition", f"machine/{machine}", number, branch))
            case Stage("continue", _, destination):
                self._reached.add(("waypoint", destination))
            case Switched(machine, state, others):
                self._reached |= {("state", f"machine/{machine}", name) for name in (state, *others)}
            case Heard(listener):
                self._reached.add(("trigger", listener))
            case Changed("ending", ending):
                self._reached.add(("ending", ending))
            case Changed(what, True):
                self._reached.add(("item", what))

    def missed(self, without: Collection[str] = ()) -> list[Problem]:
        """Returns a warning for each part not reached, unless its owner's address is in `without`."""
        parts = (part for part in self._all if part not in self._reached and part[1] not in without)
        return sorted((self._all[part] for part in parts), key=lambda problem: problem.place)

    def tally(self, kind: str) -> tuple[int, int]:
        """Returns how many parts of this kind were reached, and how many there are."""
        parts = [part for part in self._all if part[0] == kind]
        return sum(part in self._reached for part in parts), len(parts)


def _parts(game: Game) -> Iterator[tuple[Part, Problem]]:
    for name, waypoint in game.waypoints.items():
        yield ("waypoint", name), Problem(waypoint.place, f"The waypoint '{name}' was never reached.")
    for name, machine in game.machines.items():
        owner = f"machine/{name}"
        for state in (*machine.chart.states.values(), machine.chart.root):
            if state.name and state.name not in machine.scaffolding:
                missed = Problem(state.place, f"'{name}' was never in '{state.name}'.")
                yield ("state", owner, state.name), missed
            for transition in state.transitions():
                for number, branch in enumerate(transition.branches):
                    if branch.place == state.place:
                        continue  # This branch was generated, and not written by the author.
                    way = f" to '{branch.to}'" if branch.to else ""
                    place = branch.place if len(transition.branches) > 1 else transition.place
                    missed = Problem(place, f"'{name}' never took '{transition.label}'{way}.")
                    yield ("transition", owner, transition.number, number), missed
    for kind, table in (("trigger", game.triggers), ("rule", game.rules)):
        for name, found in table.items():
            missed = Problem(found.spec.written_at, f"The {kind} '{name}' never fired.")
            yield ("trigger", f"{kind}/{name}"), missed
    for name, item in game.items.items():
        yield ("item", f"has('{name}')"), Problem(item.place, f"The item '{name}' was never held.")
    for name, ending in game.endings.items():
        yield ("ending", name), Problem(ending.place, f"The ending '{name}' was never reached.")
