"""Reads glTF 2.0 files, without Panda3D, for the loader, `check`, gaze and the view alike.

- `schema.py` is the format's JSON, and `container.py` opens a file and validates it.
- `outline.py` has what the rules need to know of a model, and `outlining.py` works that out.
- `accessors.py` decodes numbers, `meshes.py`, `materials.py` and `clips.py` give them meaning, and
  `deforming.py` applies shape keys and skins.
- `support.py` names what is in a file and is not drawn.

Only `outline.py` is imported by a game with no models. All that leaves this package has Z up.
"""
