"""Turns a tour for the Pannellum viewer into a game, for `waypoints new --from`.

- `options.py` reads the JSON, and keeps track of which options have been used.
- `converting.py` builds the game's files from it.
"""
