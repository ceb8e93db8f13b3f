"""The built-in machine templates: the YAML files in `templates/`, and `sequence`, which needs code."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from fsm import Invalid, Node, Problems, SourceLocation, Text, fold, to_text
from fsm.source.nodes import NOWHERE, Seq, adopt
from fsm.source.reader import read_file
from fsm.source.schema import as_list
from fsm.templates import Template, TemplateArguments
from waypoints.core.precomputed import precomputed

MAX_SEQUENCE = 100
MAX_OTHERS = 200


@cache
def built_in_templates() -> dict[str, Template]:
    problems = Problems()
    files = sorted((Path(__file__).parent / "templates").glob("*.yaml"))
    nodes = precomputed(("templates",), lambda: {path.stem: read_file(path, problems) for path in files})
    templates = {name: Template.written(adopt(node), problems, built_in=True) for name, node in nodes.items()}
    problems.raise_errors()
    nothing = Seq((), NOWHERE)
    params = {"order": None, **dict.fromkeys(["others", "do", "pressed", "wrong", "clues"], nothing)}
    return {**templates, "sequence": Template(params, _sequence)}


def _sequence(arguments: TemplateArguments, use: SourceLocation, _: Problems) -> Node:
    """Builds a state for each number of correct presses. It is solved when the last presses are `order`."""
    order, others = (
        [to_text(node, "a name") for node in as_list(arguments[key])] for key in ("order", "others")
    )
    if not 0 < len(order) <= MAX_SEQUENCE:
        raise Invalid(f"'order' must list from 1 to {MAX_SEQUENCE} objects.", arguments["order"].place)
    if len(others) > MAX_OTHERS:
        raise Invalid(f"'others' can list up to {MAX_OTHERS} names. Use a group.", arguments["others"].place)
    code = [fold(name) for name in order]
    # The code's buttons come first, because the first matching handler is taken and `others` may be a group
    # that includes them.
    buttons = {fold(name): name for name in (*order, *others)}
    names = [*(f"matched_{count}" for count in range(len(code))), "solved"]
    states: dict[str, Any] = {}
    for count in range(len(code)):
        on = {}
        for button, typed in buttons.items():
            matched = _longest_start(code, [*code[:count], button])
            do = [*as_list(arguments["pressed"]), *(as_list(arguments["wrong"]) if matched <= count else ())]
            on[Text(f"{typed}.clicked", typed.place)] = {"do": do, "to": names[matched]}
        states[names[count]] = {"enables": list(buttons.values()), "answer": order[count], "on": on}
    return adopt({"clues": arguments["clues"], "states": {**states, "solved": {"do": arguments["do"]}}}, use)


def _longest_start(code: Sequence[str], presses: Sequence[str]) -> int:
    """How much of the code the latest presses spell: after 1, 1, 1 the code 1, 1, 2 needs only its 2."""
    return next((size for size in range(len(presses), 0, -1) if presses[-size:] == code[:size]), 0)
