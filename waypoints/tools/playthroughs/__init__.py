"""Playthroughs are a game's tests: YAML files that list inputs, and what is expected after them.

`script` reads them, `steps` defines their steps, and `running` plays them.
"""
