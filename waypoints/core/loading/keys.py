"""The keys of `game.yaml` that belong to no feature."""

from fsm import Many, Prose
from fsm.program import Declarations
from fsm.source.scalars import Word
from fsm.source.schema import Keyed

FORMAT = 1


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
    font: Prose | None = None
    """A `.ttf` or `.otf` file."""
    hints: bool = True
    """Whether the hint key works."""
    plugins: Many[Prose] = ()
    """Python files."""
    renamed: Keyed[Prose, Prose] = {}
    """Old names with their new ones, for old saves."""
