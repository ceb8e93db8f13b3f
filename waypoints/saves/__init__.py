"""Saved games: what a play has changed, by name, so that it still fits after the game is edited."""

from waypoints.saves.capture import capture
from waypoints.saves.document import Save, SaveError, read_save, write_save
from waypoints.saves.resuming import resume

__all__ = ["Save", "SaveError", "capture", "read_save", "resume", "write_save"]
