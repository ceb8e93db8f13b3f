"""What every game has, whichever features it uses.

- `game.py` is a loaded game, `loading` reads one from its folder, and `world.py` is one play of it.
- `extensions.py` says what a feature can add, such as services (`services.py`) and verbs (`inputs.py`).
- The other modules are helpers for names, geometry, asset files and text.

Nothing here imports a feature.
"""
