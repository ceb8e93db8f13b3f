"""The base class of the built-in prefabs, and the helpers that they make their pieces with."""

import re
from collections.abc import Iterable
from typing import Any

from fsm import Invalid, Map, Model, Node, Problems, SourceLocation, Text
from fsm.source.nodes import NOWHERE, Seq, adopt
from fsm.source.schema import validate
from fsm.templates import Template, TemplateArguments
from waypoints.core.geometry import Point

PieceKeys = dict[str, Any]

WOOD: PieceKeys = {"material": "wood"}
BRASS: PieceKeys = {"material": "brass"}
GROOVE: PieceKeys = {"material": "wood", "color": "#40261a"}
LEFT_AND_RIGHT = (-1, 1)

_NOT_GIVEN = Seq((), NOWHERE)


def piece(at: Point, size: Point | float, shape: str = "box", **keys: Any) -> PieceKeys:
    """The keys of one piece. With no `material` or `color` of its own, it takes the object's."""
    given = {key: value for key, value in keys.items() if value is not None}
    return {"shape": shape, "at": at, "size": size, **given}


class Prefab(Model):
    """A prefab whose fields are its parameters. It stands on its `at`, with its front towards -Y."""

    def pieces(self) -> Iterable[PieceKeys]:
        raise NotImplementedError

    def other_keys(self) -> dict[str, Any]:
        return {}

    @classmethod
    def name(cls) -> str:
        return re.sub(r"(?<=.)([A-Z])", r"_\1", cls.__name__.removesuffix("Prefab")).lower()

    @classmethod
    def template(cls) -> Template:
        def build(arguments: TemplateArguments, use: SourceLocation, problems: Problems) -> Node:
            given = Map(((Text(key), node) for key, node in arguments.items() if node is not _NOT_GIVEN), use)
            if (prefab := validate(cls, given, problems)) is None:
                raise Invalid
            return adopt({**prefab.other_keys(), "pieces": list(prefab.pieces())}, use)

        params = {key: None if required else _NOT_GIVEN for key, required in cls.known_keys().items()}
        return Template(params, build)
