"""Draws subtitles, choices, items and menus.

They are geometry in the scene, so the same ray presses them in a window and in a headset.

- `hud.py` owns the plane that they are on, and finds what a ray is on.
- `blocks.py` arranges rectangles, and `canvas.py` makes them of text and pictures, in the `styles.py` of the
  theme.
- `play_layout.py` lays out what is seen during play, and `menu_layout.py` the menus, cards and title screen.
- `puzzle_blocks.py` draws keys, wheels and dials, and `close_ups.py` items and floor plans.
"""
