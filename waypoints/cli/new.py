"""`waypoints new`: makes a new game, by copying the one in `starter/`, generating one or importing a tour."""

from pathlib import Path
from typing import Annotated

import typer

from fsm.source.problems import quote
from waypoints.cli.common import INVALID, new_id, write_error
from waypoints.cli.schema import set_up_editors
from waypoints.core.atomic_write import write_file
from waypoints.core.loading.game_folder import entries
from waypoints.core.printable_text import printable
from waypoints.features.built_in import built_in_extensions
from waypoints.frontends.terminal.output import write
from waypoints.tools.generate.planning import Shape, plan_game
from waypoints.tools.generate.writing import write_plan

_STARTER = Path(__file__).parent / "starter"


def new(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder.")],
    generate: Annotated[
        Shape | None,
        typer.Option(metavar="SHAPE", help="Make a lock-and-key game instead: linear, open or loops."),
    ] = None,
    waypoints: Annotated[
        int, typer.Option(min=2, max=2000, metavar="N", help="How large a generated game is.")
    ] = 16,
    seed: Annotated[int, typer.Option(help="Which generated game.")] = 0,
    soft_lock: Annotated[bool, typer.Option("--soft-lock", help="Plant a way to get stuck in it.")] = False,
    tour: Annotated[
        Path | None,
        typer.Option(
            "--from",
            metavar="FILE",
            exists=True,
            dir_okay=False,
            help="Import a Pannellum tour's JSON instead.",
        ),
    ] = None,
) -> None:
    """Make a small working game, with a playthrough, to start from."""
    if folder.is_file() or entries(folder):
        write_error(f"{folder} already exists and is not an empty folder. Nothing was written.")
        raise typer.Exit(INVALID)
    if not generate and (soft_lock or seed or waypoints != 16):
        raise typer.BadParameter("--waypoints, --seed and --soft-lock go with --generate.")
    if tour and generate:
        raise typer.BadParameter("--from and --generate cannot be used together.")
    title, id = printable(folder.resolve().name), new_id()
    if generate:
        write_plan(plan_game(generate, waypoints, seed, soft_lock=soft_lock), folder, title, id)
    elif tour:
        _import_the_tour(tour, folder, title, id)
    else:
        _copy_the_starter(folder, title, id)
    set_up_editors(folder, built_in_extensions())
    typed = f'"{folder}"' if " " in str(folder) else folder
    write(f"Made {folder}. Start with {entries(folder / 'scenes')[0]}, and try:", "green")
    for command in ("studio", "play", "check", *(() if generate or tour else ("test",)), "prove"):
        write(f"    waypoints {command} {typed}")


def _copy_the_starter(folder: Path, title: str, id: str) -> None:
    for source in _STARTER.rglob("*.yaml"):
        text = source.read_text(encoding="utf-8").replace("my_id", id)
        write_file(folder / source.relative_to(_STARTER), text.replace("My game", quote(title)))


def _import_the_tour(tour: Path, folder: Path, title: str, id: str) -> None:
    from waypoints.tools.pannellum.converting import TourImport

    imported = TourImport(tour, title, id)
    for name, content in imported.files.items():
        write_file(folder / name, content.read_bytes() if isinstance(content, Path) else content)
    if imported.lost:
        write("\n    ".join(["These could not be carried over:", *dict.fromkeys(imported.lost)]), "yellow")
