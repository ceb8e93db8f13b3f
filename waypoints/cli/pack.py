"""`waypoints pack`: checks a game, and writes a zip file of it for the web, or for each operating system
asked for.
"""

import re
import unicodedata
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from fsm import LoadError, Problem, Problems, SourceLocation
from waypoints.cli.common import GameArgument, TrustOption, load, new_id
from waypoints.cli.web import built_site
from waypoints.core.loading.game_folder import game_files
from waypoints.core.output_files import Output
from waypoints.frontends.terminal.output import write
from waypoints.tools.check.files import check_files


def pack(
    game: GameArgument = Path(),
    systems: Annotated[
        list[str] | None,
        typer.Option(
            "--for", metavar="SYSTEM", help="web, windows, macos or linux, if not this. May be repeated."
        ),
    ] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Write the zip files here.")] = Path("dist"),
    vr: Annotated[bool, typer.Option("--vr", help="Include what a headset needs.")] = False,
    trust: TrustOption = False,
) -> None:
    """Make a zip file of a game, for players who have no Python."""
    if not all(map(find_spec, ("delvewheel", "packaging", "pip", "setuptools"))):
        raise OSError('Packing is not installed. In the project\'s folder, run: pip install ".[pack]"')
    from waypoints.tools.pack.bundle import SIGNATURE, pack_game
    from waypoints.tools.pack.game_copy import hint_answers
    from waypoints.tools.pack.platforms import PLATFORMS, this_platform
    from waypoints.tools.pack.web import site

    if not {"web", *PLATFORMS} >= set(systems := systems or [this_platform()]):
        raise typer.BadParameter(f"Choose from: web, {', '.join(PLATFORMS)}.", param_hint="--for")
    loaded, problems = load(game, trust), Problems()
    check_files(loaded, problems)
    problems.raise_errors()
    if not loaded.id:
        message = (
            "A packed game needs an 'id', or players would lose their saves when they move or update it."
            f" Add this line, and never change it:\n    id: {new_id()}"
        )
        raise LoadError([Problem(SourceLocation(str(game_files(loaded.folder)[0])), message)])
    name = _file_name(loaded.title)
    answers = cache(lambda: hint_answers(loaded, partial(write, color="yellow")))
    for system in systems:
        file = out / f"{name}-{system}.zip"
        output = Output(loaded, file, site.SIGNATURE if system == "web" else SIGNATURE)
        write(f"Packing for {system}, which takes a minute or so...")
        if system == "web":
            with built_site(loaded) as folder:
                output.write(site.zipped(folder))
        else:
            output.write(pack_game(loaded, name, PLATFORMS[system], answers(), vr=vr and system != "macos"))
        write(f"Wrote {file}: {file.stat().st_size / 1e6:.0f} MB.", "green")


def _file_name(title: str) -> str:
    """A name for the executable that every system allows, and that no folder beside it has."""
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    name = "_".join(re.findall(r"[A-Za-z0-9]+", plain))[:60]
    return f"Play_{name}".strip("_") if re.fullmatch(r"(?i).{0,4}", name) else name
