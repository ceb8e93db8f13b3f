"""Writes the script that voice actors record from: one row of a spreadsheet for each line."""

import csv
from collections.abc import Iterator
from io import StringIO
from pathlib import Path

from fsm import fold
from waypoints.core.game import BaseGame
from waypoints.core.languages import language_code
from waypoints.features.speech.lines import Line
from waypoints.features.speech.speakers import SPEAKERS
from waypoints.features.speech.voices import VOICES

COLUMNS = (
    "Clip to record",
    "Speaker",
    "Line",
    "Original",
    "Recorded as",
    "Scene or conversation",
    "Written at",
)


def script_rows(game: BaseGame, language: str = "", speaker: str = "") -> Iterator[tuple[str, ...]]:
    """The rows, in the order that the lines are written. `game` must have been loaded in `language`."""
    lines: list[tuple[str, Line]] = list(game.names.all("line").items())
    files, folder = VOICES.of(game)[""].files, f"voices/{language}/" if language else "voices/"
    for name, line in sorted(lines, key=lambda entry: entry[1].written.place):
        if line.written.strip() and fold(speaker) in ("", line.speaker):
            known = SPEAKERS.of(game).get(line.speaker)
            who = (known.label or line.speaker) if known else line.who.written if line.who else ""
            clip, place = files.get(name, {}).get(language_code(language)), line.written.place
            translation = game.translations.find(line.written, "text") or line.written
            yield (
                folder + name,
                who,
                translation,
                line.written if translation != line.written else "",
                clip.name if clip else "",
                line.owner.partition("/")[2],
                f"{Path(place.file).relative_to(game.folder).as_posix()}:{place.line}",
            )


def as_csv(rows: list[tuple[str, ...]]) -> bytes:
    """The CSV file starts with a byte order mark, without which Excel would not read it as UTF-8."""
    csv.writer(text := StringIO()).writerows([COLUMNS, *(map(_as_text, row) for row in rows)])
    return text.getvalue().encode("utf-8-sig", "replace")


def _as_text(cell: str) -> str:
    """Escapes a cell that starts like a formula, which a spreadsheet would otherwise run."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
