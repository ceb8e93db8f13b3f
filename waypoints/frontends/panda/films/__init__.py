"""Draws playthroughs: as screenshots, as films, and as replays in a window."""
