"""Packs a game into a zip file for players who have no Python.

Panda3D's `build_apps` makes the executable, which holds Python, its standard library and Panda3D. Everything
else lies beside it as ordinary files, in `lib` and `game`, so that libraries can find their own data.

`web` packs it for a browser instead.
"""
