"""Puts the runtime and a game together as a folder of plain files, with `index.html` at its top."""

import hashlib
import html
import json
import shutil
import zlib
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from fsm import Problems
from waypoints.features.game import Game
from waypoints.tools.pack.game_copy import copy_game, hint_answers
from waypoints.tools.pack.web.answers import load_for_the_web
from waypoints.tools.pack.web.manifest import describe_game
from waypoints.tools.pack.web.media import SiteFiles, as_json
from waypoints.tools.pack.web.plugins import check_plugins
from waypoints.tools.pack.web.runtime import build_runtime

SIGNATURE = r"licences/panda3d-waypoints-LICENSE\.txt"
"""A name that every site's zip file holds. It marks a zip file as safe to replace."""


def build_site(game: Game, site: Path, tell: Callable[[str], object]) -> None:
    """Raises OSError or RunError, or LoadError for a plug-in that cannot work in a browser."""
    runtime, problems = build_runtime(tell), Problems()
    check_plugins(game, json.loads((runtime.python / "modules.json").read_bytes()), problems)
    problems.raise_errors()
    for problem in problems:
        tell(str(problem))
    files = SiteFiles(site)
    with TemporaryDirectory() as scratch:
        # Build from a copy, which has no symbolic links, and whose path reveals nothing about the author.
        copy_game(game, folder := Path(scratch).resolve() / game.folder.resolve().name)
        copy, worker_files = load_for_the_web(folder)
        manifest = describe_game(copy, files)
        hints = hint_answers(copy, tell)
    downloads = {
        "wasm": files.copy(runtime.python / "python.wasm"),
        "stdlib": files.copy(runtime.python / "stdlib.zip"),
        "engine": files.copy(runtime.python / "engine.zip"),
        "game": files.add(worker_files, ".zip"),
    }
    manifest |= {
        "id": game.id or hashlib.sha256(bytes(game.folder.resolve())).hexdigest()[:16],
        "worker": files.copy(runtime.scripts / "worker.js"),
        "draco": {kind: files.copy(runtime.scripts / f"draco.{kind}") for kind in ("js", "wasm")},
        "downloads": {name: {"url": url, "bytes": files.size_of(url)} for name, url in downloads.items()},
        "hints": files.add(zlib.compress(hints), ".bin"),
    }
    page = Template((runtime.scripts / "index.html").read_text("utf-8")).substitute(
        language=html.escape(game.languages.source.replace("_", "-")),
        title=html.escape(game.title),
        style=files.copy(runtime.scripts / "page.css"),
        script=files.copy(runtime.scripts / "page.js"),
        manifest=as_json(manifest).replace("<", "\\u003c"),
    )
    (site / "index.html").write_text(page, "utf-8")
    for built in runtime:
        shutil.copytree(built / "licences", site / "licences", dirs_exist_ok=True)


def zipped(site: Path) -> bytes:
    with ZipFile(packed := BytesIO(), "w") as archive:
        for path in sorted(path for path in site.rglob("*") if path.is_file()):
            entry = ZipInfo.from_file(path, path.relative_to(site), strict_timestamps=False)
            archive.writestr(entry, path.read_bytes(), ZIP_DEFLATED)
    return packed.getvalue()
