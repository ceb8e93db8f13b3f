"""Draws the markers that the player points at to move: the base class, and the three built-in visuals."""
