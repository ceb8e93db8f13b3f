"""Draws subtitles, choices, items and menus. They are geometry in the scene, so the same ray presses them in
a window and in a headset.
"""
