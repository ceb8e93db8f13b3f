"""Changes a YAML text as little as it can. Loading and dumping it would restyle the whole file.

`parsing.py` finds where each value is written, `patching.py` compares that with what is wanted, and
`writing.py` writes the values that are new.
"""
