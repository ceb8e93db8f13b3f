"""`waypoints reference`: prints the reference page, with a table for each command at its end."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from waypoints.cli.common import TrustOption, load
from waypoints.features.built_in import built_in_extensions
from waypoints.frontends.terminal.output import write


def reference(
    context: typer.Context,
    game: Annotated[Path | None, typer.Argument(help="A game, to take in its plug-ins.")] = None,
    trust: TrustOption = False,
) -> None:
    """Print every action, function, kind, prefab, key and command, as Markdown."""
    from waypoints.tools.reference.markdown import reference_of, table

    write(reference_of(load(game, trust).extensions if game else built_in_extensions()))
    write("\n## Commands")
    for name, command in getattr(context.find_root().command, "commands", {}).items():
        lines = table(f"\n### `{name}`\n\n{command.help}", ["Takes", "Meaning"], _rows(command))
        write("\n".join(lines).rstrip())


def _rows(command: Any) -> Iterator[list[str]]:
    for found in command.params:
        is_option = found.opts[0].startswith("-")
        value = "" if not is_option or found.is_flag else f" {found.metavar or found.name.upper()}"
        default = f" ({found.default})" if found.default else ""
        yield [f"`{found.opts[0] if is_option else found.name.upper()}{value}`{default}", found.help]
