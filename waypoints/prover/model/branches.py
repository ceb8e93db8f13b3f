"""Names the written branches that a step of play takes, so that the same one can be recognised elsewhere."""

from typing import NamedTuple

from blackboard import Record
from fsm.actions.steps import Arguments, Ran, Step
from fsm.records import Took
from fsm.source.nodes import Place
from waypoints.game.definitions import Game


class WrittenBranch(NamedTuple):
    """A transition to a state, or a list of actions, such as a trigger's or one side of an `if`."""

    owner: str
    identity: tuple[int, int]
    """Tells it from the owner's others. Its place cannot: a built-in template has one place for all."""
    place: Place


def branch_in(record: Record, game: Game) -> WrittenBranch | None:
    """The branch that a record says was taken, unless it changes only what is seen and heard."""
    match record:
        case Took(machine, _, source, target, number, branch) if target is not None:
            transitions = game.machines[machine].chart.transitions_from(source)
            place = next(found.branches[branch].place for found in transitions if found.number == number)
            return WrittenBranch(f"machine/{machine}", (number, branch), place)
        case Ran(owner, steps, start) if any(map(_is_logic, steps[start:])):
            return WrittenBranch(owner, (id(steps), start), steps[start].place)
    return None


def _is_logic(step: Step) -> bool:
    return not (step.pause or (isinstance(step.arguments, Arguments) and step.arguments.only_presents))
