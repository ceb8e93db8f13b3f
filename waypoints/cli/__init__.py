"""The `waypoints` command. Each subcommand has a file of its own name, and `main.py` puts them together.

Importing the commands must not import Panda3D or the prover. Both are slow to load, and a packed game may
lack the prover's library. So a command that needs either imports it inside its function.
"""
