"""Identifies the branches, as written in the game's files, that a step takes.

The check for giving up uses them to recognise the same branch when another step takes it.
"""

from typing import NamedTuple

from blackboard import Record
from fsm import SourceLocation
from fsm.actions import Action, Ran
from fsm.records import Took
from waypoints.features.game import Game


class WrittenBranch(NamedTuple):
    """A transition to a state, or a list of actions, such as a trigger's or one side of an `if`."""

    owner: str
    identity: tuple[int, int]
    """Distinguishes it from the owner's other branches. A built-in template's all share one `place`."""
    place: SourceLocation


def branch_in(record: Record, game: Game) -> WrittenBranch | None:
    """The branch that a record says was taken, unless it changes only what is seen and heard."""
    match record:
        case Took(machine, _, _, target, number, branch) if target is not None:
            place = game.machines[machine].chart.by_number[number].branches[branch].place
            return WrittenBranch(f"machine/{machine}", (number, branch), place)
        case Ran(owner, actions, start) if any(map(_does_more_than_show, actions[start:])):
            return WrittenBranch(owner, (id(actions), start), actions[start].place)
    return None


def _does_more_than_show(action: Action) -> bool:
    return not (action.pause or action.is_cosmetic)
