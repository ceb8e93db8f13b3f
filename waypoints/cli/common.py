"""What the commands share: exit codes, common options, and loading a game with the user's trust."""

import hashlib
import secrets
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from platformdirs import user_config_path

from fsm import Invalid, Text
from fsm.source.scalars import to_milliseconds
from waypoints.core.atomic_write import write_file
from waypoints.core.printable_text import printable
from waypoints.features.built_in import load_game
from waypoints.features.game import Game
from waypoints.frontends.terminal.output import write

if TYPE_CHECKING:
    from waypoints.prover.budget import Budget

FAILED = 1
INVALID = 2
UNDECIDED = 3

GameArgument = Annotated[Path, typer.Argument(help="A game's folder, or a demo's name.")]
TrustOption = Annotated[bool, typer.Option("--trust", help="Run the game's Python plug-ins without asking.")]
TraceOption = Annotated[
    bool, typer.Option("--trace", help="Print each event, with who sent and who took it.")
]


def load(game: Path, trust: bool, language: str | Sequence[str] = "") -> Game:
    return load_game(game, trust=trust or is_trusted, language=language)


def write_error(error: object) -> None:
    write(error, "red", err=True)


def new_id() -> str:
    return f"game_{secrets.token_hex(4)}"


def usage_error(message: str, option: str | None = None) -> typer.BadParameter:
    """An error in the command's arguments. The message may quote a game or a save, so it is sanitised."""
    return typer.BadParameter(printable(message), param_hint=option)


def seconds(duration: str) -> float:
    try:
        return to_milliseconds(duration) / 1000
    except Invalid as error:
        raise typer.BadParameter(error.message) from None


def full_names(game: Game, kind: str, name: str) -> set[str]:
    """Every full name that a bare name can mean, in any scene."""
    return set(filter(None, (game.names.lookup(kind, name, scene) for scene in ("", *game.scenes))))


def full_name(game: Game, kind: str, name: str, option: str) -> str:
    """Resolves a name given to an option. A bare name will do if only one scene has it."""
    found = full_names(game, kind, name)
    try:
        return found.pop() if len(found) == 1 else game.names.resolve(kind, Text(name))
    except Invalid as error:
        raise usage_error(error.message, option) from None


@contextmanager
def search_budget(seconds: float, megabytes: int = 1000) -> Iterator["Budget"]:
    """A budget for the prover, which shows the search's progress if there is a terminal."""
    # Imported late, so that the commands that do not search start sooner.
    from rich.console import Console

    from waypoints.prover.budget import Budget

    with Console(stderr=True).status("") as status:
        budget = Budget(seconds, megabytes)
        budget.report = lambda doing: status.update(f"{doing} ({budget.spent:.0f} s; Ctrl-C stops)")
        yield budget


def is_trusted(folder: Path) -> bool:
    """Asks once for each folder. The answer is kept with the user's settings, where no game can write."""
    path = bytes(folder.resolve())
    settings = user_config_path("panda3d-waypoints", appauthor=False)
    answer = settings / "trusted" / hashlib.sha256(path).hexdigest()
    if answer.exists():
        return True
    if not sys.stdin.isatty():
        return False
    write(f"The game in {folder.resolve()} has Python plug-ins, which can do anything to your computer.")
    if not typer.confirm("Trust this folder from now on?"):
        return False
    write_file(answer, path)
    return True
