"""Draws the markers that the player points at to move: the base class, and the built-in visuals."""
