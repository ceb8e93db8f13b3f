"""The keys of `game.yaml` that belong to no feature."""

from typing import Annotated

from fsm import Invalid, Many, Node, Prose, to_text
from fsm.program import Declarations
from fsm.source.scalars import Word
from fsm.source.schema import Keyed, ReadBy
from waypoints.core.languages import is_a_language_code, language_code

FORMAT = 1


def _to_language(node: Node) -> str:
    if not is_a_language_code(code := language_code(text := to_text(node))):
        raise Invalid(f"'{text}' is not a language's code. Write one like de or pt_BR.")
    return code


class GameSpec(Declarations):
    noun = "game.yaml"

    format: int = FORMAT
    """The version of the file format that the game is written in."""
    id: Word | None = None
    """A name that identifies the game. Players' saves are kept in a folder with this name."""
    title: Prose | None = None
    """The title that players see. The default is the name of the game's folder."""
    start: Prose | None = None
    """The waypoint where play starts, as `scene/name`. Leave it out if the game has `chapters`."""
    language: Annotated[str, ReadBy(_to_language)] = ""
    """The code of the language that the game is written in. The default is `en`."""
    hints: bool = True
    """Whether the player can ask for hints."""
    plugins: Many[Prose] = ()
    """Python files that add to what the game can do."""
    renamed: Keyed[Prose, Many[Prose]] = {}
    """What you have renamed, as `old: new`, so that older saves still load.

    If several things shared the old name, list all their new names.
    """
