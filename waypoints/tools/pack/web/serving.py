"""Serves a folder to this computer's own browsers, and to nobody else."""

import os
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

LOOPBACK = "127.0.0.1"
# A browser keeps separate saves for each port, so the same port is used whenever it is free.
_USUAL_PORT = 8417


class _Handler(SimpleHTTPRequestHandler):
    # On Windows, the system's table of MIME types may list scripts as plain text.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}

    def send_head(self) -> Any:
        # Against DNS rebinding: another site could point its own name at this address, and read the game.
        if self.headers.get("Host", "").rpartition(":")[0] not in (LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
            return None
        return super().send_head()

    def log_message(self, format: str, *_: object) -> None:
        """Logs nothing, since a line for each request would scroll the game's address out of sight."""


class _Server(ThreadingHTTPServer):
    # On Windows, reusing an address would take it from a server that is still running.
    allow_reuse_address = os.name != "nt"

    def handle_error(self, *_: object) -> None:
        """Ignores errors, since a browser drops its downloads whenever a tab is closed."""


def open_server(folder: Path) -> ThreadingHTTPServer:
    handler = partial(_Handler, directory=str(folder))
    with suppress(OSError):
        return _Server((LOOPBACK, _USUAL_PORT), handler)
    return _Server((LOOPBACK, 0), handler)
