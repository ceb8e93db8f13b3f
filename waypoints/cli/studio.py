"""`waypoints studio`: serves the editor, and opens it in the browser."""

import webbrowser
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Annotated

import typer

from waypoints.cli.common import GameArgument, TrustOption, is_trusted, usage_error
from waypoints.cli.process import exit_cleanly_on_signals
from waypoints.core.loading.game_folder import DEMOS, find_game
from waypoints.frontends.terminal.output import write


def studio(
    game: GameArgument = Path(),
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the studio's address.")
    ] = False,
    seed: Annotated[int, typer.Option(help="Fixes what is drawn at random.")] = 0,
    trust: TrustOption = False,
) -> None:
    """See and edit a game's scenes, machines and wiring in your browser, while it plays."""
    from waypoints.tools.pack.web.runtime import build_studio
    from waypoints.tools.studio.server import Server, run
    from waypoints.tools.studio.studio import Studio

    if (folder := find_game(game)).parent == DEMOS and not game.exists():
        raise usage_error(
            f"The studio changes a game's files. To edit this demo, copy its folder first: {folder}"
        )
    pages = build_studio(partial(write, color="yellow"))
    exit_cleanly_on_signals()
    with (
        TemporaryDirectory() as scratch,
        closing(Studio(folder, Path(scratch), trust=trust or is_trusted, seed=seed)) as opened,
    ):
        server = Server(opened, pages)

        def announce() -> None:
            write(
                f"The studio is at {server.address}\nEvery edit is saved at once. Ctrl-C closes it.", "green"
            )
            if not no_browser:  # With no browser on the desktop, it would wait for one in the terminal.
                Thread(target=webbrowser.open, args=[server.address], daemon=True).start()

        run(server, announce)
