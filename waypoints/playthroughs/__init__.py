"""Scripted plays of a game, with expectations."""

from waypoints.playthroughs.running import PlaythroughFailed, run_playthrough
from waypoints.playthroughs.script import Playthrough, load_playthroughs

__all__ = ["Playthrough", "PlaythroughFailed", "load_playthroughs", "run_playthrough"]
