"""Finds and checks the asset files that a game names. None of them is ever outside the game's folder."""

from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import Annotated, NamedTuple
from urllib.parse import unquote

from fsm import Invalid, Node, Scope, SourceLocation, Text, fold, to_text
from fsm.scope import compiled
from fsm.source.nodes import composed
from fsm.source.problems import closest
from waypoints.core.confinement import real
from waypoints.core.gltf.outline import BadModel, GltfFile
from waypoints.core.languages import closest_language, is_a_language_code, language_code
from waypoints.core.precomputed import precomputed

# Panda3D's own model formats can carry pickled Python, so only glTF is allowed.
MODELS = (".glb", ".gltf")
SOUNDS = (".ogg", ".wav", ".flac", ".mp3", ".opus")
"""If several files share a bare name, the suffix that comes first here wins."""
FONTS = (".ttf", ".otf", ".ttc")
PICTURES = (".png", ".jpg", ".jpeg", ".webp")
VIDEOS = (".mp4", ".webm")


class Asset(NamedTuple):
    path: Path
    named_at: SourceLocation
    files: tuple[tuple[str, Path], ...] = ()
    """For a model: each URI in the model, with the file that the URI leads to."""


class AssetFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._real_folder = folder.resolve()
        self.used: dict[Path, Asset] = {}
        self._models: dict[Path, GltfFile] = {}
        self._listings: dict[Path, dict[str, str]] = {}
        self._found: dict[str, Path] = {}
        self.as_named: list[Path] = []
        """The files that were found, by the paths that the game gives, which may go through links."""

    def find(self, written: Text, suffixes: tuple[str, ...]) -> Asset:
        if fold(Path(written).suffix) not in suffixes:
            kinds = " or ".join(filter(None, (", ".join(suffixes[:-1]), suffixes[-1])))
            raise Invalid(f"'{written}' must be a {kinds} file.", written.place)
        if (key := str(written)) not in self._found:
            self._found[key] = self._locate(written, suffixes)
        return self.used.setdefault(self._found[key], Asset(self._found[key], written.place))

    def name_of(self, asset: Asset) -> str:
        """The asset's path inside the game's folder, by which the store and the presenter know it."""
        return asset.path.relative_to(self._real_folder).as_posix()

    def named(self, name: str) -> Asset | None:
        return self.used.get(self._real_folder / name)

    def sound(self, written: Text) -> Asset:
        """A path, or a bare name for a file in `sounds`."""
        if "." in written or "/" in written:
            return self.find(written, SOUNDS)
        files = [file for file in self.folder.glob("sounds/*") if fold(file.stem) == fold(written)]
        ranks = {suffix: rank for rank, suffix in enumerate(SOUNDS)}
        files.sort(key=lambda file: (ranks.get(fold(file.suffix), len(ranks)), file.name))
        name = files[0].name if files else f"{written}.ogg"
        return self.find(Text(f"sounds/{name}", written.place), SOUNDS)

    def translated(self, asset: Asset, language: str) -> Asset:
        """The asset in this language, such as `sounds/de/intro.ogg`, or else the asset itself.

        The files of all other languages are noted as used too, so that they are checked and packed.
        """
        found = {}
        for name in self._listing(asset.path.parent).values():
            if (
                is_a_language_code(code := language_code(name))
                and (path := asset.path.parent / name / asset.path.name).is_file()
            ):
                found[code] = self.find(
                    Text(self.name_of(Asset(path, asset.named_at)), asset.named_at), (fold(path.suffix),)
                )
        return found.get(closest_language(language, found) or "", asset)

    def model(self, written: Text) -> GltfFile:
        path = self.find(written, MODELS).path
        if path not in self._models:
            self._models[path] = self._read_model(path, written)
        return self._models[path]

    def models(self) -> Iterator[tuple[Asset, GltfFile]]:
        return ((self.used[path], model) for path, model in self._models.items())

    def _read_model(self, path: Path, written: Text) -> GltfFile:
        beside = PureWindowsPath(path.parent.relative_to(self._real_folder))

        def find(uri: str, suffixes: tuple[str, ...]) -> Path:
            return self.find(Text((beside / unquote(uri)).as_posix(), written.place), suffixes).path

        def read() -> GltfFile:
            # Imported late, because it brings in NumPy, which is slow to load.
            from waypoints.core.gltf.outlining import read_outline

            return read_outline(path, find, PICTURES)

        try:
            model = precomputed(("model", path), read)
        except Invalid as error:
            raise Invalid(f"'{written}' needs another file. {error.message}", written.place) from None
        except BadModel as error:
            raise Invalid(f"'{written}' {error}", written.place) from None
        except OSError as error:
            raise Invalid(f"'{written}' cannot be read: {error.strerror}.", written.place) from None
        if not model.nodes:
            raise Invalid(
                f"'{written}' has nothing in it. Was it exported with nothing selected?", written.place
            )
        self.used[path] = self.used[path]._replace(files=tuple(model.files.items()))
        return model

    def _locate(self, written: Text, suffixes: tuple[str, ...]) -> Path:
        """Finds the file through each folder's listing, so that letter case matters on every system."""
        outside = Invalid(
            f"'{written}' must be a path inside the game's folder, starting from it.", written.place
        )
        if PureWindowsPath(written).anchor:
            raise outside
        path = named = self.folder
        for part in PureWindowsPath(written).parts:
            names = self._listing(path)
            if (name := part if part == ".." else names.get(composed(part))) is None:
                raise self._missing(written, part, list(names.values()), suffixes)
            if not (path := real(path / name)).is_relative_to(self._real_folder):
                raise outside
            named /= name
        if not path.is_file():
            raise self._missing(written, "", [], suffixes)
        self.as_named.append(named)
        return path

    def _listing(self, folder: Path) -> dict[str, str]:
        """A folder's file names, by composed form, since macOS may store an accent as its own character."""
        if folder not in self._listings:
            entries = folder.iterdir() if folder.is_dir() else ()
            self._listings[folder] = {composed(entry.name): entry.name for entry in entries}
        return self._listings[folder]

    def _missing(self, written: Text, part: str, beside: list[str], suffixes: tuple[str, ...]) -> Invalid:
        if same := next((name for name in beside if fold(name) == fold(part)), None):
            message = (
                f"In '{written}', write '{same}' for '{part}': on Linux, letter case counts in file names."
            )
            return Invalid(message, written.place)
        files = (file.relative_to(self.folder).as_posix() for file in self.folder.rglob("*.*"))
        known = {fold(name): name for name in sorted(files) if fold(name).endswith(suffixes)}
        meant = closest(fold(written), known)
        hint = f" Did you mean '{known[meant]}'?" if meant else " Paths start at the game's folder."
        return Invalid(f"There is no file '{written}'.{hint}", written.place)


def assets_of(scope: Scope) -> AssetFolder:
    """The asset folder of the scope's host, which is a game or a draft."""
    folder: AssetFolder = scope.host.assets
    return folder


def to_image(node: Node, scope: Scope) -> Asset:
    return assets_of(scope).find(to_text(node, "a picture's file"), PICTURES)


Sound = Annotated[
    Asset, compiled(lambda node, scope: assets_of(scope).sound(to_text(node, "a sound")), "sound")
]
Image = Annotated[Asset, compiled(to_image, "picture")]
