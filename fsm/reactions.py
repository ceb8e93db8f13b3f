"""A reaction is "if these guards hold, run these actions". Everything that answers an event is built on it.

A machine's transition is a reaction that also has a target state. Anything else that answers events is a
`Reactor`, which a program can subclass to switch it off or to limit how often it fires.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from blackboard import Event, Heard
from fsm.actions import Actions, compile_actions, run_actions
from fsm.context import Context
from fsm.expressions.compiler import compile_condition
from fsm.expressions.statements import Interest
from fsm.expressions.terms import Expression, all_hold
from fsm.records import Missed
from fsm.scope import Scope
from fsm.source.nodes import Node, Text


@dataclass(frozen=True, slots=True)
class Reaction:
    guards: tuple[Expression, ...]
    do: Actions

    def run_if_allowed(self, context: Context[Any], label: str) -> None:
        if all_hold(self.guards, context, label):
            run_actions(self.do, context)


def compile_reaction(conditions: Iterable[Text | None], do: Sequence[Node], scope: Scope) -> Reaction:
    guards = []
    for condition in conditions:
        if condition is not None:
            with scope.problems.at(condition.place):
                guards.append(compile_condition(condition, scope))
    return Reaction(tuple(guards), compile_actions(do, scope))


class Reactor:
    """Runs one reaction, for the context's owner, whenever it hears an event that fits."""

    __slots__ = ("context", "interests", "label", "reaction")

    def __init__(
        self, interests: Sequence[Interest], reaction: Reaction, context: Context[Any], label: str = ""
    ) -> None:
        """`label` is what the trace says was refused. The default is the event's name."""
        self.interests = interests
        self.reaction = reaction
        self.context = context
        self.label = label

    def listen(self, rank: int = 0) -> None:
        names = [interest.name for interest in self.interests]
        self.context.board.subscribe(names, self.hear, rank=rank, listener=None)

    def hear(self, event: Event) -> None:
        if self.fitting_interests(event) and self.count():
            self.take(event)

    def fitting_interests(self, event: Event) -> list[Interest]:
        """The interests that the event matches. Empty if the reactor is off, or a guard is false."""
        if self.is_off(event):
            return []
        context, label = self.context.of(self.context.owner, event), self.label or event.name
        fitting = [
            interest
            for interest in self.interests
            if (interest.name == event.name or interest.name in event.aliases)
            and (interest.filter is None or all_hold([interest.filter], context, label))
        ]
        return fitting if fitting and all_hold(self.reaction.guards, context, label) else []

    def is_off(self, event: Event) -> bool:
        if (cause := self.why_off(event)) and self.context.board.trace:
            self.context.board.trace.add(Missed(self.context.owner, cause))
        return bool(cause)

    def take(self, event: Event) -> None:
        if self.context.board.trace:
            self.context.board.trace.add(Heard(self.context.owner))
        self.fire(event)

    # For subclasses.

    def why_off(self, event: Event) -> str:
        """Why the reactor ignores the event whatever its guards say, or "" if it does not."""
        return ""

    def count(self) -> bool:
        """Called for each event that fits. Returns whether to fire for this one."""
        return True

    def fire(self, event: Event) -> None:
        run_actions(self.reaction.do, self.context.of(self.context.owner, event))
