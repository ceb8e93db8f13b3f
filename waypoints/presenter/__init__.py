"""Says what to show, as plain data, and turns what the player does into inputs. It imports no Panda3D.

The presenter owns menus, subtitles and their timing, the item in hand, the pace of moves, saves and
settings. A front end owns geometry, picking, layout and devices. Start with `messages.py`, which defines
what passes between the two, and then `presenter.py` and `play.py`.
"""
