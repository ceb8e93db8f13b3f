"""Runs a program of variables, events and machines from one YAML text, with no host around it."""

from collections.abc import Callable
from typing import Any

from blackboard import Blackboard, Value
from fsm.built_in_actions import ACTIONS, FUNCTIONS
from fsm.catalogue import Catalogue
from fsm.compiling import compile_chart, declare_machine
from fsm.context import Context, Dice
from fsm.machine import Machine, start_together
from fsm.names import Names
from fsm.scope import Scope
from fsm.source.problems import Problems
from fsm.source.reader import read_text
from fsm.source.scalars import Named
from fsm.source.schema import Keyed, Model, validate
from fsm.spec import MachineSpec
from fsm.types import VARIABLES, EventFields, EventType, Identifier, VariableSpec


class Declarations(Model):
    variables: Keyed[Identifier, VariableSpec] = {}
    """The values that the game keeps track of, each under its name."""
    events: Named[EventFields] = {}
    """The game's own events, each under its name.

    If an event carries data, list its fields and their types.
    """

    def declare(self, names: Names) -> dict[str, Value]:
        """Declare them all. Returns the store's initial values."""
        for name, fields in self.events.items():
            names.declare("event", str(name), EventType({str(field): type for field, type in fields.items()}))
        for name, spec in self.variables.items():
            names.declare("variable", str(name), spec.variable(str(name), VARIABLES.key(name)))
        return {VARIABLES.key(name): spec.start for name, spec in self.variables.items()}


class _ProgramSpec(Declarations):
    machines: Named[MachineSpec] = {}


def with_event_types(board: Blackboard, names: Names) -> Blackboard:
    """Tells the board each declared event's fields, so that it checks what Python code sends."""
    for name, event in names.all("event").items():
        if not event.built_in:
            board.declare(name, **{field: type.python for field, type in event.fields.items()})
    return board


def run_machines(
    text: str, *, actions: Catalogue[Callable[..., object]] | None = None, host: Any = None, seed: int = 0
) -> tuple[Blackboard, dict[str, Machine]]:
    """Start the machines of one YAML text on a new blackboard. Raises LoadError if the text has mistakes."""
    problems, names = Problems(), Names()
    node = read_text(text, "<text>", problems)
    spec = (validate(_ProgramSpec, node, problems) if node is not None else None) or _ProgramSpec()
    initial = spec.declare(names)
    scope = Scope(names, Catalogue("action"), FUNCTIONS, problems)
    scope.actions.include(ACTIONS, actions or Catalogue("action"))
    for name, machine in spec.machines.items():
        declare_machine(name, machine, names)
    charts = [compile_chart(str(name), machine, scope) for name, machine in spec.machines.items()]
    problems.raise_errors()
    context = Context(with_event_types(Blackboard(initial), names), host, Dice(seed))
    machines = [Machine(chart, context) for chart in charts]
    context.board.run(lambda: start_together(context.board, machines))
    return context.board, {machine.name: machine for machine in machines}
