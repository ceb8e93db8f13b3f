"""State machines written in YAML, checked by pydantic and executed by `transitions`."""

from fsm.actions.running import Arguments, Block
from fsm.catalogue import Catalogue
from fsm.context import Context, RunError
from fsm.expressions.compiler import Condition, Formula
from fsm.expressions.interpolation import Wording
from fsm.expressions.terms import Call
from fsm.machine import Machine
from fsm.program import run_machines
from fsm.source.problems import LoadError, Problem
from fsm.source.scalars import Duration, Prose
from fsm.source.schema import Many, Model

__all__ = [
    "Arguments",
    "Block",
    "Call",
    "Catalogue",
    "Condition",
    "Context",
    "Duration",
    "Formula",
    "LoadError",
    "Machine",
    "Many",
    "Model",
    "Problem",
    "Prose",
    "RunError",
    "Wording",
    "run_machines",
]
