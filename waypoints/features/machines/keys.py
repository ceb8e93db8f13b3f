"""The keys that a game's machines have beyond those of `fsm`."""

from collections.abc import Mapping
from typing import Annotated, Any

from fsm import Many, Model, Prose, Raw
from fsm.source.scalars import Named, one_of
from fsm.spec import BranchSpec, MachineSpec, StateSpec, Transitions


class GameStateSpec(StateSpec):
    enables: Many[Prose] = ()
    """The objects that can be clicked in this state, while the machine is in reach."""
    choices: Transitions = {}
    """The choices to offer the player, each as its text and a transition.

    They are offered once `do` has finished, while the machine is in reach. A choice with an `if` is offered
    only while that holds.
    """
    locks_movement: bool = False
    """In this state the player cannot move, as long as the machine is in reach."""
    locks_objects: bool = False
    """In this state only the objects that this machine enables can be clicked, as long as it is in reach."""
    answer: Many[Prose] = ()
    """The objects or choices that are the right answer in this state.

    Proofs and hints use the answer only after the player has learned the machine's `clues`.
    """
    states: Named["GameStateSpec"] = {}  # type: ignore[assignment]
    """The states inside this state, each under its name. One of them is active at a time."""
    regions: Named["GameStateSpec"] = {}  # type: ignore[assignment]
    """Groups of states that run side by side inside this state. Each has a name, and `states` of its own."""

    def options(self) -> Mapping[Any, tuple[BranchSpec, ...]]:
        return self.choices


class GameMachineSpec(MachineSpec):
    """A machine is in one of its states at a time, and events move it from state to state.

    It is *in reach* if it is written in `game.yaml`, or on the player's scene or waypoint. To build one from
    a template, write `use` and `with`.
    """

    states: Named[GameStateSpec] = {}  # type: ignore[assignment]
    """The machine's states, each under its name."""
    regions: Named[GameStateSpec] = {}  # type: ignore[assignment]
    """Use this instead of `states` for groups of states that run side by side.

    Each has a name, and `states` of its own.
    """
    enables: Many[Prose] = ()
    """The objects that can be clicked in every state, while the machine is in reach."""
    clues: Many[Prose] = ()
    """The clues that tell the player the `answer` of each state."""
    chapter: Prose | None = None
    """The machine runs only in this chapter."""
    starts: Annotated[str, one_of("at_once", "on_arrival")] = "at_once"
    """When the machine starts.

    With `on_arrival`, a waypoint's machine waits until the player first arrives there, and starts just before
    the End events of that move.
    """


class MachineKeys(Model):
    machines: Named[Raw] = {}
    """The machines that belong here, each under its name."""


class GameMachineKeys(Model):
    machines: Named[Raw] = {}
    """The machines that belong to the whole game, each under its name."""
