import secrets
from pathlib import Path
from typing import Annotated

import typer

from fsm.source.problems import quote
from waypoints.cli.common import INVALID
from waypoints.cli.schema import set_up_editors
from waypoints.game.prose import printable
from waypoints.loading.files import entries
from waypoints.terminal.output import write
from waypoints.vocabulary import built_in_extensions

_STARTER = Path(__file__).parent / "starter"


def new(folder: Annotated[Path, typer.Argument(help="A new or empty folder.")]) -> None:
    """Make a small working game, with a playthrough, to start from."""
    if folder.is_file() or entries(folder):
        write(f"{folder} already exists and is not an empty folder. Nothing was written.", "red", err=True)
        raise typer.Exit(INVALID)
    for source in _STARTER.rglob("*.yaml"):
        target = folder / source.relative_to(_STARTER)
        target.parent.mkdir(parents=True, exist_ok=True)
        title = quote(printable(folder.resolve().name))
        text = source.read_text(encoding="utf-8").replace("my_id", f"game_{secrets.token_hex(4)}")
        target.write_text(text.replace("My game", title), encoding="utf-8")
    set_up_editors(folder, built_in_extensions())
    typed = f'"{folder}"' if " " in str(folder) else folder
    write(f"Made {folder}. Start with {folder / 'scenes' / 'study.yaml'}, and try:", "green")
    for command in ("play", "check", "test"):
        write(f"    waypoints {command} {typed}")
