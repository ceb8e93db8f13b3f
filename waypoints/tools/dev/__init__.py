"""The tools of `play --dev`: console, debugger, inspector, scene editor and reloading.

Only `window/` imports Panda3D, so the rest can be tested without a display.
"""
