"""The built-in features, one in each folder. `built_in.py` lists them."""
