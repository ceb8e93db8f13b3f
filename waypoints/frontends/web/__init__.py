"""Plays in a browser. `client` is the page, in TypeScript. The modules here run in its worker, on Pyodide.

`tools/pack/web` builds both into a site.
"""
