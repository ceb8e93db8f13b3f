"""What `play --dev` and the studio share: reloading, the console and the debugger. `session.py` joins them.

Only `window/` imports Panda3D, so the rest can be tested without a display.
"""
