"""The actions and functions that every program has, because they need nothing but a blackboard."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from fsm.actions import Actions, Arguments, BranchBlock, Branching, run_actions
from fsm.catalogue import action_catalogue, function_catalogue
from fsm.chart import STATE, state_kind
from fsm.context import Context
from fsm.expressions.compiler import Condition
from fsm.expressions.statements import Assignment, Sending, compile_assignment
from fsm.expressions.terms import Call
from fsm.names import NeverEqual
from fsm.records import VariableSet
from fsm.scope import Scope, compiled, reference
from fsm.source.nodes import Map, Node, Text, fold
from fsm.source.scalars import Duration, Prose, to_text
from fsm.source.schema import Many, Model
from fsm.types import MAX_NUMBER, Type

ACTIONS = action_catalogue()
FUNCTIONS = function_catalogue()


class Send(Arguments):
    noun = "'send'"
    shorthand = "event"

    event: Sending
    after: Duration = 0


@ACTIONS.add(
    "send",
    Send,
    "Send an event, as in `bell_rung(count=n)`. Its data is worked out at once, even with `after`.",
)
def send(context: Context[Any], send: Send) -> None:
    context.board.post(send.event(context), send.after)


class Set(Arguments):
    whole = "assignment"

    assignment: Annotated[Assignment, compiled(compile_assignment)]


@ACTIONS.add("set", Set, "Change a variable or a property with `=`, `+=` or `-=`, as in `n += 1`.")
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


@ACTIONS.add(
    "wait", Wait, "Wait before the next action. Only the `do` of a state, a trigger or a rule can wait."
)
def wait(context: Context[Any], wait: Wait) -> None:
    """There is nothing to do here: `run_actions` stops at any action that has a pause."""


def run_a_branch(context: Context[Any], branching: Branching) -> None:
    if blocks := list(branching.nested()):
        run_actions(blocks[branching.choose(context)], context)


class If(Branching):
    noun = "the action 'if'"
    shorthand = "condition"

    condition: Condition
    do: BranchBlock = ()
    otherwise: BranchBlock = Field((), alias="else")

    def nested(self) -> Iterable[Actions]:
        return self.do, self.otherwise

    def after_reading(self, scope: Scope) -> None:
        if not self.model_fields_set & {"do", "otherwise"}:
            cure = "Put it beside the action that it is for, with no '-' between them, or beside a 'do'."
            scope.problems.warn(self.written_at, f"This 'if' guards nothing. {cure}")

    def choose(self, context: Context[Any]) -> int:
        return 0 if self.condition(context) else 1


ACTIONS.add(
    "if",
    If,
    "Run `do` if the condition holds, or `else` if not. `if` and `else` can also stand beside any action.",
)(run_a_branch)


class RandomBranch(Model):
    noun = "a branch of 'random'"
    shorthand = "do"

    do: BranchBlock = ()
    weight: Annotated[float, Field(gt=0, le=MAX_NUMBER)] = 1

    @classmethod
    def long_form(cls, node: Node) -> Node:
        weight, rest = node.separate("weight") if isinstance(node, Map) else ({}, node)
        if isinstance(rest, Map) and rest.separate("do")[0]:
            return node
        return Map([(Text("do"), rest), *weight.items()], node.place)


class Random(Branching):
    noun = "'random'"
    shorthand = "branches"

    branches: Many[RandomBranch]

    def nested(self) -> Iterable[Actions]:
        return (branch.do for branch in self.branches)

    def choose(self, context: Context[Any]) -> int:
        weights = [branch.weight for branch in self.branches]
        return context.dice.roll(context.store, len(weights), context.owner, weights)


ACTIONS.add(
    "random",
    Random,
    "Run one of these lists of actions, picked at random. `{weight: 3, do: ...}` makes one likelier.",
)(run_a_branch)


def _tested_machine(node: Node, scope: Scope) -> "_TestedMachine":
    machine = _TestedMachine(scope.resolve("machine", to_text(node, "a name"), role="state tested"))
    machine.states = scope.names.all(state_kind(machine))
    return machine


class _TestedMachine(str):
    """A machine's full name, with what each of its states was declared to mean."""

    states: Mapping[str, NeverEqual | None]


class StateOf(Call):
    may_fail = False

    machine: Annotated[_TestedMachine, compiled(_tested_machine)]

    def result_type(self) -> Type:
        return Type(str, state_kind(self.machine))


@FUNCTIONS.add(
    "state",
    StateOf,
    "The name of the machine's innermost active state, or `''` while the machine is not running.",
)
def state(context: Context[Any], call: StateOf) -> str:
    for name in (STATE.get(context.store, call.machine) or "").split():
        if call.machine.states[name] is None:
            return name
    return ""


class InState(Call):
    may_fail = False

    machine: Annotated[str, reference("machine", role="state tested")]
    state: Prose

    def after_reading(self, scope: Scope) -> None:
        scope.resolve(state_kind(self.machine), self.state)


@FUNCTIONS.add("in_state", InState, "Whether the machine is in that state, or in any state inside it.")
def in_state(context: Context[Any], call: InState) -> bool:
    return fold(call.state).strip() in (STATE.get(context.store, call.machine) or "").split()
