"""Draws a game's floor plans, machines, events and puzzles for `waypoints map`, as a web page or a graph."""
