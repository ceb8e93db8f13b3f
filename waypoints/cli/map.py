from pathlib import Path
from typing import Annotated

import typer

from waypoints.cli.common import GameArgument, TrustOption, load
from waypoints.terminal.output import write


def map(
    game: GameArgument = Path(),
    file: Annotated[Path, typer.Argument(help="The .html, .mmd (Mermaid) or .dot file to write.")] = Path(
        "map.html"
    ),
    trust: TrustOption = False,
) -> None:
    """Draw a game's floor plans, machines and events."""
    from waypoints.authoring import graph_text, map_page

    if (suffix := file.suffix.lower()) not in (".html", ".mmd", ".dot"):
        raise typer.BadParameter("The file's name must end in .html, .mmd or .dot.")
    loaded = load(game, trust)
    graph = {".mmd": graph_text.mermaid, ".dot": graph_text.dot}.get(suffix)
    file.write_text("\n".join([*graph(loaded), ""]) if graph else map_page.map_page(loaded), "utf-8")
    write(f"Wrote {file}", "green")
