"""Scripted plays of a game, with expectations."""

from waypoints.tools.playthroughs.running import PlaythroughFailed, run_playthrough
from waypoints.tools.playthroughs.script import Playthrough, load_playthroughs

__all__ = ["Playthrough", "PlaythroughFailed", "load_playthroughs", "run_playthrough"]
