"""Holds what stays the same when the player starts again or loads: the settings, the device and the saves."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass

from fsm import RunError
from waypoints.presenter.messages import Device
from waypoints.presenter.settings import Settings
from waypoints.saves.document import Save
from waypoints.saves.folder import SaveFolder


@dataclass
class Session:
    settings: Settings
    device: Device
    """It is replaced when a web page enters or leaves a headset."""
    report: Callable[[RunError], object]
    """It is called with each error that the player is shown."""
    saves: SaveFolder | None
    new_save_worker: Callable[[], Executor]
    new_hint_worker: Callable[[], Executor]
    restart: Callable[[], object] | None
    """None where the program that hosts the game decides when it starts and stops."""
    load: Callable[[str], object]
    """Replaces the play with the save of this name. Raises CannotLoad."""
    resume: Callable[[Save], object]
    """Replaces the play with this save. Raises SaveError."""
    switch_language: Callable[[str], object] | None
    """Goes on with the play in another language. None where the game cannot be loaded again."""
