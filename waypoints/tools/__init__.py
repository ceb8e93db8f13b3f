"""The tools that a designer runs on a game, such as checks, playthroughs, maps and packing.

Each folder does the work of one or two commands. Their options and their output are in `waypoints.cli`.
"""
