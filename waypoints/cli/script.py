"""`waypoints script`: writes the recording script for a game's voice actors."""

import re
from pathlib import Path
from typing import Annotated

import typer

from fsm import fold
from fsm.source.problems import suggest
from waypoints.cli.common import GameArgument, TrustOption, load
from waypoints.core.languages import language_code
from waypoints.core.loading.translations import catalogue_for
from waypoints.core.output_files import Output
from waypoints.features.speech.speakers import SPEAKERS
from waypoints.frontends.terminal.output import write


def script(
    game: GameArgument = Path(),
    file: Annotated[Path, typer.Argument(help="The .csv file to write.")] = Path("script.csv"),
    language: Annotated[str, typer.Option(metavar="CODE", help="A translation to record, such as de.")] = "",
    speaker: Annotated[str, typer.Option(metavar="KEY", help="Only this speaker's lines.")] = "",
    trust: TrustOption = False,
) -> None:
    """List every line for voice actors, with the name of the clip to record it in."""
    from waypoints.tools.recording_script import COLUMNS, as_csv, script_rows

    if file.suffix.lower() != ".csv":
        raise typer.BadParameter("The file's name must end in .csv.")
    loaded = load(game, trust, language_code(language))
    if language and not catalogue_for(loaded.folder, language):
        raise typer.BadParameter(
            f"The game has no translation '{language}'. 'waypoints translate' starts one."
        )
    if speaker and fold(speaker) not in (speakers := SPEAKERS.of(loaded)):
        raise typer.BadParameter(f"There is no speaker called '{speaker}'.{suggest(fold(speaker), speakers)}")
    rows = list(script_rows(loaded, language, speaker))
    # The whole header is the signature, so a script to which a director has added columns is not replaced.
    Output(loaded, file, signature=r"\A\W*" + re.escape(",".join(COLUMNS)) + r"\r?\n").write(as_csv(rows))
    missing = sum(not row[COLUMNS.index("Recorded as")] for row in rows)
    write(f"Wrote {file}: {missing} of {len(rows)} lines are still to record.", "green")
