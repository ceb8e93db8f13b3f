"""Saved games. A save holds what play has changed, by name, so it still loads after the game is edited.

`capture` takes a save, `document` reads and writes its file, and `resuming` loads it into a new world.
"""

from waypoints.saves.capture import capture
from waypoints.saves.document import Save, SaveError, read_save, write_save
from waypoints.saves.resuming import resume

__all__ = ["Save", "SaveError", "capture", "read_save", "resume", "write_save"]
