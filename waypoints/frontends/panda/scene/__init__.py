"""Draws a game's scenes: objects, models, light and panoramas."""
