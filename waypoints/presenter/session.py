"""Holds what stays the same when the player starts again or loads: the settings, the device and the saves."""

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
    """It is called with each error that the player is shown."""
    saves: SaveFolder | None
    new_worker: Callable[[], Executor]
    restart: Callable[[], object] | None
    """None where the program that hosts the game decides when it starts and stops."""
    load: Callable[[str], object]
    """Replaces the play with the save of this name. Raises CannotLoad."""
    switch_language: Callable[[str], object] | None
    """Replaces the play with the same in another language. None where the game cannot be loaded again."""
