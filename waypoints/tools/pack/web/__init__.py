"""Builds a game into a site of plain files, which plays in a browser.

- `runtime.py` builds what is the same for every game, once, in the user's cache: the scripts and Python.
- `site.py` puts that together with a game, which `manifest.py` describes to the page.
- `scenes.py` writes the scenes as glTF with `gltf_writer.py`, and `media.py` converts the other files.
- `answers.py` does ahead what the browser's Python cannot, and `plugins.py` says which plug-ins cannot go.
- `serving.py` serves the site for `play --web`.
"""
