"""A plain file host for tests, which serves each site from a sub-folder and knows no file types."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from zipfile import ZipFile

from tests.games import ROOT, waypoints

CLIENT = ROOT / "waypoints" / "frontends" / "web" / "client"
CHROMIUM_OPTIONS = [
    *("--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"),
    *("--disable-component-update", "--disable-quic", "--disable-sync", "--no-first-run"),
]


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        if self.server.knows_types:
            return super().guess_type(path)
        return {".html": "text/html", ".css": "text/css"}.get(Path(path).suffix, "application/octet-stream")

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    knows_types = False

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.folder, self.origin = folder, f"http://127.0.0.1:{self.server_port}"
        Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *_):
        pass

    def publish(self, game, name):
        """Packs a game and unzips it, as an author would. Returns its address."""
        if not (site := self.folder / "games" / name).exists():
            result = waypoints(
                "pack", game, "--for", "web", "--out", out := self.folder / "zips" / name, "--trust"
            )
            assert result.returncode == 0, result.stdout
            [file] = out.glob("*-web.zip")
            with ZipFile(file) as archive:
                archive.extractall(site)
        return f"{self.origin}/games/{name}/"


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_OPTIONS)
