"""State machines that are written in YAML, checked by pydantic and executed by `transitions`.

`source` reads the YAML, `spec.py` describes a machine as it is written, `compiling.py` turns that into a
chart, and `machine.py` runs a chart on a blackboard. `expressions` and `actions.py` are the language that
guards and actions are written in. `program.py` puts all this together. The program that embeds this
package is called the *host*.
"""

from fsm.actions import Arguments, Block
from fsm.catalogue import Catalogue, action_catalogue
from fsm.context import Context, RunError
from fsm.expressions.compiler import Condition, Formula
from fsm.expressions.interpolation import Label, Wording
from fsm.expressions.terms import Call
from fsm.machine import Machine
from fsm.program import run_machines
from fsm.scope import Scope
from fsm.source.nodes import Map, Node, SourceLocation, Text, fold
from fsm.source.problems import Invalid, LoadError, Problem, Problems
from fsm.source.scalars import Duration, Prose, Raw, to_text
from fsm.source.schema import Many, Model
from fsm.types import Type

__all__ = [
    "Arguments",
    "Block",
    "Call",
    "Catalogue",
    "Condition",
    "Context",
    "Duration",
    "Formula",
    "Invalid",
    "Label",
    "LoadError",
    "Machine",
    "Many",
    "Map",
    "Model",
    "Node",
    "Problem",
    "Problems",
    "Prose",
    "Raw",
    "RunError",
    "Scope",
    "SourceLocation",
    "Text",
    "Type",
    "Wording",
    "action_catalogue",
    "fold",
    "run_machines",
    "to_text",
]
