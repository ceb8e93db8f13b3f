"""The edits that the page can ask for. Each works out new texts, and hands them to the workspace as one step.

`forms.py` saves a form. `adding.py`, `removing.py` and `renaming.py` work on any thing. `machines.py` is for
dragging in a diagram, and `placing.py` and `rooms.py` for working in a scene.
"""
