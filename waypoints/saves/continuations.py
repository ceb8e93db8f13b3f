"""Finds where a saved, waiting action list should resume in an edited game.

A save holds a fingerprint of the list's *logic*: its actions as words, leaving out those that are cosmetic or
only wait. So text, presentation and durations can be edited without breaking a save.
"""

import re
from collections.abc import Iterable, Iterator

from fsm import Model, fold
from fsm.actions import Action, Actions
from fsm.chart import Transition
from fsm.expressions.statements import Assignment, OutgoingEvent
from fsm.expressions.terms import Expression
from fsm.types import Variable
from waypoints.core.fields import Members
from waypoints.saves.document import Pause
from waypoints.saves.renaming import Renaming

_NOT_LOGIC = {"written_at", "after", "at", "facing", "weight"}
_WORD = re.compile(r"\w+|[^\w\s'\"]")


def pause_in(actions: Actions, next_action: int) -> Pause:
    """Describes, for a save, a list that is waiting to go on at the index `next_action`."""
    logical = _logical(actions)
    done = [index for index in logical if index < next_action]
    since = actions[done[-1] + 1 if done else 0 : next_action]
    waits = sum(bool(action.pause) for action in since)
    return Pause(logic=list(logical.values()), steps=len(done), waits=waits, others=len(since) - waits)


def next_action(pause: Pause, actions: Actions, renaming: Renaming) -> int | None:
    """The index at which the list resumes, or None if its logic has been edited."""
    logical = _logical(actions)
    if not is_same_logic(pause.logic, logical.values(), renaming) or pause.steps > len(logical):
        return None
    start, end = [-1, *logical, len(actions)][pause.steps : pause.steps + 2]
    after_waits, after_others = [start + 1], [start + 1]
    for index in range(start + 1, end):
        (after_waits if actions[index].pause else after_others).append(index + 1)
    if pause.waits < len(after_waits):
        return after_waits[pause.waits]
    return after_others[pause.others] if pause.others < len(after_others) else end  # The saved wait is gone.


def logic_of(transition: Transition) -> list[str]:
    """The fingerprint of a transition: the logic of each branch's actions, and its target state."""
    return [
        words
        for branch in transition.branches
        for words in (*_logical(branch.do).values(), *([f"to {branch.to}"] if branch.to else []))
    ]


def is_same_logic(saved: Iterable[str], written: Iterable[str], renaming: Renaming) -> bool:
    """Whether a saved fingerprint matches one from the present game, allowing for renames."""
    before, now = (" ; ".join(logic).split() for logic in (saved, written))
    return len(before) == len(now) and all(map(renaming.may_have_become, before, now))


def _logical(actions: Actions) -> dict[int, str]:
    """The words of each action that can affect the rules, by the action's index in the list."""
    described = (" ".join(_WORD.findall(fold(" ".join(_words(action))))) for action in actions)
    return {index: words for index, words in enumerate(described) if words}


def _words(part: object) -> Iterator[str]:
    match part:
        case Action(verb, arguments) if part.is_logic:
            yield verb
            yield from _words(arguments)
        case Model():
            # Only what was written, so that a key added to an action in a later release breaks no save.
            yield from _words(tuple(getattr(part, key) for key in sorted(part.model_fields_set - _NOT_LOGIC)))
        case OutgoingEvent(name, fields):
            yield from _words((name, *(value for *_, value in fields)))
        case Assignment(variable, value, _):
            yield from _words((variable, value))
        case Members():
            yield part.written
        case Variable(name):
            yield name
        case Expression() | str() | int() | float():
            yield str(part)
        case tuple():
            for item in part:
                yield from _words(item)
