"""What the commands share: exit codes, options, and loading with the user's trust."""

import hashlib
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from platformdirs import user_config_path

from fsm.source.nodes import Text, fold
from fsm.source.problems import Invalid
from fsm.source.scalars import to_milliseconds
from waypoints.core.atomic_write import write_file
from waypoints.core.confinement import real
from waypoints.core.loading.game_folder import SUBFOLDERS
from waypoints.core.output_files import NotOurs, Output
from waypoints.core.printable_text import printable
from waypoints.features.built_in import load_game
from waypoints.features.game import Game
from waypoints.frontends.terminal.output import write

if TYPE_CHECKING:
    from waypoints.prover import Budget

FAILED = 1
INVALID = 2
UNDECIDED = 3

GameArgument = Annotated[Path, typer.Argument(help="A game's folder, or a demo's name.")]
TrustOption = Annotated[bool, typer.Option("--trust", help="Run the game's Python plug-ins without asking.")]
TraceOption = Annotated[
    bool, typer.Option("--trace", help="Print each event, with who sent and who took it.")
]


def load(game: Path, trust: bool, language: str = "") -> Game:
    return load_game(game, trust=trust or _is_trusted, language=language)


def new_id() -> str:
    return f"game_{secrets.token_hex(4)}"


def bad_call(message: str, option: str | None = None) -> typer.BadParameter:
    """For a message that may quote a game or a save."""
    return typer.BadParameter(printable(message), param_hint=option)


def seconds(duration: str) -> float:
    try:
        return to_milliseconds(duration) / 1000
    except Invalid as error:
        raise typer.BadParameter(error.message) from None


def full_names(game: Game, kind: str, name: str) -> set[str]:
    """What it means in each scene."""
    return set(filter(None, (game.names.lookup(kind, name, scene) for scene in ("", *game.scenes))))


def full_name(game: Game, kind: str, name: str, option: str) -> str:
    """A bare name will do, if only one scene has it."""
    found = full_names(game, kind, name)
    try:
        return found.pop() if len(found) == 1 else game.names.resolve(kind, Text(name))
    except Invalid as error:
        raise bad_call(error.message, option) from None


@contextmanager
def searching(seconds: float, megabytes: int = 1000) -> Iterator["Budget"]:
    """A budget whose progress shows, if there is a terminal to show it on."""
    # Imported late, so that the commands that do not search start sooner.
    from rich.console import Console

    from waypoints.prover import Budget

    with Console(stderr=True).status("") as status:
        budget = Budget(
            seconds, megabytes, lambda doing: status.update(f"{doing} ({budget.spent:.0f} s; Ctrl-C stops)")
        )
        yield budget


def check_out_folder(game: Game, folder: Path) -> None:
    """Before a long search, and before playthroughs are put where the game would read them as its own."""
    if folder.is_file():
        raise bad_call(f"{folder} is a file. Name a folder, such as the game's playthroughs.", "--out")
    inside_the_game = real(folder).parent == real(game.folder)
    if inside_the_game and fold(real(folder).name) in set(SUBFOLDERS) - {"playthroughs"}:
        raise bad_call(f"Playthroughs in {folder} would break the game. Name another folder.", "--out")


def generated_playthrough(game: Game, file: Path, header: str) -> Output:
    """Raises NotOurs unless the file is new, or still starts with the header."""
    return Output(game, file, rf"\A{re.escape(header.strip())}")


def write_playthrough(game: Game, file: Path, header: str, text: str) -> bool:
    """Returns whether it was written, which it is not over an author's own."""
    try:
        generated_playthrough(game, file, header).write(header + text)
    except NotOurs:
        write(f"Did not write {file}: a file of your own has that name.", "yellow")
        return False
    write(f"Wrote {file}", "green")
    return True


def _is_trusted(folder: Path) -> bool:
    """Ask once for each folder. The answer is kept with the user's settings, where no game can write."""
    path = bytes(folder.resolve())
    answer = (
        user_config_path("panda3d-waypoints", appauthor=False) / "trusted" / hashlib.sha256(path).hexdigest()
    )
    if answer.exists():
        return True
    if not sys.stdin.isatty():
        return False
    write(f"The game in {folder.resolve()} has Python plug-ins, which can do anything to your computer.")
    if not typer.confirm("Trust this folder from now on?"):
        return False
    write_file(answer, path)
    return True
