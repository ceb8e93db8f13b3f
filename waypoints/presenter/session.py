"""What lasts from one play to the next, and what a play can ask of whoever runs it."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass

from fsm import RunError
from waypoints.presenter.messages import Device
from waypoints.presenter.settings import Settings
from waypoints.saves.folder import SaveFolder


@dataclass(frozen=True)
class Session:
    settings: Settings
    device: Device
    report: Callable[[RunError], object]
    """Is told of each error that the player is shown."""
    saves: SaveFolder | None
    new_worker: Callable[[], Executor]
    restart: Callable[[], object] | None
    """None where the program that hosts the game decides when it starts and stops."""
    load: Callable[[str], object]
    """Takes a slot. Raises CannotLoad."""
