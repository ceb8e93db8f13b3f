"""The keys that a game's machines have beyond those of `fsm`."""

from collections.abc import Mapping
from typing import Annotated, Any

from fsm import Many, Model, Prose, Raw
from fsm.source.scalars import Named, one_of
from fsm.spec import BranchSpec, MachineSpec, StateSpec, Transitions


class GameStateSpec(StateSpec):
    enables: Many[Prose] = ()
    """Objects that can be clicked while the machine is in reach."""
    choices: Transitions = {}
    """By text. Offered in reach, once `do` has finished, while one of its `if`s holds."""
    locks_movement: bool = False
    """No waypoint is shown while the machine is in reach."""
    locks_objects: bool = False
    """While the machine is in reach, only what it enables itself can be clicked."""
    answer: Many[Prose] = ()
    """The objects or choices that are the right answer here. A proof waits for the machine's `clues`."""
    states: Named["GameStateSpec"] = {}  # type: ignore[assignment]
    """The states inside it, by name. One of them is active while it is."""
    regions: Named["GameStateSpec"] = {}  # type: ignore[assignment]
    """By name, each with `states` of its own. All of them are active while it is."""

    def options(self) -> Mapping[Any, tuple[BranchSpec, ...]]:
        return self.choices


class GameMachineSpec(MachineSpec):
    """`use` and `with` build one from a template."""

    states: Named[GameStateSpec] = {}  # type: ignore[assignment]
    """By name."""
    regions: Named[GameStateSpec] = {}  # type: ignore[assignment]
    """In place of `states`: by name, each with `states` of its own. All of them are active at once."""
    enables: Many[Prose] = ()
    """Objects that can be clicked in every state."""
    clues: Many[Prose] = ()
    """The clues that reveal its states' answers."""
    chapter: Prose | None = None
    """It runs only in this chapter."""
    starts: Annotated[str, one_of("at_once", "on_arrival")] = "at_once"
    """A waypoint's machine may wait until just before the End events of the first move there."""


class MachineKeys(Model):
    machines: Named[Raw] = {}
    """By name."""


class GameMachineKeys(Model):
    machines: Named[Raw] = {}
    """Game-wide ones, by name."""
