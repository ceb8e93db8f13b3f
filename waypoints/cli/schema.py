"""`waypoints schema`: prints a JSON Schema, or writes all of them into a game for editors to use."""

import json
from pathlib import Path
from typing import Annotated

import typer

from waypoints.cli.common import TrustOption, load
from waypoints.core.atomic_write import write_file
from waypoints.core.confinement import confined
from waypoints.core.extensions import Extensions
from waypoints.features.built_in import built_in_extensions
from waypoints.frontends.terminal.output import write

_FOLDER = ".schemas"


def schema(
    game: Annotated[Path | None, typer.Argument(help="A game, to include its plug-ins and prefabs.")] = None,
    of: Annotated[str, typer.Option(help="game, scene, machine, prefab or playthrough.")] = "scene",
    set_up: Annotated[
        bool, typer.Option("--set-up", help="Write them all into the game, for editors.")
    ] = False,
    trust: TrustOption = False,
) -> None:
    """Print the JSON Schema of a kind of file, or set a game up so that editors complete and check it."""
    from waypoints.tools.reference.json_schema import FILES, schema_of

    if of not in FILES:
        raise typer.BadParameter(f"--of must be one of {', '.join(FILES)}.")
    if set_up:
        loaded = load(game or Path(), trust)
        set_up_editors(loaded.folder, loaded.extensions)
        write(f"Wrote {loaded.folder / _FOLDER}", "green")
    else:
        extensions = load(game, trust).extensions if game else built_in_extensions()
        write(json.dumps(schema_of(of, extensions), indent=1))


def set_up_editors(folder: Path, extensions: Extensions) -> None:
    """Writes the schemas, and settings for VS Code unless the author already has some."""
    from waypoints.tools.reference.json_schema import FILES, schema_of

    globs = {f"./{_FOLDER}/{name}.json": [f"/{files}.yaml", f"/{files}.yml"] for name, files in FILES.items()}
    texts = {folder / _FOLDER / f"{name}.json": json.dumps(schema_of(name, extensions)) for name in FILES}
    if not (settings := folder / ".vscode" / "settings.json").exists():
        texts[settings] = json.dumps({"yaml.schemas": globs}, indent=2)
    for path, text in texts.items():
        write_file(confined(folder, path), f"{text}\n")
