"""The actions and functions that every program has, because they need nothing but a blackboard."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field

from fsm.actions import Actions, Arguments, Block, run_actions
from fsm.catalogue import action_catalogue, function_catalogue
from fsm.chart import STATE, state_kind
from fsm.context import Context
from fsm.expressions.compiler import Condition
from fsm.expressions.statements import Assignment, Sending, compile_assignment
from fsm.expressions.terms import Call
from fsm.records import VariableSet
from fsm.scope import compiled, reference
from fsm.source.scalars import Duration
from fsm.source.schema import Many
from fsm.types import Type

ACTIONS = action_catalogue()
FUNCTIONS = function_catalogue()


class Send(Arguments):
    noun = "'send'"
    shorthand = "event"

    event: Sending
    after: Duration = 0


@ACTIONS.add("send", Send, "Send an event, as in `bell_rung(count=n)`. Its data is worked out now.")
def send(context: Context[Any], send: Send) -> None:
    context.board.post(send.event(context), send.after)


class Set(Arguments):
    whole = "assignment"

    assignment: Annotated[Assignment, compiled(compile_assignment)]


@ACTIONS.add("set", Set, "Write a variable or a property, as in `n += 1`, with `=`, `+=` or `-=`.")
def assign(context: Context[Any], set: Set) -> None:
    variable, value, _ = set.assignment
    result = variable.clamp(value(context))
    context.store.set(variable.key, result)
    if context.board.trace:
        context.board.trace.add(VariableSet(variable.name, result))


class Wait(Arguments):
    noun = "'wait'"
    only_controls = True
    shorthand = "duration"

    duration: Duration

    def pause(self) -> int:
        return self.duration


@ACTIONS.add("wait", Wait, "Pause the list. Only directly in the `do` of a state or a trigger.")
def wait(context: Context[Any], wait: Wait) -> None:
    """There is nothing to do here: `run_actions` stops at any action that has a pause."""


class If(Arguments):
    noun = "the action 'if'"
    only_controls = True
    shorthand = "condition"

    condition: Condition
    do: Block = ()
    otherwise: Block = Field((), alias="else")

    def nested(self) -> Iterable[Actions]:
        return self.do, self.otherwise


@ACTIONS.add("if", If, "Run one of two lists, as in `if: {condition: n > 2, do: [...]}`.")
def branch(context: Context[Any], branch: If) -> None:
    run_actions(branch.do if branch.condition(context) else branch.otherwise, context)


class Random(Arguments):
    noun = "'random'"
    only_controls = True
    shorthand = "branches"

    branches: Many[Block]

    def nested(self) -> Iterable[Actions]:
        return self.branches


@ACTIONS.add("random", Random, "Run one of these lists, drawn from the seed.")
def draw(context: Context[Any], random: Random) -> None:
    if random.branches:
        drawn = context.dice.roll(context.store, len(random.branches), context.owner)
        run_actions(random.branches[drawn], context)


class StateOf(Call):
    may_fail = False

    machine: Annotated[str, reference("machine", role="state tested")]

    def result_type(self) -> Type:
        return Type(str, state_kind(self.machine))


@FUNCTIONS.add("state", StateOf, "The machine's state, or `''` while it is not running.")
def state(context: Context[Any], call: StateOf) -> str:
    return STATE.get(context.store, call.machine) or ""
