"""`visual: NAME` and `visual: {use: NAME, ...options}`."""

import json

from fsm.scope import Scope
from fsm.source.nodes import Map, Node, fold
from fsm.source.problems import Invalid
from fsm.source.scalars import to_text
from waypoints.game.definitions import Look

DEFAULT_VISUAL = "icon"


def compile_look(node: Node, scope: Scope) -> str:
    """Declare the look. Returns its name, which is how it was written, and what the store holds."""
    options = Map(node.items() if isinstance(node, Map) else (), node.place)
    if isinstance(node, Map):
        if (use := next((key for key in node if fold(key) == "use"), None)) is None:
            raise Invalid("A visual with options needs 'use', as in {use: ring, color: red}.", node.place)
        node = options.pop(use)
    visual = scope.resolve("visual", to_text(node, "a visual's name"))
    if (checked := scope.validate(scope.names.all("visual")[visual], options)) is None:
        raise Invalid
    name = json.dumps([visual, options], sort_keys=True)
    scope.names.declare("look", name, Look(visual, checked))
    return name
