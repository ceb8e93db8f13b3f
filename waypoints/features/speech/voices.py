"""Finds voice clips: `voices/NAME.ogg` in the source language, and `voices/de/NAME.ogg` in a translation."""

from collections.abc import Iterator
from pathlib import Path

from fsm import Invalid, RunError, SourceLocation, Text, fold
from waypoints.core.assets import SOUNDS, AssetFolder
from waypoints.core.game import Table
from waypoints.core.languages import closest_language, language_code
from waypoints.core.sounds import milliseconds_of
from waypoints.features.speech.lines import Clip

SOURCE = ""
"""Stands for the source language."""


class Voices:
    def __init__(self, assets: AssetFolder, language: str) -> None:
        self._assets = assets
        self.files: dict[str, dict[str, Path]] = {}
        """By a line's name, and then by language."""
        for code, path in _clip_files(assets.folder / "voices"):
            self.files.setdefault(fold(path.stem), {}).setdefault(code, path)
        dubs = {code for clips in self.files.values() for code in clips} - {SOURCE}
        closest = closest_language(language, dubs)
        self._preferred = [closest, closest.partition("_")[0]] if closest else []

    def clips_of(self, line: str, place: SourceLocation) -> tuple[Clip | None, Clip | None]:
        """The line's clips in the source language and in the player's language. Raises Invalid.

        The clips of all other languages are noted as used too, so that they are checked and packed.
        """
        found = {
            code: self._assets.find(Text(path.relative_to(self._assets.folder).as_posix(), place), SOUNDS)
            for code, path in self.files.get(line, {}).items()
        }
        dubbed = next((found[code] for code in self._preferred if code in found), None)
        try:
            source, translated = (
                asset and Clip(self._assets.name_of(asset), milliseconds_of(asset))
                for asset in (found.get(SOURCE), dubbed)
            )
        except RunError as error:
            raise Invalid(error.message, place) from None
        return source, translated


def _clip_files(folder: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted((*folder.glob("[!.]*"), *folder.glob("[!.]*/[!.]*"))):
        if fold(path.suffix) in SOUNDS:
            yield SOURCE if path.parent == folder else language_code(path.parent.name), path


VOICES = Table[Voices]()
"""The game's `Voices`, which is the only entry, under ""."""
