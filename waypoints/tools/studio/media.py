"""Gives the web front end a game's files, as `pack` would. A file is converted again only if it changes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from waypoints.core.assets import Asset
from waypoints.features.game import Game
from waypoints.tools.pack.web.manifest import describe_assets, wording_of
from waypoints.tools.pack.web.media import SiteFiles
from waypoints.tools.pack.web.scenes import SceneWriter
from waypoints.tools.studio.forms.shapes import Json

T = TypeVar("T")


class LiveFiles(SiteFiles):
    def __init__(self, site: Path) -> None:
        super().__init__(site)
        self.folder = site
        self._converted: dict[tuple[str, Path, int, int], Any] = {}

    def copy(self, file: Path) -> str:
        return self._unless_converted("copy", file, lambda: SiteFiles.copy(self, file))

    def picture(self, path: Path) -> dict[str, Any]:
        return self._unless_converted("picture", path, lambda: self._picture(path))

    def sound(self, asset: Asset) -> dict[str, Any]:
        return self._unless_converted("sound", asset.path, lambda: SiteFiles.sound(self, asset))

    def font(self, path: Path, letters: str) -> str:
        return self.copy(path)

    def _unless_converted(self, kind: str, file: Path, convert: Callable[[], T]) -> T:
        if (key := (kind, file, (stat := file.stat()).st_mtime_ns, stat.st_size)) not in self._converted:
            self._converted[key] = convert()
        result: T = self._converted[key]
        return result


def manifest_of(game: Game, files: LiveFiles) -> Json:
    """Raises RunError if a file is damaged. A scene's address changes only if the scene does."""
    writer = SceneWriter(game, files)
    return describe_assets(game, files, writer, "") | {
        "id": game.id,
        "draco": {"js": "draco.js", "wasm": "draco.wasm"},
        "scenes": {name: writer.scene(name) for name in game.scenes},
        "languages": {game.languages.shown: wording_of(game)},
    }
