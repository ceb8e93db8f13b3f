"""Reads an author's YAML into checked models, and reports every problem with its line and column.

`reader.py` turns text into the nodes of `nodes.py`, and `schema.py` turns nodes into models.
"""
