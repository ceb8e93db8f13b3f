import inspect
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated

import typer

from fsm.types import Type
from waypoints.cli.common import TrustOption, load
from waypoints.game.kinds import CARRIED, Kind
from waypoints.terminal.output import write
from waypoints.vocabulary import built_in_extensions


def kinds(
    game: Annotated[Path | None, typer.Argument(help="A game, to list its plug-ins' kinds too.")] = None,
    trust: TrustOption = False,
) -> None:
    """List the kinds of object, with their properties, inputs and outputs, as a Markdown table."""
    extensions = load(game, trust).extensions if game else built_in_extensions()
    write("| Kind | What it does | Properties | Other keys | Inputs | Outputs |\n|---|---|---|---|---|---|")
    write(_row("every object", "", _columns(Kind)))
    for name, kind in extensions.kinds.items():
        own = [
            {key: text for key, text in column.items() if key not in common}
            for column, common in zip(_columns(kind), _columns(Kind), strict=True)
        ]
        write(_row(f"`{name}`", " ".join(inspect.cleandoc(kind.__doc__ or "").split()), own))


def _columns(kind: type[Kind]) -> list[dict[str, str]]:
    """Each column's names, with a remark on each."""
    inputs, outputs = kind.ports()
    return [
        {name: str(kind.model_fields[name].default).lower() for name in kind.property_types()},
        {
            name: "required" * required
            for name, required in kind.known_keys().items()
            if name not in kind.property_types()
        },
        {
            name: _input_remark(found.value, found.default, name == kind.on_click)
            for name, found in inputs.items()
        },
        {name: _value(value) for name, value in outputs.items()},
    ]


def _input_remark(value: Type | None, default: object, on_click: bool) -> str:
    remarks = [
        _value(value),
        f"default {default}" * (default is not None and value != CARRIED),
        "a click too" * on_click,
    ]
    return ", ".join(filter(None, remarks))


def _value(value: Type | None) -> str:
    return "any value" if value == CARRIED else str(value or "")


def _row(name: str, purpose: str, columns: Iterable[Mapping[str, str]]) -> str:
    cells = [
        ", ".join(f"`{key}` ({remark})" if remark else f"`{key}`" for key, remark in column.items())
        for column in columns
    ]
    return f"| {' | '.join([name, purpose, *cells])} |"
