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
    """The version of the format."""
    id: Word | None = None
    """Names the folder of its saves."""
    title: Prose | None = None
    """The default is the folder's name."""
    start: Prose | None = None
    """The first waypoint, as `scene/name`, unless there are `chapters`."""
    language: Annotated[str, ReadBy(_to_language)] = ""
    """The code of the language that it is written in. The default is `en`."""
    hints: bool = True
    """Whether the hint key works."""
    plugins: Many[Prose] = ()
    """Python files."""
    renamed: Keyed[Prose, Many[Prose]] = {}
    """Old names with their new ones, for old saves. A list is for several things that shared a name."""
