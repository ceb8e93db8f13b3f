"""`waypoints translate`: writes or updates the gettext file that a game's translator fills in."""

from typing import Annotated

import typer

from waypoints.cli.common import GameArgument, TrustOption, load
from waypoints.core.atomic_write import write_file
from waypoints.core.confinement import confined
from waypoints.core.languages import is_a_language_code, language_code
from waypoints.core.loading.translations import catalogues
from waypoints.frontends.terminal.output import write


def translate(
    game: GameArgument,
    language: Annotated[str, typer.Argument(help="A code such as de or pt_BR.")],
    trust: TrustOption = False,
) -> None:
    """Write locale/LANGUAGE.po, with all of a game's text. Translations already in it are kept."""
    from waypoints.tools.catalogue import updated_catalogue

    if not is_a_language_code(code := language_code(language)):
        raise typer.BadParameter("Give a language's code, such as de or pt_BR.")
    loaded = load(game, trust, code)  # Reports a broken file, which must not be overwritten.
    existing = catalogues(loaded.folder).get(code)
    path = existing.with_suffix(".po") if existing else loaded.folder / "locale" / f"{language}.po"
    confined(loaded.folder, path)
    catalogue = updated_catalogue(loaded, path, language)
    write_file(path, str(catalogue))
    total = sum(not entry.obsolete for entry in catalogue)
    write(f"Wrote {path}: {len(catalogue.untranslated_entries())} of {total} texts left.", "green")
