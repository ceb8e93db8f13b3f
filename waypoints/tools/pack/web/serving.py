"""Serves a folder to this computer's own browsers, and to nobody else."""

import os
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

LOOPBACK = "127.0.0.1"
# A browser keeps saves apart for each port, so the same one is taken whenever it is free.
_USUAL_PORT = 8417


class _Handler(SimpleHTTPRequestHandler):
    # On Windows, the system's own table may call a script plain text.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}

    def send_head(self) -> Any:
        # Another site could point a name of its own at this address, and then read the game.
        if self.headers.get("Host", "").rpartition(":")[0] not in (LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
            return None
        return super().send_head()

    def log_message(self, format: str, *_: object) -> None:
        """A line for each request would bury the address."""


class _Server(ThreadingHTTPServer):
    # On Windows, reusing an address would take it from a server that is still running.
    allow_reuse_address = os.name != "nt"

    def handle_error(self, *_: object) -> None:
        """A browser drops its downloads as its tab is closed, which is no error."""


def open_server(folder: Path) -> ThreadingHTTPServer:
    handler = partial(_Handler, directory=str(folder))
    with suppress(OSError):
        return _Server((LOOPBACK, _USUAL_PORT), handler)
    return _Server((LOOPBACK, 0), handler)
