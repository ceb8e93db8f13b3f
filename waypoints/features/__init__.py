"""The built-in features, one in each folder. `built_in.py` lists them.

Each folder's `__init__.py` says what the feature is, and its `register` lists all that the feature adds.
Files with the same job have the same name in every folder:

- `keys.py`: models of the YAML keys. Their docstrings are shown to designers, in the reference and in
  editors.
- `loading.py`: the loader, which checks those keys and builds the game's tables from them.
- `actions.py`: the actions and functions that rules can use.
- `inputs.py`: what the player can do.

A feature with few keys has them in its `loading.py`.

`game.py` and `world.py` gather the features into the `Game` and `World` classes that programs use.
`coverage.py` lists what plays have not reached, for `test --coverage` and for the prover.
"""
