"""`waypoints map`: writes a game's map as a web page, or as a Mermaid or DOT graph."""

from pathlib import Path
from typing import Annotated

import typer

from waypoints.cli.common import GameArgument, TrustOption, load, search_budget, seconds
from waypoints.core.output_files import MARK, Output
from waypoints.frontends.terminal.output import write

_COMMENTS = {".html": "<!-- {} -->", ".mmd": "%% {}", ".dot": "// {}"}


def map(
    game: GameArgument = Path(),
    file: Annotated[Path, typer.Argument(help="The .html, .mmd (Mermaid) or .dot file to write.")] = Path(
        "map.html"
    ),
    time: Annotated[
        str, typer.Option(metavar="DURATION", help="The longest to search for the puzzle chart.")
    ] = "20s",
    trust: TrustOption = False,
) -> None:
    """Draw a game's floor plans, puzzles, machines and events."""
    from waypoints.tools.map import graph_text, html_page

    if (suffix := file.suffix.lower()) not in _COMMENTS:
        raise typer.BadParameter("The file's name must end in .html, .mmd or .dot.")
    allowed, loaded = seconds(time), load(game, trust)
    output = Output(loaded, file)
    graph = {".mmd": graph_text.mermaid, ".dot": graph_text.dot}.get(suffix)
    if graph:
        text = "\n".join([*graph(loaded), ""])
    else:
        with search_budget(allowed) as budget:
            text = html_page.map_page(loaded, budget)
    output.write(f"{text}{_COMMENTS[suffix].format(MARK)}\n")
    write(f"Wrote {file}", "green")
