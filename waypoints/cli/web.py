"""What `pack --for web` and `play --web` share: building a game's site. And serving it, for the second."""

import webbrowser
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import urlencode

from fsm import Problems
from waypoints.features.game import Game
from waypoints.frontends.terminal.output import write
from waypoints.tools.check.files import check_files


@contextmanager
def built_site(game: Game) -> Iterator[Path]:
    if not find_spec("pip"):
        raise OSError('Packing is not installed. In the project\'s folder, run: pip install ".[pack]"')
    from waypoints.tools.pack.web.site import build_site

    with TemporaryDirectory() as scratch:
        build_site(game, Path(scratch), partial(write, color="yellow"))
        yield Path(scratch)


def play_in_a_browser(game: Game, options: Mapping[str, object]) -> None:
    """The `options` that are not None go into the address."""
    from waypoints.tools.pack.web.serving import LOOPBACK, open_server

    check_files(game, problems := Problems())
    problems.raise_errors()
    with built_site(game) as site, open_server(site) as server:
        query = urlencode({name: value for name, value in options.items() if value is not None})
        address = f"http://{LOOPBACK}:{server.server_port}/{'?' * bool(query)}{query}"
        write(f"The game is at {address}\nCtrl-C stops serving it.", "green")
        # With no browser on the desktop, it would wait for one in the terminal.
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
